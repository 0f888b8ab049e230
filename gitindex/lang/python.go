package lang

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func python(stub bool) *language {
	return &language{name: "python", grammar: syntax.Python, visit: visitPython, declarations: stub}
}

func visitPython(x *extractor, n node) expr {
	switch n.Kind() {
	case "identifier":
		return x.use(n)
	case "attribute":
		return x.member(x.visit(n.First()), n.Field("attribute"))
	case "call":
		return pythonCall(x, n)
	case "string", "concatenated_string":
		x.children(n)
		return x.builtin("str")
	case "integer", "float", "true", "false":
		return x.builtin("literal")
	case "none":
		return null
	case "keyword_argument":
		return x.visit(n.Field("value"))
	case "parenthesized_expression":
		return x.last(n)
	case "await":
		return x.unwrap(x.last(n))
	case "subscript":
		value := x.first(n)
		if n.Field("subscript").Kind() == "slice" {
			return value
		}
		return x.index(value)
	case "conditional_expression":
		chosen := x.visit(n.First())
		x.visit(n.First().Next())
		return x.union(chosen, x.visit(n.First().Next().Next()))
	case "boolean_operator":
		return x.union(x.values(n)...)
	case "list", "set":
		return x.listOf(x.union(x.values(n)...))
	case "tuple", "expression_list":
		return x.tuple(x.values(n)...)
	case "dictionary":
		x.children(n)
		return x.mapOf(unknown, unknown)
	case "list_comprehension", "set_comprehension", "generator_expression", "dictionary_comprehension":
		return pythonComprehension(x, n)
	case "lambda":
		x.enterFunc()
		pythonParameters(x, n.Field("parameters"), unknown)
		x.returns(x.visit(n.Field("body")))
		return x.leave()
	case "named_expression":
		value := x.visit(n.Field("value"))
		x.assign(n.Field("name"), value)
		return value
	case "assignment":
		return pythonAssignment(x, n)
	case "type":
		return pythonAnnotation(x, n)
	}
	return pythonStatement(x, n)
}

func pythonStatement(x *extractor, n node) expr {
	switch n.Kind() {
	case "decorated_definition":
		x.visit(n.Field("definition"))
	case "function_definition":
		pythonFunction(x, n)
	case "class_definition":
		pythonClass(x, n)
	case "type_alias_statement":
		name := n.First().First()
		symbol := x.define(definition{node: n, name: name.First().Or(name), kind: facts.TypeAlias, exported: pythonPublic(name)})
		x.setValue(symbol, pythonAnnotation(x, n.Last()))
	case "return_statement":
		if n.First().Exists() {
			x.returns(x.last(n))
		}
	case "yield":
		x.returns(x.listOf(x.last(n)))
	case "for_statement", "for_in_clause":
		left, right := n.Field("left"), n.Field("right")
		pythonTarget(x, left, x.element(x.visit(right)))
		x.childrenExcept(n, left, right)
	case "as_pattern":
		pythonAs(x, n)
	case "global_statement":
		for name := range n.Children() {
			if x.local() {
				x.alias(name.Text(), x.useGlobal(name))
			}
		}
	case "import_statement":
		pythonImport(x, n)
	case "import_from_statement":
		pythonImportFrom(x, n)
	case "future_import_statement":
	case "dotted_name":
		value := x.use(n.First())
		for part := n.First().Next(); part.Exists(); part = part.Next() {
			value = x.member(value, part)
		}
	case "keyword_pattern":
		x.childrenExcept(n, n.First())
	default:
		x.children(n)
	}
	return unknown
}

func pythonPublic(name node) bool {
	text := name.Text()
	return !strings.HasPrefix(text, "_") || strings.HasPrefix(text, "__") && strings.HasSuffix(text, "__")
}

