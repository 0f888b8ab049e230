package c

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// This file finds the functions that a macro defines and names after its arguments, as "STACK_OF(int)" may define
// push_int. Facts follow from one file, so the macro must be defined in the file that uses it.

// generator is a macro whose body has the headers of such functions.
type generator struct {
	parameters []string
	headers    []generatedHeader
}

// generatedHeader is a function's header, whose name is tokens[name:open].
type generatedHeader struct {
	tokens        []scan.Token
	name, open    int
	isDeclaration bool
}

// TopLevel visits the children of a file or a namespace.
func (v Visitor) TopLevel(x *kit.Extractor, list kit.Node) {
	generators := map[string]generator{}
	from := list.Start()
	for child := range list.Children() {
		// The use of a macro is either the start of a node, or hidden from the grammar before it.
		for len(generators) > 0 && from <= child.Start() {
			from = expandNext(x, generators, list, from, child.Start())
		}
		x.Visit(child)
		from = max(from, child.End())
		if child.Kind() == "preproc_def" && strings.HasPrefix(x.Source[child.Field("name").End():], "(") {
			from = max(from, readGenerator(x, generators, child))
		}
	}
	for len(generators) > 0 && from < list.End() {
		from = expandNext(x, generators, list, from, list.End())
	}
}

// readGenerator notes a macro if it is a generator, and gives the offset at which its definition ends.
func readGenerator(x *kit.Extractor, generators map[string]generator, n kit.Node) int {
	macro, ok := readMacro(x, n)
	if !ok {
		return n.End()
	}
	g := generator{parameters: newMacroBody(x, macro.parameters).parameters}
	for body := macro.body; len(body) > 0 && len(g.parameters) > 0; {
		end := 0
		for end < len(body) && body[end].Class != ';' && body[end].Class != '{' {
			end = max(end+1, scan.GroupEnd(body, end))
		}
		if header, ok := g.headerIn(x, body[:end]); ok && (end < len(body) || len(g.headers) > 0) {
			header.isDeclaration = scan.ClassAt(body, end) != '{'
			g.headers = append(g.headers, header)
		}
		if end < len(body) {
			end = max(end+1, scan.GroupEnd(body, end))
		}
		body = body[end:]
	}
	if len(g.headers) > 0 {
		generators[macro.name] = g
	}
	return macro.end
}

// headerIn reads tokens as "type name(parameters)", and reports whether an argument has a part in the name.
func (g generator) headerIn(x *kit.Extractor, tokens []scan.Token) (generatedHeader, bool) {
	open := slices.IndexFunc(tokens, isOutsideDeclarations)
	if open < 2 || tokens[open].Class != '(' || tokens[open-1].Class != scan.Word {
		return generatedHeader{}, false
	}
	name := open - 1
	for scan.ClassAt(tokens, name-1) == '#' && name >= 3 {
		name -= 3
	}
	isArgument := func(t scan.Token) bool { return slices.Contains(g.parameters, t.In(x.Source)) }
	isHeader := name > 0 && tokens[name-1].Class != ':' && roleOf(tokens[0].In(x.Source)) != otherKeyword &&
		tokens[0].In(x.Source) != "typedef" && scan.ClassAt(tokens, open+1) != '*'
	header := generatedHeader{tokens: tokens, name: name, open: open}
	return header, isHeader && slices.ContainsFunc(tokens[name:open], isArgument)
}

// expandNext takes the first token from an offset on, unless it starts after limit. It gives the offset to go on from.
func expandNext(x *kit.Extractor, generators map[string]generator, list kit.Node, from, limit int) int {
	const longestUse = 2000
	token := scan.NextToken(x.Source, from, false)
	if token.Class == 0 || int(token.Start) > limit {
		return limit + 1
	}
	start := int(token.Start)
	g, isGenerator := generators[token.In(x.Source)]
	if !isGenerator || !kit.IsBlank(x.Source[x.LineStarts[x.Line(start)-1]:start]) {
		return int(token.End)
	}
	use := scan.Tokenize([]byte(x.Source[start:min(list.End(), start+longestUse)]), false)
	if use.ClassAt(1) != '(' || use.ClassAt(use.GroupEnd(1)-1) != ')' {
		return int(token.End)
	}
	var arguments []string
	eachArgument(&use, 1, func(first, end int) {
		arguments = append(arguments, use.Source[use.Tokens[first].Start:use.Tokens[end-1].End])
	})
	end := start + int(use.Tokens[use.GroupEnd(1)-1].End)
	if len(arguments) == len(g.parameters) {
		for _, header := range g.headers {
			g.define(x, list, header, arguments, start, end)
		}
	}
	return end
}

// define adds a function whose span is the use of the macro.
func (g generator) define(x *kit.Extractor, list kit.Node, h generatedHeader, arguments []string, start, end int) {
	name := g.expand(x, h.tokens[h.name:h.open], arguments)
	if scan.WordEnd(name, 0) != len(name) {
		return
	}
	signature := g.expand(x, h.tokens, arguments)
	isStatic := strings.HasPrefix(signature, "static ")
	d := kit.Definition{Node: list, Text: name, Kind: facts.Function, Exported: !isStatic, Declaration: h.isDeclaration}
	s := x.Symbol(x.Define(d))
	s.Start, s.End, s.Signature = x.Position(start), x.Position(end), signature
	s.SpanInDoubt = true // The macro may define more than this.
	s.NameLine, s.NameColumn, s.NameEnd = s.Start.Line, s.Start.Column, s.Start.Column
	s.Doc, s.DocStart, s.DocEnd = "", facts.Position{}, facts.Position{}
}

// expand puts arguments in place of parameters, and joins what "##" stands between.
func (g generator) expand(x *kit.Extractor, tokens []scan.Token, arguments []string) string {
	const longestText = 400
	var text strings.Builder
	for i, t := range tokens {
		word := t.In(x.Source)
		if position := slices.Index(g.parameters, word); position >= 0 {
			word = strings.Join(strings.Fields(arguments[position]), " ")
		}
		if t.Class == '#' || text.Len() > longestText {
			continue
		}
		if i > 0 && tokens[i-1].Class != '#' && tokens[i-1].End < t.Start {
			text.WriteByte(' ')
		}
		text.WriteString(word)
	}
	return text.String()
}
