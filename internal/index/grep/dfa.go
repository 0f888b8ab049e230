package grep

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"regexp/syntax"
	"unicode/utf8"
)

// maxCacheBytes bounds one DFA. When it is reached, the states are forgotten and built again.
const maxCacheBytes = 2 << 20

// A state is the offset of its row in the transition table, or one of the negative outcomes.
type state int32

const (
	lineStart state = 0
	unknown   state = -1 // the transition has not been worked out
	matched   state = -2 // a match ended before this character
	hopeless  state = -3 // nothing in the rest of the line can match
)

// A dfa runs a program with one table look-up a byte, building each state when it is first reached.
// It serves one goroutine at a time.
type dfa struct {
	*program
	table []state
	// slowEdges holds the transitions on characters of slowColumn.
	slowEdges map[slowEdge]state
	// A state's key is what precedes it (one byte), then the instructions
	// at which its threads wait, in rising order (four bytes each).
	keys       []string
	states     map[string]state
	cacheBytes int
	cacheLimit int

	// Scratch space for step.
	visited, waiting []uint64 // sets of instructions
	stack            []uint32
	key              []byte
}

type slowEdge struct {
	from state
	char rune
}

func newDFA(p *program, cacheLimit int) *dfa {
	words := len(p.Inst)/64 + 1
	d := &dfa{
		program: p, cacheLimit: cacheLimit,
		slowEdges: map[slowEdge]state{}, states: map[string]state{},
		visited: make([]uint64, words), waiting: make([]uint64, words),
	}
	d.forget()
	return d
}

// firstMatchEnd gives the offset at which the earliest match in text[from:] ends, or -1.
// A line starts at from, and text ends with a whole line.
func (d *dfa) firstMatchEnd(text []byte, from int) int {
	current, at := lineStart, from
	for {
		current, at = runCached(d.table, &d.columnOf, current, text, at)
		if at == len(text) && text[at-1] == '\n' {
			return -1
		}
		char, width := charAt(text, at)
		current = d.transition(current, char)
		switch current {
		case matched:
			return at
		case hopeless:
			current, width = lineStart, bytes.IndexByte(text[at:], '\n')+1
			if width == 0 {
				return -1
			}
		}
		at += width
		if char == lineEnd && at == len(text) {
			return -1
		}
	}
}

// runCached is the hot loop. It stops before the first byte that does not lead to a cached state.
func runCached(table []state, columnOf *[256]uint8, current state, text []byte, at int) (state, int) {
	row := uint(current)
	for ; at < len(text); at++ {
		next := table[row+uint(columnOf[text[at]])]
		if next < 0 {
			break
		}
		row = uint(uint32(next))
	}
	return state(row), at
}

func charAt(text []byte, at int) (char rune, width int) {
	switch rest := text[at:]; {
	case len(rest) == 0:
		return lineEnd, 0
	case rest[0] == '\n', len(rest) == 1 && rest[0] == '\r':
		return lineEnd, 1
	case rest[0] == '\r' && rest[1] == '\n':
		return lineEnd, 2
	default:
		return utf8.DecodeRune(rest)
	}
}

// transition gives the state after char. Other states may be forgotten on the way.
func (d *dfa) transition(from state, char rune) state {
	column := state(slowColumn)
	if char == lineEnd {
		column = lineEndColumn
	} else if char < utf8.RuneSelf {
		column = state(d.columnOf[char])
	}
	if column == slowColumn {
		if to, ok := d.slowEdges[slowEdge{from, char}]; ok {
			return to
		}
	} else if to := d.table[from+column]; to != unknown {
		return to
	}

	key := d.keys[int(from)/d.columns]
	if d.cacheBytes > d.cacheLimit {
		d.forget()
		from = d.intern([]byte(key))
	}
	to := d.step(key, char)
	if column == slowColumn {
		d.slowEdges[slowEdge{from, char}] = to
		d.cacheBytes += 32
	} else {
		d.table[from+column] = to
	}
	return to
}

// step moves the threads of a state, and a new one, over char.
func (d *dfa) step(key string, char rune) state {
	preceding := key[0]
	charIsWord := d.needsWords && isWord(char)
	d.stack = d.stack[:0]
	for rest := key[1:]; rest != ""; rest = rest[4:] {
		d.stack = append(d.stack, binary.LittleEndian.Uint32([]byte(rest[:4])))
	}
	if !d.wholeWord || preceding != afterWord {
		d.stack = append(d.stack, uint32(d.Start))
	}
	if d.advance(assertionsAt(preceding, char, charIsWord), char) && (!d.wholeWord || !charIsWord) {
		return matched
	}
	if char == lineEnd {
		return lineStart
	}

	d.key = append(d.key[:0], afterOther)
	if charIsWord {
		d.key[0] = afterWord
	}
	for i, word := range d.waiting {
		for ; word != 0; word &= word - 1 {
			d.key = binary.LittleEndian.AppendUint32(d.key, uint32(64*i+bits.TrailingZeros64(word)))
		}
	}
	if d.anchored && len(d.key) == 1 {
		return hopeless
	}
	return d.intern(d.key)
}

// advance runs the threads on the stack until each has taken char or died, and leaves the
// survivors in waiting. It reports whether one reached the end of the pattern before char.
func (d *dfa) advance(holds syntax.EmptyOp, char rune) (reachedEnd bool) {
	clear(d.visited)
	clear(d.waiting)
	for len(d.stack) > 0 {
		pc := d.stack[len(d.stack)-1]
		d.stack = d.stack[:len(d.stack)-1]
		if d.visited[pc/64]&(1<<(pc%64)) != 0 {
			continue
		}
		d.visited[pc/64] |= 1 << (pc % 64)
		switch inst := &d.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			reachedEnd = true
		case syntax.InstAlt, syntax.InstAltMatch:
			d.stack = append(d.stack, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			d.stack = append(d.stack, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^holds == 0 {
				d.stack = append(d.stack, inst.Out)
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			if inst.MatchRune(char) {
				d.waiting[inst.Out/64] |= 1 << (inst.Out % 64)
			}
		}
	}
	return reachedEnd
}

func (d *dfa) intern(key []byte) state {
	if known, ok := d.states[string(key)]; ok {
		return known
	}
	added, kept := state(len(d.table)), string(key)
	for range d.columns {
		d.table = append(d.table, unknown)
	}
	d.keys = append(d.keys, kept)
	d.states[kept] = added
	const bookkeepingBytes = 64
	d.cacheBytes += 4*d.columns + len(key) + bookkeepingBytes
	return added
}

// forget drops every state but lineStart.
func (d *dfa) forget() {
	d.table, d.keys, d.cacheBytes = d.table[:0], d.keys[:0], 0
	clear(d.states)
	clear(d.slowEdges)
	d.intern([]byte{atLineStart})
}
