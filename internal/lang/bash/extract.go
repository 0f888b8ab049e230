package bash

import (
	"bytes"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// maxSpan bounds the search for the end of an expansion or a condition.
const maxSpan = 512

// blank simplifies what the grammar often fails on, and what holds no command.
func blank(text []byte) {
	blankBats(text)
	for i := 0; i+2 < len(text); i++ {
		switch {
		case text[i] == '$' && text[i+1] == '{':
			i += 1 + blankExpansion(text[i+2:])
		case text[i] == '[' && text[i+1] == '[' && text[i+2] == ' ':
			blankCondition(text[i+3:])
		case text[i] == '"' && text[i+1] == '(' && text[i+2] == '(':
			// The grammar would see arithmetic in the string.
			copy(text[i+1:], "__")
		case text[i] == '<' && text[i+1] == '<' && text[i+2] == '<':
			scan.BlankOut(text[i+1 : i+3])
		}
	}
}

// blankCondition makes one word of what follows "[[ ", if it ends on the same line.
func blankCondition(text []byte) {
	line, _, _ := bytes.Cut(text[:min(len(text), maxSpan)], []byte("\n"))
	condition, _, closed := bytes.Cut(line, []byte(" ]]"))
	if closed && !bytes.Contains(condition, []byte("$(")) && isBalancedQuoting(condition) {
		copy(condition, bytes.Repeat([]byte("_"), len(condition)))
	}
}

func isBalancedQuoting(text []byte) bool {
	return (bytes.Count(text, []byte("'"))-bytes.Count(text, []byte(`\'`)))%2 == 0 &&
		(bytes.Count(text, []byte(`"`))-bytes.Count(text, []byte(`\"`)))%2 == 0
}

// blankExpansion makes a plain name of what follows "${", and gives its length.
func blankExpansion(text []byte) int {
	depth := 1
	for i, b := range text[:min(len(text), maxSpan)] {
		switch b {
		case '\n', '`', '(':
			return 0
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth > 0 {
			continue
		}
		if !isBalancedQuoting(text[:i]) {
			return 0
		}
		copy(text, bytes.Repeat([]byte("_"), i))
		return i
	}
	return 0
}

const batsTest = "@test "

// blankBats turns the Bats line `@test "title" {` into the start of a function.
func blankBats(text []byte) {
	for line := range bytes.Lines(text) {
		line = bytes.TrimLeft(line, " \t")
		brace := bytes.LastIndex(line, []byte(" {"))
		if bytes.HasPrefix(line, []byte(batsTest)) && brace > len(batsTest) {
			scan.BlankOut(line[:brace])
			copy(line, "t()")
		}
	}
}

func visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "function_definition":
		d := kit.Definition{Node: n, Name: n.Field("name"), Kind: facts.Function, Body: n.Field("body"), Exported: true}
		if title, test := strings.CutPrefix(x.Source[n.Start():max(n.Start(), d.Body.Start())], batsTest); test {
			d.Text, d.Exported = "test "+strings.Trim(title, " \t\"'"), false
		}
		x.Enter(d)
		x.Param(kit.Node{}, kit.Unknown, kit.Variadic)
		x.ChildrenExcept(n, d.Name)
		x.Leave()
	case "variable_assignment":
		assign(x, n)
	case "declaration_command":
		for name := range n.Children() {
			if name.Is("variable_name") && declaresLocals(x, n) {
				x.BindName("$"+name.Text(), kit.Unknown)
			}
			x.Visit(name)
		}
	case "variable_name":
		variable(x, n.Start())
	case "expansion":
		// Its name may have been overwritten.
		variable(x, n.End()-len(strings.TrimLeft(n.Text(), " \t\n${#!")))
		x.ChildrenExcept(n, n.Child("variable_name"))
	case "command":
		command(x, n)
		x.Children(n)
	default:
		x.Children(n)
	}
	return kit.Unknown
}

func command(x *kit.Extractor, n kit.Node) {
	name, argument := n.Field("name").First(), n.Field("argument")
	if name.Kind() != "word" {
		return
	}
	switch name.Text() {
	case "source", ".", "load":
		x.Imports(path(argument.Text()), n)
	case "run", "trap", "time":
		// These run their first argument that is not an option.
		for strings.HasPrefix(argument.Text(), "-") || argument.Text() == "!" {
			argument = argument.Next()
		}
		if argument.Kind() == "word" {
			x.CallAny(x.Use(argument))
		}
	}
	if !strings.ContainsAny(name.Text(), "/[") && name.Text() != "." && name.Text() != ":" {
		x.CallAny(x.Use(name))
	}
}

// path is what follows the last expansion in a path, which usually stands for the script's folder.
func path(argument string) string {
	argument = strings.NewReplacer(`"`, "", "'", "").Replace(argument)
	if expansion := strings.LastIndexAny(argument, "$)}`"); expansion >= 0 {
		_, argument, _ = strings.Cut(argument[expansion:], "/")
	}
	return argument
}
