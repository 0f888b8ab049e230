package lang

import (
	"bytes"
	"path"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

func bash() *language {
	return &language{name: "bash", grammar: syntax.Bash, visit: visitBash, blank: blankBash, keywordBlocks: true}
}

// interpreterLanguage gives the language of a script that has a shebang line but no extension, or nil.
func interpreterLanguage(source string) *language {
	line, found := strings.CutPrefix(source[:indexFrom(source, 0, "\n")], "#!")
	if !found {
		return nil
	}
	for word := range strings.FieldsSeq(line) {
		switch path.Base(word) {
		case "sh", "bash", "dash", "ash", "ksh", "zsh", "bats":
			return bash()
		}
	}
	return nil
}

// maxBashSpan bounds the search for the end of an expansion or a condition.
const maxBashSpan = 512

// blankBash simplifies what the grammar often fails on, and what holds no command.
func blankBash(text []byte) {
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
			blankOut(text[i+1 : i+3])
		}
	}
}

// blankCondition makes one word of what follows "[[ ", if it ends on the same line.
func blankCondition(text []byte) {
	line, _, _ := bytes.Cut(text[:min(len(text), maxBashSpan)], []byte("\n"))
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
	for i, b := range text[:min(len(text), maxBashSpan)] {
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
		if brace := bytes.LastIndex(line, []byte(" {")); bytes.HasPrefix(line, []byte(batsTest)) && brace > len(batsTest) {
			blankOut(line[:brace])
			copy(line, "t()")
		}
	}
}

func visitBash(x *extractor, n node) expr {
	switch n.Kind() {
	case "function_definition":
		d := definition{node: n, name: n.Field("name"), kind: facts.Function, body: n.Field("body"), exported: true}
		if title, test := strings.CutPrefix(x.source[n.Start():max(n.Start(), d.body.Start())], batsTest); test {
			d.text, d.exported = "test "+strings.Trim(title, " \t\"'"), false
		}
		x.enter(d)
		x.param(node{}, unknown, variadic)
		x.childrenExcept(n, d.name)
		x.leave()
	case "command":
		bashCommand(x, n)
		x.children(n)
	default:
		x.children(n)
	}
	return unknown
}

func bashCommand(x *extractor, n node) {
	name, argument := n.Field("name").First(), n.Field("argument")
	if name.Kind() != "word" {
		return
	}
	switch name.Text() {
	case "source", ".", "load":
		x.imports(bashPath(argument.Text()), n)
	case "run", "trap", "time":
		// These run their first argument that is not an option.
		for strings.HasPrefix(argument.Text(), "-") || argument.Text() == "!" {
			argument = argument.Next()
		}
		if argument.Kind() == "word" {
			x.callAny(x.use(argument))
		}
	}
	if !strings.ContainsAny(name.Text(), "/[") && name.Text() != "." && name.Text() != ":" {
		x.callAny(x.use(name))
	}
}

// bashPath is what follows the last expansion in a path, which usually stands for the script's folder.
func bashPath(argument string) string {
	argument = strings.NewReplacer(`"`, "", "'", "").Replace(argument)
	if expansion := strings.LastIndexAny(argument, "$)}`"); expansion >= 0 {
		_, argument, _ = strings.Cut(argument[expansion:], "/")
	}
	return argument
}
