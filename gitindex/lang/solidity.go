package lang

import (
	"cmp"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func solidity() *language {
	return &language{name: "solidity", grammar: syntax.Solidity, visit: visitSolidity, blank: blankSolidity, implicitSelf: true}
}

// blankSolidity rewrites what came with Solidity 0.8 as the nearest thing that the grammar knows.
func blankSolidity(text []byte) {
	t := tokenize(text, false)
	// contractEnd indexes the token after the latest top-level braces.
	contractEnd := 0
	for i := 0; i < len(t.tokens); i++ {
		before, class, next := classAt(t.tokens, i-1), t.tokens[i].class, classAt(t.tokens, i+1)
		switch word := t.wordAt(i); {
		case t.isBlanked(i):
		case i >= contractEnd && class == '{':
			contractEnd = groupEnd(t.tokens, i)
		case i >= contractEnd && (word == "error" || word == "event") && next == cWord && classAt(t.tokens, i+2) == '(',
			word == "type" && t.wordAt(i+2) == "is":
			i = solidityAsEnum(&t, i)
		case word == "using" && (i >= contractEnd || next == '{'):
			end := t.find(i, ";")
			t.blank(i, end+1)
			i = end
		case word == "error" && next == cWord && classAt(t.tokens, i+2) == '(':
			t.replace(i, "event")
		case word == "revert" && next == cWord:
			t.replace(i, "emit")
		case word == "unchecked" && next == '{', word == "transient" && next == cWord,
			word == "unicode" && next == cLiteral:
			t.blank(i, i+1)
		case word == "mapping" && next == '(':
			i = blankMappingNames(&t, i+1)
		case word == "function" && next == '(' && (before == '(' || before == ','):
			i = blankFunctionType(&t, i)
		case word == "fallback" && next == '(' && classAt(t.tokens, i+2) != ')' && t.startsLine(i):
			t.blank(i+2, groupEnd(t.tokens, i+1)-1)
			t.blank(groupEnd(t.tokens, i+1), t.find(i, "{;"))
		case class == cLiteral && isDigit(text[t.tokens[i].start]) && strings.ContainsAny(t.tokens[i].in(t.source), "x_"):
			t.replace(i, "1")
		case class == ':' && (next == ']' || before == '['), class == ',' && (next == ',' || next == ')'):
			t.blank(i, i+1)
		case class == '[' && next == ']' && (classAt(t.tokens, i-2) == '.' || classAt(t.tokens, i+2) == ',' || classAt(t.tokens, i+2) == ')'):
			// The grammar has no array of a dotted type, and no array type as a value.
			t.blank(i, i+2)
		case class == '(' && next == ',':
			for ; classAt(t.tokens, i+1) == ','; i++ {
				t.blank(i+1, i+2)
			}
		case word == "assembly":
			if brace := t.find(i, "{;"); classAt(t.tokens, brace) == '{' {
				end := groupEnd(t.tokens, brace) - 1
				t.blank(i, brace)
				t.blank(brace+1, end)
				i = end
			}
		}
	}
}

// solidityAsEnum turns the statement at i, a keyword and a name and more, into "enum Name {_}".
func solidityAsEnum(t *tokenText, i int) int {
	end := t.find(i+2, ";{}")
	if classAt(t.tokens, end) != ';' || end < i+4 {
		return i
	}
	t.blank(i+2, end)
	t.replace(i, "enum")
	t.replace(i+2, "{")
	t.replace(i+3, "_")
	t.replace(end, "}")
	return end
}

// blankFunctionType leaves a plain type in place of the function type of a parameter.
func blankFunctionType(t *tokenText, i int) int {
	end := groupEnd(t.tokens, i+1)
	for slices.Contains([]string{"internal", "external", "pure", "view", "payable", "returns"}, t.wordAt(end)) {
		end++
		if classAt(t.tokens, end) == '(' {
			end = groupEnd(t.tokens, end)
		}
	}
	t.blank(i, end)
	t.replace(i, "Function")
	return end - 1
}

func blankMappingNames(t *tokenText, i int) int {
	for end := groupEnd(t.tokens, i); i < end; i++ {
		before, after := classAt(t.tokens, i-1), classAt(t.tokens, i+1)
		if t.tokens[i].class == cWord && (before == cWord || before == ']' || before == ')') && (after == '=' || after == ')') {
			t.blank(i, i+1)
		}
	}
	return i - 1
}

func visitSolidity(x *extractor, n node) expr {
	switch n.Kind() {
	case "identifier":
		switch n.Text() {
		case "this":
			return x.self()
		case "super":
			return x.super()
		}
		return x.use(n)
	case "member_expression":
		return x.member(x.visit(solOperand(x, n.First())), n.Field("property"))
	case "call_expression", "emit_statement", "modifier_invocation":
		return solCall(x, n)
	case "struct_expression":
		value := x.visit(n.First())
		solArguments(x, n)
		return value
	case "array_access":
		operand := x.visit(solOperand(x, n.First()))
		x.visit(n.Field("index"))
		return x.index(operand)
	case "type_name":
		return solType(x, n)
	case "primitive_type":
		return x.builtin(n.Text())
	case "parenthesized_expression", "new_expression":
		return x.last(n)
	case "block_statement", "for_statement", "catch_clause", "try_statement":
		x.block(n)
	case "variable_declaration", "parameter", "struct_member":
		x.bind(n.Field("name"), x.typed(n.Child("type_name")))
	case "import_directive":
		solImport(x, n)
	case "contract_declaration", "interface_declaration", "library_declaration", "struct_declaration", "enum_declaration":
		solContract(x, n)
	case "function_definition", "modifier_definition", "constructor_definition", "fallback_receive_definition", "event_definition":
		solFunction(x, n)
	case "state_variable_declaration", "constant_variable_declaration":
		d := definition{node: n, name: n.Field("name"), kind: facts.Var, exported: !n.Has("private")}
		if n.Has("constant") {
			d.kind = facts.Const
		}
		symbol := x.define(d)
		x.setValue(symbol, x.typed(n.Field("type")))
		x.initializer(symbol, n.Field("value"), unknown)
	case "pragma_directive", "enum_value":
	default:
		x.children(n)
	}
	return unknown
}

func isSolOperation(n node) bool {
	switch n.Kind() {
	case "binary_expression", "unary_expression", "ternary_expression", "assignment_expression", "augmented_assignment_expression":
		return true
	}
	return false
}

// solOperand finds what a call, a member or a subscript applies to, and visits the rest of n.
// The grammar reads "a - f(b)" as a call of "a - f".
func solOperand(x *extractor, n node) node {
	for isSolOperation(n) {
		x.childrenExcept(n, n.Last())
		n = n.Last()
	}
	return n
}

// solDotted visits a name whose parts are the first children of n, and gives the child after them.
func solDotted(x *extractor, n node) (value expr, rest node) {
	part := n.First()
	value = x.visit(part)
	for part.Kind() == "identifier" && strings.HasPrefix(x.source[part.End():], ".") && part.Next().Exists() {
		part = part.Next()
		value = x.member(value, part)
	}
	return value, part.Next()
}

func solType(x *extractor, n node) expr {
	switch {
	case n.Has("mapping"):
		return x.mapOf(x.typed(n.First()), x.typed(n.Last()))
	case n.Has("["):
		x.visit(n.First().Next())
		return x.listOf(x.typed(n.First()))
	case n.Text() == "function":
		return unknown
	case n.Has("function"):
		x.block(n)
		return unknown
	}
	t, _ := solDotted(x, n)
	return t
}

func solCall(x *extractor, n node) expr {
	function := solOperand(x, n.First())
	if libraries := solLibraries(x, function); len(libraries) > 0 {
		receiver := x.visit(solOperand(x, function.First()))
		callee := x.member(x.all(append(libraries, receiver)...), function.Field("property"))
		solArguments(x, n)
		return x.callAny(callee)
	}
	return x.callWith(x.visit(function), solArguments(x, n)...)
}

// solArguments visits the children of n after the first, but not the names in "{name: value}".
func solArguments(x *extractor, n node) []expr {
	var values []expr
	for argument := n.First().Next(); argument.Exists(); argument = argument.Next() {
		if !strings.HasPrefix(strings.TrimLeft(x.source[argument.End():], " "), ":") {
			values = append(values, x.visit(argument))
		}
	}
	return values
}

// solLibraries lists the libraries that "using L for T" may have attached to the receiver of a call.
func solLibraries(x *extractor, function node) []expr {
	receiver := function.First()
	for isSolOperation(receiver) {
		receiver = receiver.Last()
	}
	if text := receiver.Text(); function.Kind() != "member_expression" || text == "super" || text == "this" ||
		receiver.Kind() == "identifier" && text != "" && text[0] <= 'Z' && strings.ToUpper(text) != text {
		return nil
	}
	var libraries []expr
	for scope := function; scope.Exists(); scope = scope.Parent() {
		if scope.Kind() != "contract_body" {
			continue
		}
		for member := range scope.Children() {
			if member.Kind() == "using_directive" {
				libraries = append(libraries, x.global(member.Child("type_alias").Text()))
			}
		}
	}
	return libraries
}

func solImport(x *extractor, n node) {
	module := x.imports(unquote(n.Field("source")), n)
	if !n.Field("import_origin").Exists() {
		x.alias(cmp.Or(n.Field("import_alias").Text(), facts.Wildcard), module)
	}
	for name := range n.Children() {
		if name.FieldName() != "import_origin" {
			continue
		}
		alias := name
		if name.Next().FieldName() == "import_alias" {
			alias = name.Next()
		}
		x.alias(alias.Text(), x.as(facts.RoleImport, x.member(module, name)))
	}
}

func solContract(x *extractor, n node) {
	d := definition{node: n, name: n.Child("identifier"), exported: true, body: n.Field("body").Or(n.Token("{"))}
	d.kind = facts.Kind(strings.TrimSuffix(n.Kind(), "_declaration"))
	// Undo solidityAsEnum.
	switch keyword := facts.Kind(x.source[n.Start():wordEnd(x.source, n.Start())]); keyword {
	case "type":
		d.kind, d.body = facts.TypeAlias, node{}
	case facts.Error, facts.Event:
		d.kind, d.body = keyword, node{}
	}
	x.enter(d)
	for part := d.name.Next(); part.Exists(); part = part.Next() {
		if part.Kind() != "inheritance_specifier" {
			x.visit(part)
			continue
		}
		base, argument := solDotted(x, part)
		x.extends(x.instance(x.as(facts.RoleType, base)))
		if argument.Exists() {
			x.callAny(base)
		}
		for ; argument.Exists(); argument = argument.Next() {
			x.visit(argument)
		}
	}
	x.leave()
}

func solFunction(x *extractor, n node) {
	d := definition{node: n, name: n.Child("identifier"), kind: x.functionOrMethod(), body: n.Field("body"), exported: !n.Has("private")}
	d.declaration = !d.body.Exists()
	switch n.Kind() {
	case "modifier_definition":
		d.kind = facts.Modifier
	case "constructor_definition":
		d.kind, d.name = facts.Constructor, firstTokenExcept(n)
	case "fallback_receive_definition":
		d.name = firstTokenExcept(n)
	case "event_definition":
		d.kind, d.declaration = facts.Event, false
		if strings.HasPrefix(n.Text(), "error") {
			d.kind = facts.Error
		}
	}
	x.enter(d)
	for part := range n.Children() {
		switch part.Kind() {
		case "identifier":
		case "parameter":
			x.param(part.Field("name"), x.typed(part.Field("type")), required)
		case "event_paramater": // The grammar's spelling.
			x.typed(part.Field("type"))
		case "return_type_definition":
			for result := range part.Children() {
				value := x.typed(result.Field("type"))
				x.bind(result.Field("name"), value)
				if part.Count() == 1 {
					x.result(value)
				}
			}
		default:
			x.visit(part)
		}
	}
	x.leave()
}
