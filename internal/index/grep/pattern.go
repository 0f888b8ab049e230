// Package grep finds the lines of a text that match a regular expression.
//
// A search runs three tests, cheapest first. The first two may pass too much, but never miss:
//
//  1. a file's trigram filter must hold the literals that the pattern requires (filter.go);
//  2. a line must hold one of the rarest of those literals (needle.go);
//  3. a lazily built automaton decides (dfa.go).
//
// The syntax is Go's and the meaning is ripgrep's: a pattern sees one line at a time, without
// its LF or CRLF, and \w and \b know the letters of every script.
package grep

import (
	"bytes"
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"codetree/internal/base/textfile"
)

const (
	maxPatternBytes = 4096
	// maxInstructions bounds the work for one byte of text when no cached state helps.
	maxInstructions = 5000
)

var (
	errNewline  = errors.New("a match cannot span lines: search for one line's worth, without the newline")
	errComplex  = errors.New("the pattern is too complex: lower its repeat counts or split it into several searches")
	errEncoding = errors.New("the pattern is not valid UTF-8: search for the part that is")
)

// Options say how a pattern is read.
type Options struct {
	// Literal takes the pattern as plain text.
	Literal bool
	// IgnoreCase applies Unicode simple case folding.
	IgnoreCase bool
	// WholeWord accepts a match only if no word character is next to it.
	WholeWord bool
}

// Pattern is a compiled search. It is safe for concurrent use.
type Pattern struct {
	plan     plan
	needles  []needle // every matching line holds one; empty if looking for them would not pay
	shortest int      // the bytes in a shortest match
	automata sync.Pool
}

// Compile prepares a search. Its errors are meant for the person who wrote the pattern.
func Compile(pattern string, o Options) (*Pattern, error) {
	tree, err := parse(pattern, o)
	if err != nil {
		return nil, err
	}
	if needsNewline(tree) {
		return nil, errNewline
	}
	if expandedSize(tree) > maxInstructions {
		return nil, errComplex
	}
	tree = tree.Simplify()
	compiled, err := syntax.Compile(tree)
	if err != nil {
		return nil, errComplex
	}
	required := analyze(tree).requirement()
	p := &Pattern{plan: planFor(required), needles: needlesFor(required), shortest: shortestMatch(tree)}
	program := newProgram(compiled, o.WholeWord)
	p.automata.New = func() any { return newDFA(program, maxCacheBytes) }
	return p, nil
}

// MayMatch reports whether a text whose BuildFilter gave filter can have a matching line.
func (p *Pattern) MayMatch(filter []byte) bool {
	return len(filter) == 0 || p.plan.admits(filter)
}

// EachLine calls yield for each matching line of a valid UTF-8 text, in order, until it returns false.
// The line is text[start:end], without its line end. matchStart is a character boundary in the
// line's first match: its start, if the pattern's matches all have one length.
func (p *Pattern) EachLine(text []byte, yield func(start, end, matchStart int) bool) {
	automaton := p.automata.Get().(*dfa)
	defer p.automata.Put(automaton)
	finder := finder{needles: p.needles, text: text}

	for from := 0; from < len(text); {
		to := len(text)
		if len(p.needles) > 0 {
			hit := finder.next(from)
			if hit < 0 {
				return
			}
			from, to = lineAround(text, from, hit)
		}
		matchEnd := automaton.firstMatchEnd(text[:to], from)
		if matchEnd >= 0 {
			if len(p.needles) == 0 {
				from, to = lineAround(text, from, matchEnd)
			}
			line := textfile.TrimLineEnd(text[from:to])
			if !yield(from, from+len(line), runeStart(text, max(from, matchEnd-p.shortest))) {
				return
			}
		}
		from = to
	}
}

// lineAround gives the line that holds offset at, with its line end. A line starts at floor.
func lineAround(text []byte, floor, at int) (start, next int) {
	start = floor + bytes.LastIndexByte(text[floor:at], '\n') + 1
	if n := bytes.IndexByte(text[at:], '\n'); n >= 0 {
		return start, at + n + 1
	}
	return start, len(text)
}

func runeStart(text []byte, at int) int {
	for at > 0 && at < len(text) && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

func parse(pattern string, o Options) (*syntax.Regexp, error) {
	if len(pattern) > maxPatternBytes {
		return nil, fmt.Errorf("the pattern has %d bytes and the limit is %d: search for a part of it",
			len(pattern), maxPatternBytes)
	}
	if !utf8.ValidString(pattern) {
		return nil, errEncoding
	}
	flags := syntax.Perl
	if o.IgnoreCase {
		flags |= syntax.FoldCase
	}
	if o.Literal {
		flags |= syntax.Literal
	}
	// The pattern is parsed as written first, so that an error quotes the user's own text.
	tree, err := syntax.Parse(pattern, flags)
	if err == nil && !o.Literal {
		if widened := widenWordClasses(pattern); widened != pattern {
			tree, err = syntax.Parse(widened, flags)
		}
	}
	if err != nil {
		return nil, explain(err)
	}
	return tree, nil
}

func explain(err error) error {
	var problem *syntax.Error
	if !errors.As(err, &problem) {
		return err
	}
	advice := `escape special characters with \, or search for it as plain text`
	switch {
	case problem.Code == syntax.ErrLarge, problem.Code == syntax.ErrNestingDepth:
		return errComplex
	case problem.Code == syntax.ErrInvalidRepeatSize:
		advice = "repeat counts go up to 1000, nested ones multiplied"
	case isUnsupported(problem.Expr):
		advice = "look-around and backreferences are not supported, so match the surrounding text instead"
	}
	quoted := []rune(problem.Expr)
	return fmt.Errorf("bad regex, %s in %#q: %s", problem.Code, string(quoted[:min(len(quoted), 60)]), advice)
}

func isUnsupported(expr string) bool {
	for _, lookAround := range []string{"(?=", "(?!", "(?<=", "(?<!"} {
		if strings.HasPrefix(expr, lookAround) {
			return true
		}
	}
	return len(expr) == 2 && expr[0] == '\\' && '1' <= expr[1] && expr[1] <= '9'
}

// needsNewline reports whether every match would have to hold a newline.
// A pattern that only allows one, such as `a\s+b` or `a(\n|$)`, is fine.
func needsNewline(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral:
		return slices.Contains(re.Rune, '\n')
	case syntax.OpCharClass:
		return len(re.Rune) > 0 && !slices.ContainsFunc(re.Rune, func(r rune) bool { return r != '\n' })
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return slices.ContainsFunc(re.Sub, needsNewline)
	case syntax.OpRepeat:
		return re.Min > 0 && needsNewline(re.Sub[0])
	case syntax.OpAlternate:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !needsNewline(sub) })
	}
	return false
}

// expandedSize estimates the instructions that re compiles to, without spelling out its repeats.
func expandedSize(re *syntax.Regexp) int {
	if re.Op == syntax.OpLiteral {
		return len(re.Rune)
	}
	size := 0
	for _, sub := range re.Sub {
		size += expandedSize(sub)
	}
	if re.Op == syntax.OpRepeat {
		size *= max(re.Min, re.Max, 1)
	}
	return size + 1
}

func shortestMatch(re *syntax.Regexp) int {
	switch re.Op {
	case syntax.OpLiteral:
		return len(string(re.Rune))
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		sum := 0
		for _, sub := range re.Sub {
			sum += shortestMatch(sub)
		}
		return sum
	case syntax.OpAlternate:
		least := shortestMatch(re.Sub[0])
		for _, sub := range re.Sub[1:] {
			least = min(least, shortestMatch(sub))
		}
		return least
	}
	return 0
}
