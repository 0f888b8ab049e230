package lang

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func clang() *language {
	return &language{name: "c", grammar: syntax.CLanguage, visit: visitC, blank: blankC}
}

// visitC also serves C++ and Objective-C, whose grammars extend that of C.
func visitC(x *extractor, n node) expr {
	switch n.Kind() {
	case "identifier":
		return x.use(n)
	case "type_identifier":
		return x.as(facts.RoleType, x.use(n))
	case "field_expression":
		// A field of a C struct is never a symbol.
		x.visit(n.First())
	case "call_expression":
		return x.call(x.visit(n.First()), n.Field("arguments"))
	case "number_literal", "string_literal", "char_literal", "true", "false":
		return x.builtin("literal")
	case "primitive_type", "sized_type_specifier":
		return x.builtin(n.Text())
	case "null":
		return null
	case "parenthesized_expression", "pointer_expression", "assignment_expression":
		return x.last(n)
	case "subscript_expression":
		return x.index(x.first(n))
	case "cast_expression", "compound_literal_expression":
		t := x.typed(n.Field("type"))
		x.visit(n.Field("value"))
		return t
	case "type_descriptor":
		x.visit(n.Field("declarator"))
		return x.visit(n.Field("type"))
	case "compound_statement", "for_statement":
		x.block(n)
	case "function_definition", "declaration", "field_declaration", "type_definition":
		cDeclaration(x, n)
	case "parameter_declaration":
		x.typed(n.Field("type"))
	case "struct_specifier", "union_specifier", "enum_specifier", "class_specifier":
		return cType(x, n)
	case "enumerator":
		x.define(definition{node: n, name: n.Field("name"), kind: facts.Const, exported: true})
		x.visit(n.Field("value"))
	case "preproc_include":
		x.imports(unquote(n.Field("path")), n)
	case "preproc_def":
		cMacro(x, n)
	case "attribute_specifier", "attribute_declaration", "ms_declspec_modifier":
	default:
		x.children(n)
		if !n.Parent().Exists() {
			conditionUses(x)
		}
	}
	return unknown
}

// declarator is what C writes around a declared name.
type declarator struct {
	name node
	// parameters is set if the name is a function's, and signature if it points to one.
	parameters, signature node
	value                 node
	array                 bool
}

func cDeclarator(x *extractor, n node) declarator {
	var d declarator
	for {
		switch n.Kind() {
		case "init_declarator":
			d.value = n.Field("value")
		case "function_declarator":
			d.parameters = n
		case "array_declarator":
			d.array = true
			x.visit(n.Field("size"))
		case "pointer_declarator", "reference_declarator", "block_pointer_declarator":
			d.signature, d.parameters = d.parameters.Or(d.signature), node{}
		case "attributed_declarator":
			n = n.First()
			continue
		case "parenthesized_declarator", "variadic_declarator":
		default:
			if !strings.HasPrefix(n.Kind(), "abstract_") {
				d.name = n
			}
			return d
		}
		n = n.Field("declarator").Or(n.Last())
	}
}

// cDefinition finds the doc comment even when a macro before the declaration was blanked.
func cDefinition(x *extractor, n, name node, kind facts.Kind) definition {
	d := definition{node: n, name: name, kind: kind, exported: cExported(x, n)}
	for parent := n.Parent(); parent.Kind() == "template_declaration" || parent.Kind() == "linkage_specification"; parent = parent.Parent() {
		d.first, d.header = parent, parent
	}
	const maxPrefix = 200
	start := d.first.Or(n).Start()
	prefix := x.source[x.lineStarts[x.line(start)-1]:start]
	if len(prefix) < maxPrefix && !isBlank(prefix) && !strings.ContainsAny(prefix, ";{}/") {
		d.doc = x.commentAbove(start - len(prefix))
	}
	return d
}

// cExported is false for what only its own file can link to.
func cExported(x *extractor, n node) bool {
	return !x.local() && (!n.Has("static") || x.enclosingKind().IsType() && x.grammar == syntax.CPP)
}

