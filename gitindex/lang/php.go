package lang

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func php() *language { return &language{name: "php", grammar: syntax.PHP, visit: visitPHP} }

// In PHP a property and a method may share a name, so properties keep their dollar sign.
func visitPHP(x *extractor, n node) expr {
	switch n.Kind() {
	case "variable_name":
		if n.Text() == "$this" {
			return x.self()
		}
		return x.named(n.Text())
	case "name", "qualified_name", "relative_scope":
		value := phpName(x, n.Text())
		if op := x.draft(value).op; op == facts.OpName || op == facts.OpMember {
			x.refer(value, n)
		}
		return value
	case "member_access_expression", "nullsafe_member_access_expression":
		return x.dot(x.visit(n.First()), phpPropertyName(x, n.Field("name")))
	case "scoped_property_access_expression":
		return x.dot(x.visit(n.First()), n.Field("name").Text())
	case "class_constant_access_expression":
		if class := x.visit(n.First()); n.Last().Text() != "class" {
			return x.member(class, n.Last())
		}
	case "member_call_expression", "nullsafe_member_call_expression", "scoped_call_expression":
		receiver, name := x.visit(n.First()), n.Field("name")
		if name.Kind() == "name" {
			return x.call(x.member(receiver, name), n.Field("arguments"))
		}
		x.childrenExcept(n, n.First())
	case "function_call_expression":
		return x.call(x.visit(n.First()), n.Field("arguments"))
	case "object_creation_expression":
		return phpNew(x, n)
	case "argument":
		return x.visitAs(n.Last(), x.expected(n))
	case "subscript_expression":
		return x.index(x.first(n))
	case "assignment_expression":
		value := x.visit(n.Field("right"))
		phpTarget(x, n.Field("left"), value)
		return value
	case "parenthesized_expression", "named_type", "optional_type", "clone_expression":
		return x.last(n)
	case "union_type", "type_list":
		return x.union(phpTypes(x, n)...)
	case "intersection_type":
		return x.all(phpTypes(x, n)...)
	case "primitive_type":
		return phpName(x, n.Text())
	case "null":
		return null
	case "anonymous_function_creation_expression", "arrow_function":
		x.enterFunc()
		return phpFunction(x, n, "")
	default:
		phpStatement(x, n)
	}
	return unknown
}

func phpStatement(x *extractor, n node) {
	switch n.Kind() {
	case "return_statement":
		x.returns(x.last(n))
	case "foreach_statement":
		over := x.visit(n.First())
		target := n.First().Next()
		phpTarget(x, target.Child("variable_name").Next().Or(target), x.element(over))
		x.childrenExcept(n, n.First(), target)
	case "catch_clause":
		x.open()
		x.bind(n.Field("name"), x.typed(n.Field("type")))
		x.visit(n.Field("body"))
		x.close()
	case "namespace_definition":
		phpNamespace(x, n)
	case "namespace_use_declaration":
		phpUse(x, n)
	case "require_expression", "require_once_expression", "include_expression", "include_once_expression":
		phpInclude(x, n)
	case "class_declaration", "interface_declaration", "trait_declaration", "enum_declaration":
		phpClass(x, n)
	case "use_declaration":
		for _, trait := range phpTypes(x, n) {
			x.extends(trait)
		}
	case "function_definition", "method_declaration":
		d := phpDefinition(x, n, facts.Function)
		d.declaration = !d.body.Exists()
		if n.Kind() == "method_declaration" {
			d.kind = facts.Method
		}
		x.enter(d)
		phpFunction(x, n, d.doc.text)
	case "property_declaration":
		value := known(x.typed(n.Field("type")), phpDocType(x, x.commentAbove(n.Start()).text, "@var", ""))
		for element := range n.Children() {
			if element.Kind() == "property_element" {
				x.childrenExcept(element, element.First())
				x.bind(element.First(), value)
			}
		}
	case "const_element", "enum_case":
		phpConstant(x, n)
	default:
		x.children(n)
	}
}

