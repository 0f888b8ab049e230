package grep

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

const (
	// maxExact bounds the strings that a part of a pattern is spelled out as.
	maxExact = 16
	// maxClassRunes bounds the character classes that are spelled out.
	maxClassRunes = 6
)

// The only characters outside ASCII that fold to an ASCII letter.
const (
	kelvinSign = "\u212a"
	longS      = "\u017f"
)

// A literal is text that a line holds.
type literal struct {
	text string
	// anyCase lets ASCII letters have either case, and k and s be kelvinSign and longS.
	// Other letters are spelled out, a literal for each case.
	anyCase bool
}

// A requirement is a condition that every matching line meets. The zero value always holds.
type requirement struct {
	literal literal       // a leaf, if its text is not empty
	anyOf   bool          // one part must hold, rather than all
	parts   []requirement // of an inner node
}

func (r requirement) isTrivial() bool { return r.literal.text == "" && len(r.parts) == 0 }

func allOf(parts []requirement) requirement {
	parts = slices.DeleteFunc(parts, requirement.isTrivial)
	if len(parts) == 1 {
		return parts[0]
	}
	return requirement{parts: parts}
}

func anyOf(parts []requirement) requirement {
	if slices.ContainsFunc(parts, requirement.isTrivial) {
		return requirement{}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return requirement{anyOf: true, parts: parts}
}

// A shape is what is known of the matches of a part of a pattern:
// all of them if they are few, and otherwise a requirement.
type shape struct {
	exact    []literal
	required requirement
}

func emptyShape() shape { return shape{exact: []literal{{}}} }

func (s shape) requirement() requirement {
	if s.exact == nil {
		return s.required
	}
	parts := make([]requirement, len(s.exact))
	for i, l := range s.exact {
		parts[i].literal = l
	}
	return anyOf(parts)
}

// analyze takes a simplified expression, which has no counted repeats.
func analyze(re *syntax.Regexp) shape {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText,
		syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return emptyShape()
	case syntax.OpLiteral:
		return literalShape(re.Rune, re.Flags&syntax.FoldCase != 0)
	case syntax.OpCharClass:
		return classShape(re.Rune)
	case syntax.OpCapture:
		return analyze(re.Sub[0])
	case syntax.OpPlus:
		return shape{required: analyze(re.Sub[0]).requirement()}
	case syntax.OpQuest:
		return alternate([]shape{emptyShape(), analyze(re.Sub[0])})
	case syntax.OpConcat, syntax.OpAlternate:
		shapes := make([]shape, len(re.Sub))
		for i, sub := range re.Sub {
			shapes[i] = analyze(sub)
		}
		if re.Op == syntax.OpConcat {
			return concatenate(shapes)
		}
		return alternate(shapes)
	}
	return shape{}
}

func literalShape(runes []rune, foldCase bool) shape {
	if !foldCase {
		return shape{exact: []literal{{text: string(runes)}}}
	}
	shapes := make([]shape, len(runes))
	for i, r := range runes {
		cases := []rune{r}
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			cases = append(cases, other)
		}
		if first := slices.Min(cases); first < utf8.RuneSelf {
			shapes[i].exact = []literal{{text: string(unicode.ToLower(first)), anyCase: true}}
			continue
		}
		for _, c := range cases {
			shapes[i].exact = append(shapes[i].exact, literal{text: string(c)})
		}
	}
	return concatenate(shapes)
}

func classShape(ranges []rune) shape {
	var exact []literal
	for i := 0; i < len(ranges); i += 2 {
		for r := ranges[i]; r <= ranges[i+1]; r++ {
			if len(exact) == maxClassRunes {
				return shape{}
			}
			exact = append(exact, literal{text: string(r)})
		}
	}
	return shape{exact: exact}
}

// concatenate multiplies out runs of exact shapes, and requires one string of each run.
func concatenate(shapes []shape) shape {
	var required []requirement
	run := emptyShape()
	for _, s := range shapes {
		switch {
		case s.exact == nil:
			required = append(required, run.requirement(), s.required)
			run = emptyShape()
		case len(run.exact)*len(s.exact) > maxExact:
			required = append(required, run.requirement())
			run = s
		default:
			run = shape{exact: product(run.exact, s.exact)}
		}
	}
	if required == nil {
		return run
	}
	return shape{required: allOf(append(required, run.requirement()))}
}

func product(heads, tails []literal) []literal {
	joined := make([]literal, 0, len(heads)*len(tails))
	for _, head := range heads {
		for _, tail := range tails {
			joined = append(joined, literal{head.text + tail.text, head.anyCase || tail.anyCase})
		}
	}
	return joined
}

func alternate(shapes []shape) shape {
	var exact []literal
	parts := make([]requirement, len(shapes))
	allExact := true
	for i, s := range shapes {
		exact = append(exact, s.exact...)
		allExact = allExact && s.exact != nil
		parts[i] = s.requirement()
	}
	if allExact && len(exact) <= maxExact {
		return shape{exact: exact}
	}
	return shape{required: anyOf(parts)}
}
