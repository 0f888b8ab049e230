package lang

import (
	"slices"
	"sort"
	"strings"

	"codetree/internal/code/facts"
)

// directiveName gives "ifdef" and " X" for "# ifdef X".
func directiveName(line string) (name, rest string) {
	line = strings.TrimLeft(line, "# \t")
	end := wordEnd(line, 0)
	return line[:end], line[end:]
}

// maxConditionals is the nesting past which branches are not examined, since each level reads all below it.
const maxConditionals = 64

// conditional is an #if whose #endif has not been reached.
type conditional struct {
	// offset and first are where the current branch starts, in the text and among the kept tokens.
	offset, first int
	// dead is set in "#if 0", and settled once a branch was kept that no other can stand beside.
	dead, settled bool
}

// blankDirectives removes conditional lines, which grammars accept only between statements, and the
// bodies of macros. All branches stay unless they are alternatives for part of one construct, as
// when each opens a brace; then only the first does. It keeps the tokens that remain.
func (t *tokenText) blankDirectives() {
	text, source, kept := t.text, t.source, t.tokens[:0]
	var open []conditional
	for _, token := range t.tokens {
		if token.class != cDirective {
			kept = append(kept, token)
			continue
		}
		name, rest := directiveName(token.in(source))
		next := conditional{offset: int(token.end), dead: strings.TrimSpace(rest) == "0" || strings.TrimSpace(rest) == "false"}
		switch name {
		case "include", "import":
			continue
		case "define":
			keywordEnd := int(token.end) - len(rest)
			if macro := nextCToken(source, keywordEnd, true); macro.class != 0 && int(macro.end) < len(text) {
				blankOut(text[macro.end:token.end])
				// After a trailing space, the grammar would take the next line for the body.
				if end := macro.end; text[end] <= ' ' {
					text[end] = '\n'
				}
				continue
			}
		case "if", "ifdef", "ifndef":
			next.first = len(kept)
			open = append(open, next)
		case "else", "elif", "elifdef", "elifndef", "endif":
			if len(open) == 0 || len(open) > maxConditionals {
				open = open[:max(0, len(open)-1)]
				break
			}
			c := &open[len(open)-1]
			if c.dead || c.settled {
				blankOut(text[c.offset:token.start])
				kept = kept[:c.first]
			}
			if name == "endif" {
				open = open[:len(open)-1]
				break
			}
			next.first, next.settled = len(kept), c.settled || !standsAlone(kept[c.first:], source)
			*c = next
		}
		blankOut(text[token.start:token.end])
	}
	t.tokens = matchBrackets(kept)
}

// standsAlone reports whether another branch can follow this one without a syntax error.
func standsAlone(branch []cToken, source string) bool {
	if len(branch) == 0 {
		return true
	}
	depth := 0
	for _, t := range branch {
		switch t.class {
		case '{', '(':
			depth++
		case '}', ')':
			depth--
		}
	}
	last := branch[len(branch)-1]
	// A branch that starts with a body, or with the lack of one, ends what came before the #if.
	return depth == 0 && strings.IndexByte(";=", branch[0].class) < 0 && (branch[0].class != '{' || last.class != '}') && (strings.IndexByte(";},]", last.class) >= 0 || last.in(source) == "end")
}

// cMacro defines a macro, of which blankDirectives left only the name, and records what its body uses.
func cMacro(x *extractor, n node) {
	tokens := directiveTokens(x.source, n.Start())
	if len(tokens) < 3 {
		return
	}
	name, body, end := tokens[2], tokens[3:], int(tokens[len(tokens)-1].end)
	headerEnd := end
	var parameters []string
	if classAt(body, 0) == '(' && body[0].start == name.end {
		count := groupEnd(body, 0)
		for _, t := range body[:count] {
			parameters = append(parameters, t.in(x.source))
		}
		headerEnd, body = int(body[count-1].end), body[count:]
	} else if strings.Contains(x.source[name.end:end], "\n") {
		headerEnd = int(name.end)
	}
	// A macro outlives the function that it is written in, so it is no local of it.
	x.push(-1, false)
	symbol := x.define(definition{node: n, name: n.Field("name"), kind: facts.Macro, exported: true})
	x.leave()
	if symbol < 0 {
		return
	}
	s := &x.outline.Symbols[symbol]
	s.End, s.Signature = x.position(end), strings.ReplaceAll(x.signature(n.Start(), headerEnd), " \\ ", " ")
	x.markRead(n.Start(), headerEnd)
	directiveUses(x, body, parameters, symbol)
}

// directiveUses records the words of a preprocessor line as references from a symbol.
func directiveUses(x *extractor, tokens []cToken, parameters []string, from int32) {
	if len(tokens) > 0 {
		x.markRead(int(tokens[0].start), int(tokens[len(tokens)-1].end))
	}
	for i, t := range tokens {
		word, before, after := t.in(x.source), classAt(tokens, i-1), classAt(tokens, i+1)
		if t.class != cWord || before == '#' || after == '#' && classAt(tokens, i+2) == '#' || word == "defined" ||
			cWordRole(word) != cPlainWord || slices.Contains(parameters, word) {
			continue
		}
		e := x.global(word)
		if before == '.' || before == '>' && classAt(tokens, i-2) == '-' || before == ':' && classAt(tokens, i-2) == ':' {
			e = x.dot(unknown, word)
		}
		x.referAt(e, int(t.start), from)
		if after == '(' {
			x.callAny(e)
		}
	}
}

// conditionUses records the macros that #if lines test. Call it when all symbols are defined.
func conditionUses(x *extractor) {
	for _, start := range x.lineStarts {
		line := strings.TrimLeft(x.source[start:], " \t")
		if !strings.HasPrefix(line, "#") {
			continue
		}
		name, rest := directiveName(line)
		x.markRead(start, len(x.source)-len(rest))
		comment := x.firstCommentFrom(start) - 1
		if (strings.HasPrefix(name, "if") || strings.HasPrefix(name, "elif")) && (comment < 0 || x.comments[comment].End() <= start) {
			directiveUses(x, directiveTokens(x.source, len(x.source)-len(rest)), nil, symbolAround(x, x.line(start)))
		}
	}
}

func symbolAround(x *extractor, line int32) int32 {
	symbols := x.outline.Symbols
	i := int32(sort.Search(len(symbols), func(i int) bool { return symbols[i].Start.Line > line })) - 1
	for i >= 0 && symbols[i].End.Line < line {
		i = symbols[i].Parent
	}
	return i
}
