package scan

import "strings"

// DirectiveName gives "ifdef" and " X" for "# ifdef X".
func DirectiveName(line string) (name, rest string) {
	line = strings.TrimLeft(line, "# \t")
	end := WordEnd(line, 0)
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

// BlankDirectives removes conditional lines, which grammars accept only between statements, and the
// bodies of macros. All branches stay unless they are alternatives for part of one construct, as
// when each opens a brace; then only the first does. It keeps the tokens that remain.
func (t *Text) BlankDirectives() {
	text, source, kept := t.Bytes, t.Source, t.Tokens[:0]
	var open []conditional
	for _, token := range t.Tokens {
		if token.Class != Directive {
			kept = append(kept, token)
			continue
		}
		name, rest := DirectiveName(token.In(source))
		condition := strings.TrimSpace(rest)
		next := conditional{offset: int(token.End), dead: condition == "0" || condition == "false"}
		switch name {
		case "include", "import":
			continue
		case "define":
			keywordEnd := int(token.End) - len(rest)
			if macro := NextToken(source, keywordEnd, true); macro.Class != 0 && int(macro.End) < len(text) {
				BlankOut(text[macro.End:token.End])
				// After a trailing space, the grammar would take the next line for the body.
				if end := macro.End; text[end] <= ' ' {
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
				BlankOut(text[c.offset:token.Start])
				kept = kept[:c.first]
			}
			if name == "endif" {
				open = open[:len(open)-1]
				break
			}
			next.first, next.settled = len(kept), c.settled || !standsAlone(kept[c.first:], source)
			*c = next
		}
		BlankOut(text[token.Start:token.End])
	}
	t.Tokens = matchBrackets(kept)
}

// standsAlone reports whether another branch can follow this one without a syntax error.
func standsAlone(branch []Token, source string) bool {
	if len(branch) == 0 {
		return true
	}
	depth := 0
	for _, t := range branch {
		switch t.Class {
		case '{', '(':
			depth++
		case '}', ')':
			depth--
		}
	}
	last := branch[len(branch)-1]
	// A branch that starts with a body, or with the lack of one, ends what came before the #if.
	endsEarlierCode := branch[0].Class == ';' || branch[0].Class == '=' || branch[0].Class == '{' && last.Class == '}'
	isFinished := strings.IndexByte(";},]", last.Class) >= 0 || last.In(source) == "end"
	return depth == 0 && !endsEarlierCode && isFinished
}
