package cpp

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
	"codetree/internal/lang/c"
)

// This file reads the macros that open and close a library's namespace, and notes where a file uses them. Which
// namespace its symbols are in is known only once the macro has been found: see resolve_namespaces.go.

// Names of bindings.
const (
	// opens and closes are in a macro. The value of opens is a built-in type with the namespace's name, if any.
	opens, closes = "(opens)", "(closes)"
	// standsAlone is at the top of a file for each macro on a line of its own, as an item whose number is the line.
	standsAlone = "(alone)"
)

// MacroDefined makes symbols of the namespaces that a macro leaves open.
func (classes) MacroDefined(x *kit.Extractor, n kit.Node, macro int32, body []scan.Token) {
	var names []string
	depth := 0
	for i, t := range body {
		switch t.Class {
		case '{':
			depth++
		case '}':
			depth--
		}
		if t.In(x.Source) != "namespace" {
			continue
		}
		isInline := i > 0 && body[i-1].In(x.Source) == "inline"
		for next := i + 1; !isInline && scan.ClassAt(body, next) == scan.Word; next += 3 {
			names = append(names, body[next].In(x.Source))
			if scan.ClassAt(body, next+1) != ':' {
				break
			}
		}
	}
	switch {
	case depth < 0:
		x.Declare(closes, kit.Variable{Member: true, Parent: macro})
	case depth > 0:
		x.Declare(opens, kit.Variable{Value: x.Builtin(strings.Join(names, ".")), Member: true, Parent: macro})
		defineNamespaces(x, n, macro, names)
	}
}

func defineNamespaces(x *kit.Extractor, n kit.Node, parent int32, names []string) {
	x.Push(-1, false)
	defer x.Leave()
	for _, name := range names {
		x.Frame().Innermost = parent
		end := x.Symbol(parent).End
		d := kit.Definition{Node: n, Text: name, Kind: facts.Namespace, Exported: true, Declaration: true}
		parent = x.Define(d)
		s := x.Symbol(parent)
		s.End, s.Signature, s.SpanInDoubt = end, "namespace "+name, true
		s.Doc, s.DocStart, s.DocEnd = "", facts.Position{}, facts.Position{}
	}
}

// noteLoneMacros records the macros that stand on lines of their own, outside any symbol. Call it last.
func noteLoneMacros(x *kit.Extractor) {
	for i, start := range x.LineStarts {
		line := strings.TrimLeft(x.Source[start:], " \t")
		word := line[:scan.WordEnd(line, 0)]
		if !c.LooksLikeMacro(word) || scan.NextToken(line, len(word), true).Class != 0 {
			continue
		}
		if c.SymbolAround(x, int32(i+1)) < 0 {
			x.Declare(standsAlone, kit.Variable{Value: x.Item(x.Builtin(word), i+1), Member: true, Parent: -1})
		}
	}
}