func cDeclaration(x *extractor, n node) {
	t := n.Field("type")
	if n.Kind() == "function_definition" {
		if d := cDeclarator(x, n.Field("declarator")); d.parameters.Exists() || d.name.Kind() == "operator_cast" {
			cFunction(x, n, d)
		} else {
			cMacroBlock(x, n)
		}
		return
	}
	value, typed := unknown, false
	declaredType := func() expr {
		if !typed {
			value, typed = x.typed(t), true
		}
		return value
	}
	for child := range n.Children() {
		if child.FieldName() != "declarator" {
			if child != t {
				x.visit(child)
			}
			continue
		}
		switch d := cDeclarator(x, child); {
		case n.Kind() == "type_definition":
			cTypedef(x, n, d, declaredType)
		case d.parameters.Exists() && !x.local():
			cFunction(x, n, d)
			typed = true
		default:
			cVariable(x, n, d, declaredType)
		}
	}
	declaredType()
}

func cTypedef(x *extractor, n node, d declarator, declaredType func() expr) {
	t, alias := n.Field("type"), int32(-1)
	if cTypeName(t).Text() != d.name.Text() || !t.Field("body").Exists() {
		def := cDefinition(x, n, d.name, facts.TypeAlias)
		// "typedef struct a a;" only announces a type that is defined elsewhere.
		def.declaration = t.Field("name").Text() == d.name.Text()
		alias = x.define(def)
		if alias >= 0 && t.Field("body").Exists() {
			x.outline.Symbols[alias].Signature = x.signature(n.Start(), t.Field("body").Start()) + " " + x.signature(t.End(), n.End())
		}
	}
	x.setValue(alias, declaredType())
	x.visit(d.parameters.Or(d.signature).Field("parameters"))
}

func cVariable(x *extractor, n node, d declarator, declaredType func() expr) {
	symbol := int32(-1)
	if !x.local() && (n.Kind() != "field_declaration" || n.Has("static")) && n.Field("type").Exists() {
		def := cDefinition(x, n, d.name, facts.Var)
		if n.Has("const") || n.Has("constexpr") {
			def.kind = facts.Const
		}
		def.declaration, def.body = n.Has("extern"), n.Field("type").Field("body")
		if d.value.Kind() == "initializer_list" {
			def.body = d.value
		}
		if d.name.Kind() == "qualified_identifier" {
			cppQualify(x, &def)
		}
		symbol = x.define(def)
	}
	value := declaredType()
	x.enterValue(symbol)
	if x.grammar == syntax.CPP {
		cppConstruct(x, n, d, value)
	} else {
		x.visit(d.parameters.Or(d.signature).Field("parameters"))
	}
	if d.value.Kind() != "argument_list" {
		value = known(value, x.visit(d.value))
	}
	x.leave()
	if d.array {
		value = x.listOf(value)
	}
	x.setValue(symbol, value)
	if symbol < 0 {
		cBind(x, d.name, value)
	}
}

func cFunction(x *extractor, n node, d declarator) {
	if cWordRole(d.name.Text()) == cKeyword {
		// Error recovery took "else if (a) { }" for a function.
		x.children(n)
		return
	}
	def := cDefinition(x, n, d.name, facts.Function)
	def.body = n.Child("field_initializer_list").Or(n.Field("body"))
	def.declaration = n.Kind() != "function_definition" || n.Child("pure_virtual_clause").Exists()
	if x.grammar == syntax.CPP {
		cppMember(x, &def)
	}
	if !n.Field("type").Exists() && (def.kind == facts.Function || def.kind == facts.Method && looksLikeMacro(d.name.Text())) {
		cMacroBlock(x, n)
		return
	}
	x.enter(def)
	cppScope(x, def)
	x.result(known(x.typed(n.Field("type")), x.typed(d.parameters.Child("trailing_return_type").First())))
	cParameters(x, d.parameters.Field("parameters"))
	for child := range n.Children() {
		if field := child.FieldName(); field != "type" && field != "declarator" {
			x.visit(child)
		}
	}
	x.leave()
}

