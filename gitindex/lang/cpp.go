package lang

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func cpp() *language {
	return &language{name: "cpp", grammar: syntax.CPP, visit: visitCPP, blank: blankC, implicitSelf: true, overloads: true}
}

// headerLanguage tells C, C++ and Objective-C apart by what only one of them can contain.
func headerLanguage(source string) *language {
	t := tokenText{source: source, tokens: cTokens(source, false)}
	l := clang
	for i, token := range t.tokens {
		switch word := t.wordAt(i); {
		case token.class == '@' && t.wordAt(i+1) != "", strings.HasPrefix(word, "NS_"),
			token.class == cDirective && strings.HasPrefix(token.in(source), "#import"):
			return objc()
		case startsCPP(&t, i):
			l = cpp
		}
	}
	return l()
}

func startsCPP(t *tokenText, i int) bool {
	next := classAt(t.tokens, i+1)
	switch t.wordAt(i) {
	case "":
		return false
	case "class", "using", "virtual", "explicit":
		return next == cWord
	case "namespace":
		return next == cWord || next == '{'
	case "template":
		return next == '<'
	case "public", "private", "protected":
		return next == ':'
	case "const":
		return classAt(t.tokens, i-1) == ')' && (next == ';' || next == '{') || next == cWord && classAt(t.tokens, i+2) == '&'
	case "struct":
		return next == cWord && classAt(t.tokens, i+2) == ':'
	}
	return strings.HasPrefix(t.source[t.tokens[i].end:], "::") && classAt(t.tokens, i+3) == cWord && classAt(t.tokens, i-1) != '['
}

func visitCPP(x *extractor, n node) expr {
	switch n.Kind() {
	case "namespace_identifier":
		return x.use(n)
	case "this":
		return x.self()
	case "field_expression":
		return cppName(x, x.visit(n.First()), n.Field("field"))
	case "qualified_identifier":
		scope := x.root()
		if n.Field("scope").Exists() {
			scope = x.visit(n.Field("scope"))
		}
		return cppName(x, scope, n.Field("name"))
	case "template_type", "template_function":
		if strings.HasSuffix(n.Field("name").Text(), "_cast") {
			return cppMaker(x, n)
		}
		return cppTemplate(x, x.visit(n.Field("name")), n)
	case "dependent_type":
		return x.last(n)
	case "new_expression":
		t := x.typed(n.Field("type"))
		x.childrenExcept(n, n.Field("type"), n.Field("arguments"))
		x.call(t, n.Field("arguments"))
		return t
	case "compound_literal_expression":
		t := x.typed(n.Field("type"))
		x.call(t, n.Field("value"))
		return t
	case "lambda_expression":
		hint := x.expected(n)
		x.enterFunc()
		x.visit(n.Field("captures"))
		cParameters(x, n.Field("declarator").Field("parameters"))
		x.visitAs(n.Field("body"), hint)
		return x.leave()
	case "return_statement":
		x.returns(x.last(n))
		return unknown
	}
	return cppStatement(x, n)
}

func cppStatement(x *extractor, n node) expr {
	switch n.Kind() {
	case "if_statement", "while_statement", "switch_statement":
		x.block(n)
	case "for_range_loop":
		x.open()
		x.visit(n.Field("initializer"))
		value := known(x.typed(n.Field("type")), x.element(x.visit(n.Field("right"))))
		cBind(x, cDeclarator(x, n.Field("declarator")).name, value)
		x.visit(n.Field("body"))
		x.close()
	case "catch_clause":
		x.enterFunc()
		cParameters(x, n.Field("parameters"))
		x.visit(n.Field("body"))
		x.leave()
	case "field_initializer":
		// Only a base class or another constructor is called; a field's name finds no symbol.
		name := cppBareName(n.First())
		callee := x.visit(name)
		if name.Kind() == "field_identifier" {
			callee = x.useGlobal(name)
		}
		x.call(callee, n.Last())
	case "field_declaration_list":
		cppMembers(x, n)
	case "namespace_definition":
		cppNamespace(x, n)
	case "using_declaration":
		cppUsing(x, n)
	case "namespace_alias_definition":
		x.alias(n.Field("name").Text(), x.path(strings.Split(n.Last().Text(), "::")...))
	case "alias_declaration":
		x.setValue(x.define(cDefinition(x, n, n.Field("name"), facts.TypeAlias)), x.typed(n.Field("type")))
	case "template_declaration":
		x.childrenExcept(n, n.Field("parameters"))
	case "friend_declaration":
		if n.Last().Kind() != "declaration" {
			x.children(n)
		}
	default:
		return visitC(x, n)
	}
	return unknown
}

// cppName looks up n, which may itself be qualified or a template, in a value or a scope.
func cppName(x *extractor, scope expr, n node) expr {
	switch n.Kind() {
	case "qualified_identifier":
		return cppName(x, cppName(x, scope, n.Field("scope")), n.Field("name"))
	case "template_type", "template_function", "template_method":
		if name := n.Field("name").Text(); name == "make_unique" || name == "make_shared" {
			return cppMaker(x, n)
		}
		return cppTemplate(x, x.member(scope, n.Field("name")), n)
	case "dependent_name":
		return cppName(x, scope, n.Last())
	}
	return x.member(scope, n)
}

// cppTemplate sees through the standard library's pointers and containers.
func cppTemplate(x *extractor, generic expr, n node) expr {
	arguments := x.values(n.Field("arguments"))
	for i := range arguments {
		arguments[i] = x.instance(arguments[i])
	}
	if n.Kind() == "template_type" && len(arguments) > 0 {
		switch n.Field("name").Text() {
		case "unique_ptr", "shared_ptr", "optional":
			return x.typedAs(arguments[0])
		case "vector", "deque", "list", "set", "unordered_set", "array", "span":
			if n.Parent().Field("scope").Text() == "std" {
				return x.listOf(arguments[0])
			}
		}
	}
	return x.apply(generic, arguments...)
}