func pythonDefinition(x *extractor, n node, kind facts.Kind) definition {
	d := definition{node: n, name: n.Field("name"), kind: kind, body: n.Field("body")}
	d.exported = pythonPublic(d.name) && !x.local()
	if parent := n.Parent(); parent.Kind() == "decorated_definition" {
		d.first = parent
	}
	if first := d.body.First(); first.Kind() == "expression_statement" && first.First().Kind() == "string" {
		d.doc.text = facts.CleanDoc(first.First().Child("string_content").Text(), strings.TrimSpace, facts.MaxDocBytes)
	}
	return d
}

// pythonDecorated reports whether a definition has a decorator whose last name is one of names.
func pythonDecorated(d definition, names ...string) bool {
	for decorator := range d.first.Children() {
		if decorator.Kind() != "decorator" {
			break
		}
		if slices.Contains(names, decorator.First().Field("attribute").Or(decorator.First()).Text()) {
			return true
		}
	}
	return false
}

// pythonEnter goes inside a definition, and counts its decorators as part of it.
func pythonEnter(x *extractor, d definition) int32 {
	symbol := x.define(d)
	if d.first.Exists() {
		x.attribute(symbol, func() {
			for decorator := range d.first.Children() {
				if decorator.Kind() == "decorator" {
					x.callAny(x.last(decorator))
				}
			}
		})
	}
	x.goInside(symbol)
	position := 0
	for parameter := range d.node.Field("type_parameters").Children() {
		name, bound := parameter.First(), unknown
		if name.Kind() == "constrained_type" {
			name, bound = name.First(), pythonAnnotation(x, name.Last())
		}
		x.typeParam(name, position, bound)
		position++
	}
	return symbol
}

func pythonFunction(x *extractor, n node) {
	d := pythonDefinition(x, n, x.functionOrMethod())
	d.declaration = pythonDecorated(d, "overload")
	receiver := unknown
	switch {
	case d.kind != facts.Method || pythonDecorated(d, "staticmethod"):
	case pythonDecorated(d, "classmethod") || d.name.Text() == "__new__":
		receiver = x.symbolExpr(x.frame().class)
	default:
		receiver = x.self()
	}
	symbol := pythonEnter(x, d)
	x.result(pythonAnnotation(x, n.Field("return_type")))
	pythonParameters(x, n.Field("parameters"), receiver)
	x.children(d.body)
	function := x.leave()
	switch {
	case pythonDecorated(d, "property", "cached_property"):
		x.setValue(symbol, x.draft(function).x)
	case pythonDecorated(d, "setter", "deleter"):
		x.setValue(symbol, x.builtin(facts.Null))
	}
}

func pythonParameters(x *extractor, list node, receiver expr) {
	type parameter struct {
		name  node
		value expr
		how   need
	}
	// Defaults and annotations are evaluated outside the function, so they come before any parameter is bound.
	var all []parameter
	for n := range list.Children() {
		p := parameter{name: n.Field("name").Or(n.First()).Or(n), value: pythonAnnotation(x, n.Field("type"))}
		if n.Field("value").Exists() {
			x.visit(n.Field("value"))
			p.how = optional
		}
		switch splat := n.Child("list_splat_pattern").Or(n.Child("dictionary_splat_pattern")).Or(n); splat.Kind() {
		case "list_splat_pattern":
			p.name, p.how = splat.First(), variadic
		case "dictionary_splat_pattern":
			p.name, p.value, p.how = splat.First(), x.mapOf(unknown, p.value), optional
		case "keyword_separator", "positional_separator":
			continue
		}
		all = append(all, p)
	}
	for i, p := range all {
		if i == 0 && receiver != unknown && p.how == required {
			x.bind(p.name, receiver)
		} else {
			x.param(p.name, p.value, p.how)
		}
	}
}

func pythonClass(x *extractor, n node) {
	d := pythonDefinition(x, n, facts.Class)
	pythonEnter(x, d)
	for super := range n.Field("superclasses").Children() {
		if super.Kind() == "keyword_argument" {
			x.visit(super)
		} else {
			x.extends(pythonAnnotation(x, super))
		}
	}
	x.children(d.body)
	x.leave()
}

