package lang

import (
	"bytes"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

// Roblox projects keep Luau in files that end in .lua.
func lua() *language {
	return &language{name: "lua", grammar: syntax.Lua, visit: visitLua, retry: luau("lua"), keywordBlocks: true}
}

func luau(name string) *language {
	return &language{name: name, grammar: syntax.Luau, visit: visitLua, blank: blankLuau, keywordBlocks: true}
}

// blankLuau turns the line "declare function f(a: A): R" of a definition file into a function with an empty body.
func blankLuau(text []byte) {
	const declare = "declare "
	for line := range bytes.Lines(text) {
		line = bytes.TrimRight(line, " \n")
		if !bytes.HasPrefix(line, []byte(declare+"function ")) {
			continue
		}
		blankOut(line[:len(declare)])
		if open := bytes.IndexByte(line, '('); open > 0 && len(line)-open >= len("()end") {
			blankOut(line[open:])
			copy(line[open:], "()")
			copy(line[len(line)-len("end"):], "end")
		}
	}
}

func visitLua(x *extractor, n node) expr {
	switch n.Kind() {
	case "identifier":
		return x.use(n)
	case "dot_index_expression", "method_index_expression", "field_type":
		return x.member(x.visit(n.First()), n.Last())
	case "function_call":
		return luaCall(x, n)
	case "function_definition":
		x.enterFunc()
		return luaFunctionParts(x, n)
	case "table_constructor":
		return x.record(luaFields(x, n)...)
	case "parenthesized_expression", "optional_type":
		return x.last(n)
	case "generic_type", "cast_expression":
		x.childrenExcept(n, n.First())
		return x.visit(n.First())
	case "string":
		x.children(n)
		return x.builtin("string")
	case "nil":
		return null
	case "chunk":
		luaChunk(x, n)
	case "block", "for_statement":
		x.block(n)
	case "for_generic_clause", "for_numeric_clause":
		x.childrenExcept(n, n.First())
		x.bind(n.Field("name"), unknown)
		for name := range n.Child("variable_list").Children() {
			x.bind(name, unknown)
		}
	case "return_statement":
		x.returns(x.visit(n.First().First()))
		x.childrenExcept(n.First(), n.First().First())
	case "function_declaration":
		luaFunction(x, n, n.Field("name"), n)
	case "variable_declaration", "assignment_statement":
		luaAssign(x, n, nil)
	case "type_definition":
		name := n.Field("name")
		d := definition{node: n, name: name.First().Or(name), kind: facts.TypeAlias, exported: n.Has("export")}
		x.initializer(x.define(d), name.Next(), unknown)
	default:
		x.children(n)
	}
	return unknown
}

// luaChunk visits a file. A top-level table that is given functions is a symbol, which owns them.
func luaChunk(x *extractor, n node) {
	owners := map[string]bool{}
	for statement := range n.Children() {
		name := statement.Field("name")
		if statement.Kind() == "assignment_statement" && statement.Last().First().Kind() == "function_definition" {
			name = statement.First().First()
		}
		if statement.Kind() != "function_call" {
			owners[name.Field("table").Text()] = true
		}
	}
	for statement := range n.Children() {
		switch statement.Kind() {
		case "variable_declaration", "assignment_statement":
			luaAssign(x, statement, owners)
		case "return_statement":
			luaExport(x, statement.First().First())
		default:
			x.visit(statement)
		}
	}
}

// luaExport makes what a file returns its module.
func luaExport(x *extractor, value node) {
	returned := map[string]bool{value.Text(): true}
	for field := range value.Children() {
		returned[field.Field("value").Text()] = true
	}
	for i := range x.outline.Symbols {
		if s := &x.outline.Symbols[i]; s.Parent < 0 && returned[s.Qualified] {
			s.Exported = true
		}
	}
	x.export(facts.Default, x.visit(value))
}

func luaCall(x *extractor, n node) expr {
	arguments := n.Field("arguments")
	switch n.First().Text() {
	case "require":
		return x.imports(luaModule(arguments.First()), n)
	case "setmetatable":
		// By far the commonest use makes an instance of the second argument.
		if values := x.values(arguments); len(values) == 2 && arguments.Last().Kind() == "identifier" {
			return x.instance(values[1])
		}
		return unknown
	}
	callee := x.visit(n.First())
	x.children(arguments)
	return x.callAny(callee)
}

// luaModule is the name that require is given. Roblox passes a place in its tree, such as script.Parent.Util.
func luaModule(argument node) string {
	switch argument.Kind() {
	case "string":
		return argument.Field("content").Text()
	case "dot_index_expression":
		parts := strings.Split(argument.Text(), ".")[1:]
		return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "Parent" }), ".")
	}
	return ""
}

// luaFields visits a table's fields, of which those that are functions are symbols.
func luaFields(x *extractor, table node) []expr {
	var fields []expr
	for field := range table.Children() {
		name, value := field.Field("name"), field.Field("value")
		if name.Kind() == "string" {
			name = name.Field("content")
		}
		switch {
		case name.Kind() != "string_content" && (name.Kind() != "identifier" || field.Has("[")):
			x.children(field)
		case value.Kind() == "function_definition":
			fields = append(fields, x.field(name.Text(), luaFunction(x, field, name, value)))
		default:
			fields = append(fields, x.field(name.Text(), x.visit(value)))
		}
	}
	return fields
}

