package c

import (
	"path"
	"slices"
	"sort"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// visitInclude notes a file whose name may not show that it is code. A standard header has no extension either.
func visitInclude(x *kit.Extractor, n kit.Node) {
	file := n.Field("path")
	x.Imports(kit.Unquote(file), n)
	extension := path.Ext(kit.Unquote(file))
	isStandard := extension == "" && file.Kind() != "string_literal"
	if !isStandard && !slices.Contains([]string{".h", ".hh", ".hpp", ".c", ".cc", ".cpp"}, extension) {
		x.Refer(x.Global(facts.IncludesText), file)
	}
}

// macroText is the line that defines a macro. The parameters have their brackets and commas among them.
type macroText struct {
	name           string
	parameters     []string
	body           []scan.Token
	headerEnd, end int
}

// readMacro reads the source, since BlankDirectives left the grammar only a macro's name.
func readMacro(x *kit.Extractor, n kit.Node) (m macroText, ok bool) {
	tokens := scan.DirectiveTokens(x.Source, n.Start())
	if len(tokens) < 3 {
		return m, false
	}
	name, end := tokens[2], int(tokens[len(tokens)-1].End)
	m = macroText{name: name.In(x.Source), body: tokens[3:], headerEnd: end, end: end}
	if scan.ClassAt(m.body, 0) == '(' && m.body[0].Start == name.End {
		count := scan.GroupEnd(m.body, 0)
		for _, t := range m.body[:count] {
			m.parameters = append(m.parameters, t.In(x.Source))
		}
		m.headerEnd, m.body = int(m.body[count-1].End), m.body[count:]
	} else if strings.Contains(x.Source[name.End:end], "\n") {
		m.headerEnd = int(name.End)
	}
	return m, true
}

// macro defines a macro, and records what its body uses.
func (v Visitor) macro(x *kit.Extractor, n kit.Node) {
	m, ok := readMacro(x, n)
	if !ok {
		return
	}
	parameters, body := m.parameters, m.body
	// A macro outlives the function that it is written in, so it is no local of it.
	x.Push(-1, false)
	symbol := x.Define(kit.Definition{Node: n, Name: n.Field("name"), Kind: facts.Macro, Exported: true})
	x.Leave()
	if symbol < 0 {
		return
	}
	s := x.Symbol(symbol)
	s.End, s.Signature = x.Position(m.end), strings.ReplaceAll(x.Signature(n.Start(), m.headerEnd), " \\ ", " ")
	x.MarkRead(n.Start(), m.headerEnd)
	if len(parameters) == 0 && len(body) > 0 && body[0].In(x.Source) != s.Name {
		x.SetValue(symbol, constantValue(x, body))
	}
	if len(parameters) > 0 {
		x.SetValue(symbol, macroValue(x, parameters, body))
		readBlockHeader(x, n, symbol, parameters, body)
	} else {
		if v.Classes != nil {
			v.Classes.MacroDefined(x, n, symbol, body)
		}
		body = defineFields(x, n, symbol, body)
	}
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
		if !isName(x, t) || isPasted || slices.Contains(parameters, word) {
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

func isName(x *kit.Extractor, t scan.Token) bool {
	return t.Class == scan.Word && t.In(x.Source) != "defined" && roleOf(t.In(x.Source)) == plainWord
}

// undefinedPrefix starts the name of a binding that a file has for each macro that it takes back with #undef.
const undefinedPrefix = "#undef "

// conditionUses records the macros that #if lines test. Call it when all symbols are defined.
// A macro that is defined under a condition, other than an include guard, no longer counts as a renaming.
func conditionUses(x *kit.Extractor) {
	var conditions []string
	outermost := 0
	for _, start := range x.LineStarts {
		line := strings.TrimLeft(x.Source[start:], " \t")
		if !strings.HasPrefix(line, "#") {
			continue
		}
		name, rest := scan.DirectiveName(line)
		x.MarkRead(start, len(x.Source)-len(rest))
		comment := x.FirstCommentFrom(start) - 1
		inComment := comment >= 0 && x.Comments[comment].End() > start
		if inComment {
			continue
		}
		around := SymbolAround(x, x.Line(start))
		if strings.HasPrefix(name, "if") || strings.HasPrefix(name, "elif") {
			directiveUses(x, scan.DirectiveTokens(x.Source, len(x.Source)-len(rest)), nil, around)
		}
		switch {
		case strings.HasPrefix(name, "if"):
			conditions = append(conditions, name)
			if len(conditions) == 1 {
				outermost++
			}
		case name == "undef":
			rest = strings.TrimSpace(rest[:scan.IndexFrom(rest, 0, "\n")])
			x.Declare(undefinedPrefix+rest[:scan.WordEnd(rest, 0)], kit.Variable{Member: true, Parent: -1})
		case name == "endif":
			conditions = conditions[:max(0, len(conditions)-1)]
		case name == "define" && around >= 0 && x.Symbol(around).Kind == facts.Macro:
			isGuarded := len(conditions) == 1 && outermost == 1 && conditions[0] == "ifndef"
			if len(conditions) > 0 && !isGuarded && x.Op(kit.Expr(x.Symbol(around).Value)) == facts.OpName {
				x.SetValue(around, kit.Unknown)
			}
		}
	}
}

// SymbolAround gives the innermost symbol that holds a line, or -1.
func SymbolAround(x *kit.Extractor, line int32) int32 {
	symbols := x.Outline.Symbols
	i := int32(sort.Search(len(symbols), func(i int) bool { return symbols[i].Start.Line > line })) - 1
	for i >= 0 && symbols[i].End.Line < line {
		i = symbols[i].Parent
	}
	return i
}
