package c

import (
	"slices"
	"sort"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// visitMacro defines a macro, of which BlankDirectives left only the name, and records what its body uses.
func visitMacro(x *kit.Extractor, n kit.Node) {
	tokens := scan.DirectiveTokens(x.Source, n.Start())
	if len(tokens) < 3 {
		return
	}
	name, body, end := tokens[2], tokens[3:], int(tokens[len(tokens)-1].End)
	headerEnd := end
	var parameters []string
	if scan.ClassAt(body, 0) == '(' && body[0].Start == name.End {
		count := scan.GroupEnd(body, 0)
		for _, t := range body[:count] {
			parameters = append(parameters, t.In(x.Source))
		}
		headerEnd, body = int(body[count-1].End), body[count:]
	} else if strings.Contains(x.Source[name.End:end], "\n") {
		headerEnd = int(name.End)
	}
	// A macro outlives the function that it is written in, so it is no local of it.
	x.Push(-1, false)
	symbol := x.Define(kit.Definition{Node: n, Name: n.Field("name"), Kind: facts.Macro, Exported: true})
	x.Leave()
	if symbol < 0 {
		return
	}
	s := x.Symbol(symbol)
	s.End, s.Signature = x.Position(end), strings.ReplaceAll(x.Signature(n.Start(), headerEnd), " \\ ", " ")
	x.MarkRead(n.Start(), headerEnd)
	directiveUses(x, body, parameters, symbol)
}

// directiveUses records the words of a preprocessor line as references from a symbol.
func directiveUses(x *kit.Extractor, tokens []scan.Token, parameters []string, from int32) {
	if len(tokens) > 0 {
		x.MarkRead(int(tokens[0].Start), int(tokens[len(tokens)-1].End))
	}
	for i, t := range tokens {
		word, before, after := t.In(x.Source), scan.ClassAt(tokens, i-1), scan.ClassAt(tokens, i+1)
		isPasted := before == '#' || after == '#' && scan.ClassAt(tokens, i+2) == '#'
		isName := t.Class == scan.Word && word != "defined" && roleOf(word) == plainWord
		if !isName || isPasted || slices.Contains(parameters, word) {
			continue
		}
		e := x.Global(word)
		beforeThat := scan.ClassAt(tokens, i-2)
		if before == '.' || before == '>' && beforeThat == '-' || before == ':' && beforeThat == ':' {
			e = x.Dot(kit.Unknown, word)
		}
		x.ReferAt(e, int(t.Start), from)
		if after == '(' {
			x.CallAny(e)
		}
	}
}

// conditionUses records the macros that #if lines test. Call it when all symbols are defined.
func conditionUses(x *kit.Extractor) {
	for _, start := range x.LineStarts {
		line := strings.TrimLeft(x.Source[start:], " \t")
		if !strings.HasPrefix(line, "#") {
			continue
		}
		name, rest := scan.DirectiveName(line)
		x.MarkRead(start, len(x.Source)-len(rest))
		comment := x.FirstCommentFrom(start) - 1
		inComment := comment >= 0 && x.Comments[comment].End() > start
		if (strings.HasPrefix(name, "if") || strings.HasPrefix(name, "elif")) && !inComment {
			condition := scan.DirectiveTokens(x.Source, len(x.Source)-len(rest))
			directiveUses(x, condition, nil, symbolAround(x, x.Line(start)))
		}
	}
}

func symbolAround(x *kit.Extractor, line int32) int32 {
	symbols := x.Outline.Symbols
	i := int32(sort.Search(len(symbols), func(i int) bool { return symbols[i].Start.Line > line })) - 1
	for i >= 0 && symbols[i].End.Line < line {
		i = symbols[i].Parent
	}
	return i
}