func luaAssign(x *extractor, n node, owners map[string]bool) {
	assignment := n.Child("assignment_statement").Or(n)
	value := assignment.Child("expression_list").First()
	for target := range assignment.Child("variable_list").Children() {
		if target.FieldName() != "name" {
			continue
		}
		switch {
		case value.Kind() == "function_definition" && target.Kind() != "bracket_index_expression":
			luaFunction(x, n, target, value)
		case target.Kind() == "identifier" && (owners[target.Text()] && value.First().Text() != "require" || owners != nil && luaHasFunctions(value)):
			luaTable(x, n, target, value)
		default:
			luaStore(x, n, target, value)
		}
		value = value.Next()
	}
	for ; value.Exists(); value = value.Next() {
		x.visit(value)
	}
}

func luaHasFunctions(table node) bool {
	for field := range table.Children() {
		if value := field.Field("value"); field.Kind() == "field" && (value.Kind() == "function_definition" || luaHasFunctions(value)) {
			return true
		}
	}
	return false
}

func luaStore(x *extractor, statement, target, given node) {
	value := x.visit(given)
	if t := target.Next(); t.Exists() && t.FieldName() == "" && t.Kind() != "attribute" {
		value = known(x.typed(t), value)
	}
	switch local := statement.Kind() == "variable_declaration"; {
	case target.Kind() != "identifier":
		owner := x.visit(target.First())
		x.visit(target.Child("function_call"))
		if target.Kind() == "dot_index_expression" && !x.local() && target.First().Kind() == "identifier" {
			luaTableMember(x, x.names[x.draft(owner).name].text, target.Last().Text(), value)
		} else if target.First().Text() == "self" && target.Kind() == "dot_index_expression" {
			luaSelfField(x, target.Last().Text(), value)
		}
	case local && (given.First().Text() == "require" || !x.local() && given.Kind() == "dot_index_expression"):
		// Even in a function, the name is the file's: a use of a local would be no reference.
		x.declare(target.Text(), variable{value: value, alias: true, member: true, parent: -1})
	case local && !given.Exists() && !x.local():
		// This only announces a name, which a later assignment defines.
	case local && x.local():
		x.bind(target, value)
	case !x.local():
		x.assign(target, value)
	}
}

// luaTableMember records "T.name = value" for a table T that is a symbol.
func luaTableMember(x *extractor, table, name string, value expr) {
	if symbol, ok := x.objects[table]; ok {
		x.declare(name, variable{value: value, member: true, parent: symbol})
	}
}

func luaSelfField(x *extractor, name string, value expr) {
	if class := x.frame().class; class >= 0 && value != unknown {
		table, _, _ := strings.Cut(x.outline.Symbols[class].Qualified, facts.Separator)
		luaTableMember(x, table, name, value)
	}
}

func luaTable(x *extractor, statement, name, value node) {
	d := definition{node: statement, name: name, kind: facts.Object, exported: statement.Kind() != "variable_declaration"}
	d.body = multiline(value)
	x.enter(d)
	switch function := value.Field("name"); {
	case value.Kind() == "table_constructor":
		for _, field := range luaFields(x, value) {
			if f := x.draft(field); x.draft(f.x).op != facts.OpSymbol {
				x.bindName(x.names[f.name].text, f.x)
			}
		}
	case function.Text() == "setmetatable":
		x.visit(value.Field("arguments").First())
		meta := value.Field("arguments").Last()
		if base := meta.First().Field("value"); meta.Count() == 1 && base.Kind() == "identifier" {
			meta = base
		}
		if super := x.visit(meta); meta.Kind() != "table_constructor" {
			x.extends(x.instance(super))
		}
	case function.Kind() == "method_index_expression":
		// Base:extend() and its like make a subclass.
		base := x.visit(function.First())
		x.callAny(x.member(base, function.Last()))
		x.visit(value.Field("arguments"))
		x.extends(x.instance(base))
	default:
		x.visit(value)
	}
	x.leave()
}

// luaFunction defines the function that a statement or a table's field gives a name.
func luaFunction(x *extractor, statement, name, function node) expr {
	d := definition{node: statement, name: name, kind: facts.Function, exported: !statement.Has("local") && !x.local()}
	d.body = function.Field("body").Or(function.Token("end"))
	if strings.HasSuffix(x.source[:statement.Start()], "declare ") {
		d.declaration, d.body = true, node{}
	}
	if table := name.Field("table"); table.Exists() {
		d.name, d.owner = name.Last(), strings.ReplaceAll(table.Text(), ".", facts.Separator)
		d.ownerType = x.instance(x.visit(table))
	}
	first := function.Field("parameters").First()
	if name.Kind() == "method_index_expression" || first.Text() == "self" || first.First().Text() == "self" {
		d.kind = facts.Method
	}
	// A field's name is not a variable, so it must not hide one.
	if statement.Kind() == "field" && x.local() {
		x.open()
		defer x.close()
	}
	symbol := x.enter(d)
	if d.kind == facts.Method {
		x.bindName("self", x.self())
	}
	luaFunctionParts(x, function)
	return x.symbolExpr(symbol)
}

// luaFunctionParts visits a function that has been entered, and leaves it.
func luaFunctionParts(x *extractor, n node) expr {
	parameters := n.Field("parameters")
	for p := range parameters.Children() {
		name, value := p, unknown
		if p.Kind() == "parameter" {
			name, value = p.First(), x.typed(p.First().Next())
		}
		if name.Text() == "self" {
			value = known(x.self(), value)
		}
		x.param(name, value, optional)
	}
	if result := parameters.Next(); result != n.Field("body") {
		x.typed(result)
	}
	x.children(n.Field("body"))
	return x.leave()
}
