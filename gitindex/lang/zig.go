package lang

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func zig() *language {
	return &language{name: "zig", grammar: syntax.Zig, visit: visitZig, blank: blankZig, implicitSelf: true}
}

func blankZig(text []byte) {
	t := tokenize(text, false)
	t.endInBrace()
}

func visitZig(x *extractor, n node) expr {
	switch n.Kind() {
	case "identifier":
		if n.Text() != "_" {
			return x.use(n)
		}
	case "field_expression":
		if object := n.Field("object"); object.Exists() {
			return x.member(x.visit(object), n.Field("member"))
		}
	case "call_expression":
		callee := x.visit(n.First())
		var arguments []expr
		for argument := n.First().Next(); argument.Exists(); argument = argument.Next() {
			arguments = append(arguments, x.visit(argument))
		}
		return x.callWith(callee, arguments...)
	case "builtin_function":
		return zigBuiltin(x, n)
	case "index_expression":
		operand := x.first(n)
		if n.Field("index").Kind() == "range_expression" {
			return operand
		}
		return x.index(operand)
	case "struct_initializer":
		x.visit(n.Last())
		return x.typed(n.First())
	case "try_expression", "pointer_type", "nullable_type", "error_union_type", "parenthesized_expression",
		"null_coercion_expression", "dereference_expression", "unary_expression", "comptime_expression":
		return x.last(n)
	case "slice_type", "array_type":
		return x.listOf(x.instance(x.last(n)))
	case "catch_expression", "binary_expression":
		if value := x.first(n); n.Kind() == "catch_expression" || n.Has("orelse") {
			return value
		}
	case "builtin_type":
		if n.Text() != "anytype" && n.Text() != "type" {
			return x.builtin(n.Text())
		}
	case "error_type", "error_set_declaration", "block_label", "break_label":
	default:
		zigStatement(x, n)
	}
	return unknown
}

func zigStatement(x *extractor, n node) {
	switch n.Kind() {
	case "source_file":
		zigMembers(x, n)
	case "block", "switch_case":
		x.block(n)
	case "if_statement", "if_expression", "while_statement", "while_expression", "for_statement", "for_expression":
		zigCapture(x, n)
	case "payload":
		for name := range n.Children() {
			x.bind(name, unknown)
		}
	case "variable_declaration":
		zigVariable(x, n)
	case "container_field":
		x.bind(n.Field("name"), x.typed(n.Field("type")))
		x.visit(n.Token("=").Next())
	case "using_namespace_declaration":
		x.export(facts.Wildcard, x.last(n))
	case "test_declaration":
		title := n.Child("string").Or(n.Child("identifier"))
		x.enter(definition{node: n, text: strings.TrimSpace("test " + unquote(title)), kind: facts.Function, body: n.Last()})
		x.children(n)
		x.leave()
	case "struct_declaration", "union_declaration", "enum_declaration", "opaque_declaration":
		// An unnamed type's members are listed under the function or constant that holds it.
		x.push(x.frame().innermost, false)
		x.frame().namespace, x.frame().class = x.frame().innermost, x.frame().innermost
		zigMembers(x, n)
		x.leave()
	case "parameter":
		x.typed(n.Field("type"))
	default:
		x.children(n)
	}
}

// zigMembers visits a file or a type. A type's functions are methods, and so are those of a file
// whose first parameter is the file's own type.
func zigMembers(x *extractor, n node) {
	self := map[string]bool{"@This()": true}
	for member := range n.Children() {
		if member.Kind() == "variable_declaration" && member.Last().Text() == "@This()" {
			self[member.First().Text()] = true
		}
	}
	for member := range n.Children() {
		if member.Kind() != "function_declaration" {
			x.visit(member)
			continue
		}
		receiver := member.Child("parameters").First().Field("type")
		if receiver.Kind() == "pointer_type" {
			receiver = receiver.Last()
		}
		if n.Parent().Exists() || self[receiver.Text()] {
			zigFunction(x, member, facts.Method)
		} else {
			zigFunction(x, member, facts.Function)
		}
	}
}

func zigFunction(x *extractor, n node, kind facts.Kind) {
	body := n.Field("body")
	x.enter(definition{
		node: n, name: n.Field("name"), kind: kind, body: body, exported: n.Has("pub") || n.Has("export"), declaration: !body.Exists(),
	})
	for p := range n.Child("parameters").Children() {
		x.param(p.Field("name"), x.typed(p.Field("type")), required)
	}
	x.result(x.typed(n.Field("type")))
	if returned := body.Last().First(); returned.Kind() == "return_expression" && strings.HasSuffix(returned.First().Kind(), "_declaration") {
		// A generic type is the function that returns it.
		x.result(x.symbolExpr(x.frame().symbol))
	}
	x.visit(body)
	x.leave()
}

func zigBuiltin(x *extractor, n node) expr {
	arguments := n.Child("arguments")
	switch n.First().Text() {
	case "@import":
		return x.imports(unquote(arguments.First()), n)
	case "@This":
		if class := x.frame().class; class >= 0 {
			return x.symbolExpr(class)
		}
		return x.root()
	case "@as":
		x.visit(arguments.First().Next())
		return x.typed(arguments.First())
	}
	return x.children(arguments)
}

// zigCapture visits "if (optional) |value|" or a loop, whose payload names what the operands hold.
func zigCapture(x *extractor, n node) {
	x.open()
	var operands []expr
	for part := range n.Children() {
		if part.Kind() != "payload" {
			operands = append(operands, x.visit(part))
			continue
		}
		for name := range part.Children() {
			value := unknown
			if len(operands) > 0 {
				value, operands = operands[0], operands[1:]
			}
			if strings.HasPrefix(n.Kind(), "for") {
				value = x.element(value)
			}
			x.bind(name, value)
		}
		// A second payload is the error after "else".
		operands = []expr{unknown}
	}
	x.close()
}

func zigVariable(x *extractor, n node) {
	if !n.Has("const") && !n.Has("var") {
		// The grammar gives assignments this kind too.
		x.children(n)
		return
	}
	name, given := n.First(), n.Token("=").Next()
	d := definition{node: n, name: name, kind: facts.Const, exported: n.Has("pub") || n.Has("export")}
	switch {
	case strings.HasSuffix(given.Kind(), "_declaration"):
		zigType(x, d, given)
	case zigIsAlias(name, given) && (!x.local() || strings.HasPrefix(given.Text(), "@")):
		x.alias(name.Text(), x.as(facts.RoleImport, x.visit(given)))
	case x.local():
		value := known(x.typed(n.Field("type")), x.visit(given))
		for part := range n.Children() {
			if part.Kind() == "identifier" && part.FieldName() == "" && part != given {
				x.bind(part, value)
			}
		}
	default:
		if n.Has("var") {
			d.kind = facts.Var
		}
		d.body = multiline(given)
		symbol := x.define(d)
		x.setValue(symbol, known(x.typed(n.Field("type")), x.initializer(symbol, given, unknown)))
	}
}

// zigIsAlias reports whether a constant only brings something into scope, as an import does.
func zigIsAlias(name, value node) bool {
	return value.Text() == "@This()" || value.Field("member").Text() == name.Text() ||
		strings.HasPrefix(value.Text(), "@import(") && value.Kind() != "call_expression"
}

func zigType(x *extractor, d definition, t node) {
	d.kind, d.body = facts.Struct, t.Token("{")
	if t.Kind() == "enum_declaration" || t.Kind() == "error_set_declaration" {
		d.kind = facts.Enum
	}
	x.enter(d)
	if t.Kind() != "error_set_declaration" {
		zigMembers(x, t)
	}
	x.leave()
}