// phpName is what the name of a type, function or constant means, in code or in a doc comment.
func phpName(x *extractor, name string) expr {
	switch name {
	case "self", "static", "$this":
		return x.self()
	case "parent":
		return x.super()
	case "null", "false", "void", "never":
		return null
	case "string", "int", "float", "bool", "true":
		return x.builtin(name)
	case "array", "list":
		return x.listOf(unknown)
	case "mixed", "object", "callable", "iterable", "resource":
		return unknown
	}
	parts := strings.Split(name, `\`)
	if parts[0] == "" {
		return x.path(parts...)
	}
	if len(parts) > 1 && !x.isAlias(parts[0]) {
		namespace := x.outline.Package
		if symbol := x.frame().namespace; symbol >= 0 {
			namespace = strings.ReplaceAll(x.outline.Symbols[symbol].Name, `\`, ".")
		}
		return x.path(append(strings.Split(namespace, "."), parts...)...)
	}
	value := x.global(parts[0])
	for _, part := range parts[1:] {
		value = x.dot(value, part)
	}
	return value
}

func phpPropertyName(x *extractor, name node) string {
	if name.Kind() != "name" {
		x.visit(name)
		return ""
	}
	return "$" + name.Text()
}

func phpTypes(x *extractor, list node) []expr {
	var types []expr
	for t := range list.Children() {
		if t.Text() != "null" && t.Kind() != "use_list" {
			types = append(types, x.typed(t))
		}
	}
	return types
}

// phpDocType is the type after a tag of a doc comment, on the line that names variable if one is given.
func phpDocType(x *extractor, doc, tag, variable string) expr {
	for line := range strings.Lines(doc) {
		if !strings.HasPrefix(line, tag+" ") {
			continue
		}
		words := strings.Fields(line)
		if len(words) < 2 || variable != "" && (len(words) < 3 || words[2] != variable) {
			continue
		}
		// Type arguments say nothing of which methods there are.
		written, _, _ := strings.Cut(words[1], "<")
		var types []expr
		for name := range strings.SplitSeq(strings.TrimPrefix(written, "?"), "|") {
			element, list := strings.CutSuffix(name, "[]")
			if strings.ContainsAny(element, "(){}-'\",:") || phpIsTemplate(element) {
				return unknown
			}
			switch t := phpName(x, element); {
			case list:
				types = append(types, x.listOf(x.instance(t)))
			case t != null:
				types = append(types, x.instance(t))
			}
		}
		if len(types) > 0 {
			return x.union(types...)
		}
	}
	return unknown
}

// phpIsTemplate reports whether a name is T or like TValue, as those that @template declares are.
func phpIsTemplate(name string) bool {
	return name == "T" || len(name) > 1 && name[0] == 'T' && name[1] <= 'Z'
}

func phpTarget(x *extractor, n node, value expr) {
	switch {
	case n.Kind() == "variable_name" && x.local():
		x.assign(n, value)
	case n.Kind() == "variable_name":
		x.bind(n, value)
	case n.Kind() == "member_access_expression" && n.First().Text() == "$this" && value != unknown && phpInConstructor(x):
		x.bindField(phpPropertyName(x, n.Field("name")), value)
	default:
		x.visit(n)
	}
}

func phpInConstructor(x *extractor) bool {
	symbol := x.frame().symbol
	return symbol >= 0 && (x.outline.Symbols[symbol].Name == "__construct" || x.outline.Symbols[symbol].Name == "setUp")
}

func phpNew(x *extractor, n node) expr {
	body := n.Child("declaration_list")
	if !body.Exists() {
		if name := n.First().Text(); name == "self" || name == "static" {
			x.call(x.refer(x.dot(x.self(), "__construct"), n), n.Child("arguments"))
			return x.self()
		}
		t := x.typed(n.First())
		x.call(t, n.Child("arguments"))
		if n.First().Kind() != "name" && n.First().Kind() != "qualified_name" {
			return unknown
		}
		return t
	}
	x.visit(n.Child("arguments"))
	x.enter(definition{node: n, text: "class@anonymous", kind: facts.Class, body: body})
	phpMembers(x, n, body)
	return x.instance(x.leave())
}

func phpNamespace(x *extractor, n node) {
	name, body := n.Field("name"), n.Field("body")
	switch {
	case !body.Exists() && x.outline.Package == "":
		x.outline.Package = strings.ReplaceAll(name.Text(), `\`, ".")
	case body.Exists() && name.Exists():
		x.enter(phpDefinition(x, n, facts.Namespace))
		x.children(body)
		x.leave()
	default:
		x.children(body)
	}
}

func phpUse(x *extractor, n node) {
	prefix := ""
	if group := n.Child("namespace_use_group"); group.Exists() {
		prefix, n = n.Child("namespace_name").Text()+`\`, group
	}
	for clause := range n.Children() {
		name := strings.TrimPrefix(prefix+clause.First().Text(), `\`)
		x.imports(name, clause)
		alias := clause.Child("namespace_aliasing_clause").Last().Text()
		if alias == "" {
			alias = name[strings.LastIndexByte(name, '\\')+1:]
		}
		x.alias(alias, x.as(facts.RoleImport, x.referPath(name, `\`, clause)))
	}
}

func phpInclude(x *extractor, n node) {
	path, prefix := n.First(), ""
	if path.Kind() == "parenthesized_expression" {
		path = path.First()
	}
	if path.Field("left").Text() == "__DIR__" {
		path, prefix = path.Field("right"), "."
	}
	if strings.HasSuffix(path.Kind(), "string") && path.Count() == 1 {
		x.imports(prefix+unquote(path), n)
	} else {
		x.children(n)
	}
}

func phpDefinition(x *extractor, n node, kind facts.Kind) definition {
	return definition{
		node: n, name: n.Field("name"), kind: kind, body: n.Field("body"), header: firstTokenExcept(n, "attribute_list"),
		exported: !n.Has("private"), doc: x.commentAbove(n.Start()),
	}
}

func phpClass(x *extractor, n node) {
	x.enter(phpDefinition(x, n, facts.Kind(strings.TrimSuffix(n.Kind(), "_declaration"))))
	phpMembers(x, n, n.Field("body"))
	x.leave()
}

func phpMembers(x *extractor, class, body node) {
	x.visit(class.Child("attribute_list"))
	for _, super := range append(phpTypes(x, class.Child("base_clause")), phpTypes(x, class.Child("class_interface_clause"))...) {
		x.extends(super)
	}
	x.children(body)
}

func phpConstant(x *extractor, n node) {
	d := phpDefinition(x, n, facts.Const)
	if n.Kind() == "const_element" {
		d = phpDefinition(x, n.Parent(), facts.Const)
		d.name = n.First()
	}
	symbol := x.define(d)
	x.initializer(symbol, n.Token("=").Next(), unknown)
	if n.Kind() == "enum_case" {
		x.setValue(symbol, x.self())
	}
}

// phpFunction visits a function that has been entered, and leaves it.
func phpFunction(x *extractor, n node, doc string) expr {
	x.visit(n.Child("attribute_list"))
	for p := range n.Field("parameters").Children() {
		name, how := p.Field("name"), required
		switch {
		case p.Kind() == "variadic_parameter":
			how = variadic
		case p.Field("default_value").Exists():
			how = optional
			x.visit(p.Field("default_value"))
		}
		value := known(x.typed(p.Field("type")), phpDocType(x, doc, "@param", name.Text()))
		x.param(name, value, how)
		if p.Kind() == "property_promotion_parameter" {
			x.bindField(name.Text(), value)
		}
	}
	x.result(known(x.typed(n.Field("return_type")), phpDocType(x, doc, "@return", "")))
	if value := x.visit(n.Field("body")); n.Kind() == "arrow_function" {
		x.returns(value)
	}
	return x.leave()
}