func pythonCall(x *extractor, n node) expr {
	function, arguments := n.Field("function"), n.Field("arguments")
	switch {
	case arguments.Kind() == "generator_expression":
		return x.callWith(x.visit(function), x.visit(arguments))
	case function.Text() == "super":
		x.children(arguments)
		return x.super()
	case function.Text() == "cast" || function.Text() == "typing.cast":
		x.callAny(x.visit(function))
		x.childrenExcept(arguments, arguments.First())
		return pythonAnnotation(x, arguments.First())
	}
	return x.call(x.visit(function), arguments)
}

func pythonComprehension(x *extractor, n node) expr {
	x.open()
	body := n.Field("body")
	x.childrenExcept(n, body)
	value := x.visit(body)
	x.close()
	return x.listOf(value)
}

func pythonAssignment(x *extractor, n node) expr {
	left, right, annotation := n.Field("left"), n.Field("right"), n.Field("type")
	name := left.Text()
	if left.Kind() == "identifier" && x.frame().innermost < 0 && !x.local() && name == strings.ToUpper(name) && name != strings.ToLower(name) {
		d := definition{node: n, name: left, kind: facts.Const, exported: pythonPublic(left), body: multiline(right)}
		symbol := x.define(d)
		x.enterValue(symbol)
		declared, value := pythonAnnotation(x, annotation), x.visit(right)
		x.leave()
		x.setValue(symbol, known(declared, value))
		return value
	}
	declared, value := pythonAnnotation(x, annotation), x.visit(right)
	switch {
	case !annotation.Exists() || annotation.Text() == "TypeAlias":
		pythonTarget(x, left, value)
	case left.Kind() == "identifier":
		x.bind(left, declared)
	default:
		x.visit(left)
		if left.First().Text() == "self" {
			x.declareField(left.Last().Text(), declared)
		}
	}
	return value
}

func pythonTarget(x *extractor, target node, value expr) {
	switch target.Kind() {
	case "identifier":
		x.assign(target, value)
	case "attribute":
		x.visit(target)
		if target.First().Text() == "self" {
			x.bindField(target.Last().Text(), value)
		}
	case "pattern_list", "tuple_pattern", "list_pattern", "tuple", "list":
		position := 0
		for part := range target.Children() {
			pythonTarget(x, part, x.item(value, position))
			position++
		}
	case "list_splat_pattern":
		pythonTarget(x, target.First(), x.listOf(unknown))
	default:
		x.visit(target)
	}
}

func pythonAs(x *extractor, n node) {
	value, target := x.visit(n.First()), n.Last()
	if n.Parent().Kind() == "except_clause" {
		value = x.instance(value)
	} else if statement := n.Parent().Parent().Parent(); statement.Has("async") {
		value = x.callAny(x.dot(value, "__aenter__"))
	} else {
		value = x.callAny(x.dot(value, "__enter__"))
	}
	pythonTarget(x, target.First().Or(target), value)
}

func pythonImport(x *extractor, n node) {
	for item := range n.Children() {
		name := item.Field("name").Or(item)
		module := x.imports(name.Text(), item)
		if alias := item.Field("alias"); alias.Exists() {
			x.alias(alias.Text(), module)
			continue
		}
		// "import a.b" binds a.
		top := name.First().Text()
		if top != name.Text() {
			x.draft(module).name = x.intern(top)
		}
		x.alias(top, module)
	}
}

func pythonImportFrom(x *extractor, n node) {
	from := n.Field("module_name")
	module := x.imports(from.Text(), n)
	for item := from.Next(); item.Exists(); item = item.Next() {
		if item.Kind() == "wildcard_import" {
			x.alias(facts.Wildcard, module)
			continue
		}
		name := item.Field("name").Or(item)
		x.alias(item.Field("alias").Or(name).Text(), x.as(facts.RoleImport, x.member(module, name)))
	}
}
