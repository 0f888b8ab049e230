package grep

import (
	"regexp/syntax"
	"unicode/utf8"
)

// Columns of the transition table with a fixed meaning. Classes of ASCII bytes follow them.
const (
	lineEndColumn = iota
	// slowColumn is never filled in. It stands for the bytes that need a closer look:
	// CR, which may be part of a line end, and those of a multi-byte character.
	slowColumn
	firstClassColumn
)

// lineEnd stands in for a character where a line ends.
const lineEnd rune = -1

// A program is the nondeterministic automaton that a pattern's DFAs share. It is immutable.
type program struct {
	*syntax.Prog
	wholeWord  bool
	needsWords bool // whether states must remember that the last character was part of a word
	anchored   bool // whether a match can start only where a line does
	// columnOf puts bytes that no instruction tells apart in one column.
	columnOf [256]uint8
	columns  int
}

func newProgram(compiled *syntax.Prog, wholeWord bool) *program {
	p := &program{Prog: compiled, wholeWord: wholeWord, needsWords: wholeWord}
	p.anchored = compiled.StartCond()&(syntax.EmptyBeginLine|syntax.EmptyBeginText) != 0

	var classes byteClasses
	for i := range p.Inst {
		inst := &p.Inst[i]
		switch inst.Op {
		case syntax.InstRune, syntax.InstRune1:
			classes.split(inst.MatchRune)
		case syntax.InstEmptyWidth:
			const wordOps = syntax.EmptyWordBoundary | syntax.EmptyNoWordBoundary
			p.needsWords = p.needsWords || syntax.EmptyOp(inst.Arg)&wordOps != 0
		}
	}
	if p.needsWords {
		classes.split(isWord)
	}
	for b := range p.columnOf {
		switch {
		case b == '\n':
			p.columnOf[b] = lineEndColumn
		case b == '\r' || b >= utf8.RuneSelf:
			p.columnOf[b] = slowColumn
		default:
			p.columnOf[b] = firstClassColumn + classes[b]
		}
		p.columns = max(p.columns, int(p.columnOf[b])+1)
	}
	return p
}

// byteClasses numbers the classes of a partition of ASCII.
type byteClasses [utf8.RuneSelf]uint8

// split divides each class into the bytes that are in a set and those that are not.
func (c *byteClasses) split(inSet func(rune) bool) {
	var renumbered [2 * utf8.RuneSelf]uint8 // one more than the new class; 0 until it has one
	count := uint8(0)
	for b, class := range c {
		half := 2 * class
		if inSet(rune(b)) {
			half++
		}
		if renumbered[half] == 0 {
			count++
			renumbered[half] = count
		}
		c[b] = renumbered[half] - 1
	}
}

// What precedes a place in a line, as far as assertions care.
const (
	afterOther byte = iota
	afterWord
	atLineStart
)

// assertionsAt gives the empty-width assertions that hold between what precedes and the next character.
func assertionsAt(preceding byte, next rune, nextIsWord bool) syntax.EmptyOp {
	holds := syntax.EmptyNoWordBoundary
	if (preceding == afterWord) != nextIsWord {
		holds = syntax.EmptyWordBoundary
	}
	if preceding == atLineStart {
		holds |= syntax.EmptyBeginLine | syntax.EmptyBeginText
	}
	if next == lineEnd {
		holds |= syntax.EmptyEndLine | syntax.EmptyEndText
	}
	return holds
}