// cMacroBlock visits a macro with a body: a loop inside a function, and outside one a function
// such as TEST(Suite, Name) { }, which has no name but that.
func cMacroBlock(x *extractor, n node) {
	body := n.Field("body")
	header := strings.Join(strings.Fields(x.signature(n.Start(), max(n.Start(), body.Start()))), "")
	macro, arguments, called := strings.Cut(header, "(")
	if x.local() || !called || cWordRole(macro) != cPlainWord || n.Kind() != "function_definition" {
		x.children(n)
		return
	}
	def := cDefinition(x, n, node{}, facts.Function)
	def.text, def.body, def.exported = header, body, false
	if fixture, _, ok := strings.Cut(arguments, ","); ok && x.grammar == syntax.CPP && isFixtureTest(macro) {
		def.ownerType = x.instance(x.global(fixture))
	}
	symbol := x.enter(def)
	x.callAny(x.referAt(x.global(macro), n.Start(), symbol))
	x.visit(body)
	x.leave()
}

func cParameters(x *extractor, list node) {
	for p := range list.Tokens() {
		switch {
		case p.Text() == "..." || p.Kind() == "variadic_parameter_declaration":
			x.param(cDeclarator(x, p.Field("declarator")).name, unknown, variadic)
		case p.Kind() == "identifier":
			x.param(p, unknown, required)
		case p.Kind() == "optional_parameter_declaration":
			x.visit(p.Field("default_value"))
			x.param(cDeclarator(x, p.Field("declarator")).name, x.typed(p.Field("type")), optional)
		case p.Kind() == "parameter_declaration" && p.Text() != "void":
			value, d := x.typed(p.Field("type")), cDeclarator(x, p.Field("declarator"))
			x.visit(d.signature.Field("parameters"))
			x.param(d.name, value, required)
		}
	}
}

// cTypeName is a type's tag, or else the name that a typedef gives it.
func cTypeName(n node) node {
	if name := n.Field("name"); name.Exists() || n.Parent().Kind() != "type_definition" {
		return name
	}
	for sibling := range n.Parent().Children() {
		if sibling != n && (sibling.Kind() == "type_identifier" || sibling.Kind() == "primitive_type") {
			return sibling
		}
	}
	return node{}
}

func cType(x *extractor, n node) expr {
	name, body := cTypeName(n), n.Field("body")
	if !body.Exists() {
		// A variable may have the name of its tag.
		if name.Kind() == "type_identifier" {
			return x.as(facts.RoleType, x.useGlobal(name))
		}
		return x.visit(name)
	}
	if !name.Exists() {
		return cUnnamedType(x, n)
	}
	def := cDefinition(x, n, name, facts.Struct)
	if n.Parent().Kind() == "type_definition" {
		def = cDefinition(x, n.Parent(), name, facts.Struct)
	}
	switch def.body = body; n.Kind() {
	case "enum_specifier":
		def.kind = facts.Enum
	case "class_specifier":
		def.kind = facts.Class
	}
	for ; def.name.Kind() == "qualified_identifier"; def.name = def.name.Field("name") {
		def.owner = joinOwner(def.owner, cppBareName(def.name.Field("scope")).Text())
	}
	def.name = cppBareName(def.name)
	symbol := x.enter(def)
	cppScope(x, def)
	for base := range n.Child("base_class_clause").Children() {
		x.extends(x.typed(base))
	}
	if symbol >= 0 && !n.Field("name").Exists() {
		x.outline.Symbols[symbol].Signature += " " + name.Text()
	}
	x.visit(body)
	return x.leave()
}

func cUnnamedType(x *extractor, n node) expr {
	if n.Kind() == "enum_specifier" {
		return x.children(n.Field("body"))
	}
	x.block(n.Field("body"))
	return unknown
}