// typedAs wraps a value so that a call or a role given to the result leaves the value's own reference alone.
func (x *extractor) typedAs(value expr) expr { return x.add(draft{op: facts.OpUnion}, value) }

// cppMaker is a function such as static_cast<T> or make_unique<T>, which gives a T.
func cppMaker(x *extractor, n node) expr {
	t := x.typed(n.Field("arguments").First())
	if strings.HasPrefix(n.Field("name").Text(), "make_") {
		x.callAny(t)
	}
	return x.add(draft{op: facts.OpFunc, x: t, n: facts.PackArity(0, true)}, unknown)
}

func cppBareName(n node) node {
	if strings.HasPrefix(n.Kind(), "template_") {
		return n.Field("name")
	}
	return n
}

// cppQualify moves the "A::B" of a definition's name "A::B::c" to its owner.
func cppQualify(x *extractor, d *definition) {
	owner := unknown
	for ; d.name.Kind() == "qualified_identifier"; d.name = d.name.Field("name") {
		scope := cppBareName(d.name.Field("scope"))
		if d.owner == "" {
			owner = x.useGlobal(scope)
		} else {
			owner = x.member(owner, scope)
		}
		d.owner = joinOwner(d.owner, scope.Text())
		x.as(facts.RoleType, owner)
	}
	d.name, d.ownerType = cppBareName(d.name), x.instance(owner)
}

// cppMember gives a function its owner, its name and its kind.
func cppMember(x *extractor, d *definition) {
	cppQualify(x, d)
	class := d.owner[strings.LastIndexByte(d.owner, ':')+1:]
	if class == "" && x.enclosingKind().IsType() && d.node.Parent().Kind() != "friend_declaration" {
		class = x.outline.Symbols[x.frame().symbol].Name
	}
	switch d.name.Kind() {
	case "operator_name":
		if symbol := strings.TrimSpace(strings.TrimPrefix(d.name.Text(), "operator")); symbol != "" && !isWordByte(symbol[0]) {
			d.text = "operator" + symbol
		}
	case "operator_cast":
		d.text, _, _ = strings.Cut(x.signature(d.name.Start(), d.name.End()), "(")
	}
	switch class {
	case "":
	case d.name.Text():
		d.kind = facts.Constructor
	default:
		d.kind = facts.Method
	}
}

// cppScope declares the template parameters of the definition that was just entered.
func cppScope(x *extractor, d definition) {
	for parent := d.node.Parent(); parent.Kind() == "template_declaration"; parent = parent.Parent() {
		position := 0
		for p := range parent.Field("parameters").Children() {
			if name := p.Child("type_identifier"); strings.Contains(p.Kind(), "type_parameter") {
				x.typeParam(name, position, unknown)
				x.typed(p.Field("default_type"))
			} else {
				x.typeParam(cDeclarator(x, p.Field("declarator")).name, position, x.typed(p.Field("type")))
			}
			position++
		}
	}
}

// cppConstruct records the constructor call in "T t(a);", which may have been parsed as a function's declaration.
func cppConstruct(x *extractor, declaration node, d declarator, t expr) {
	switch {
	case d.value.Kind() == "argument_list":
		x.call(t, d.value)
	case d.parameters.Exists():
		var arguments []expr
		for p := range d.parameters.Field("parameters").Children() {
			if name := p.Field("type"); name.Kind() == "type_identifier" && p.Count() == 1 {
				arguments = append(arguments, x.use(name))
			} else {
				arguments = append(arguments, x.children(p))
			}
		}
		x.callWith(t, arguments...)
	case x.local() && d.name == declaration.Field("declarator"):
		x.callWith(t)
	default:
		x.visit(d.signature.Field("parameters"))
	}
}

func cppMembers(x *extractor, body node) {
	private := body.Parent().Kind() == "class_specifier"
	for member := range body.Children() {
		if member.Kind() == "access_specifier" {
			private = member.Text() == "private"
			continue
		}
		first := len(x.outline.Symbols)
		x.visit(member)
		if private {
			x.unexport(first, x.frame().innermost)
		}
	}
}

func cppNamespace(x *extractor, n node) {
	name, body := n.Field("name"), n.Field("body")
	if !name.Exists() || n.Has("inline") {
		first := len(x.outline.Symbols)
		x.children(body)
		if !name.Exists() {
			x.unexport(first, x.frame().innermost)
		}
		return
	}
	d := cDefinition(x, n, name, facts.Namespace)
	d.body = body
	x.enter(d)
	x.children(body)
	x.leave()
}

func cppUsing(x *extractor, n node) {
	target := n.Last()
	value := x.as(facts.RoleImport, x.visit(target))
	switch {
	case n.Has("namespace") || n.Has("enum"):
		x.alias(facts.Wildcard, value)
	case !x.enclosingKind().IsType():
		x.alias(strings.TrimSpace(target.Text()[strings.LastIndexByte(target.Text(), ':')+1:]), value)
	}
}

// isFixtureTest reports whether a GoogleTest macro makes a method of the class that is its first argument.
func isFixtureTest(macro string) bool {
	return slices.Contains([]string{"TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P"}, macro)
}

// cBind declares a variable, or each name of a structured binding.
func cBind(x *extractor, name node, value expr) {
	if name.Kind() != "structured_binding_declarator" {
		x.bind(name, value)
	}
	for part := range name.Children() {
		x.bind(part, unknown)
	}
}
