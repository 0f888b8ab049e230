package relevance

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"

	"codetree/cas"
	"codetree/gitindex"
	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/lang/table"
)

// digest is what ranking needs of a file whatever the question is. It is kept in memory between questions.
type digest struct {
	tokens
	// owners has the index of each line's innermost symbol, or -1.
	owners []int32
	kinds  []lineKind
	// shapes has the lines outside symbols, and then each symbol.
	shapes []shape
	// descriptions has lists of terms, to which the shapes refer.
	descriptions lists[uint32]
	isGenerated  bool
}

type lineKind uint8

const (
	plainLine lineKind = iota
	commentLine
	// branchLine is one at which code decides something.
	branchLine
)

// shape is the measures of one symbol.
type shape struct {
	// first and last are lines. They take in the doc comment.
	first, last int32
	// length is in terms. grammar counts words such as "the" outside comments.
	length, codeLines, branches, grammar int32
	// name is the hash of the identifier. The other two ignore case and underscores.
	name, foldedName, foldedOwner uint32
	// These number the digest's descriptions. That of the name starts with its parts, of which there are nameParts.
	nameTerms, ownerTerms, summaryTerms, nameParts int32
}

func (p *Project) digestOf(f *gitindex.File, outline *facts.Outline) (*digest, error) {
	return cas.Cached(p.Store, f.Hash, "digest "+p.Snapshot.Dialect(f.Path).Recipe(), func() (*digest, int, error) {
		text, err := p.Snapshot.TextOnce(f)
		if err != nil {
			return nil, 0, err
		}
		d := &digest{tokens: tokensOf(text.Bytes), shapes: make([]shape, len(outline.Symbols)+1)}
		d.isGenerated = saysGenerated(text.Bytes)
		lines := d.lines.count()
		d.owners, d.kinds = slices.Repeat([]int32{-1}, lines), make([]lineKind, lines)
		line, comments := 1, commentFinder{}
		for source := range bytes.Lines(text.Bytes) {
			if comments.isComment(source) {
				d.kinds[line] = commentLine
			}
			line++
		}
		d.placeSymbols(outline)
		d.describeSymbols(outline)
		d.count(outline)
		const lineBytes = 5
		shapeBytes := int(unsafe.Sizeof(shape{}))
		return d, d.tokenBytes() + d.descriptions.size() + lineBytes*lines + shapeBytes*len(d.shapes), nil
	})
}

// placeSymbols says which symbol each line belongs to. A doc comment goes with its symbol.
func (d *digest) placeSymbols(outline *facts.Outline) {
	lastLine := int32(len(d.owners) - 1)
	d.shapes[0].first, d.shapes[0].last = 1, lastLine
	for i := range outline.Symbols {
		symbol, s := &outline.Symbols[i], &d.shapes[i+1]
		s.first, s.last = max(1, symbol.Start.Line), min(symbol.End.Line, lastLine)
		if symbol.Minor {
			continue
		}
		if symbol.DocStart.Line > 0 {
			s.first = min(s.first, symbol.DocStart.Line)
		}
		for line := s.first; line <= s.last; line++ {
			d.owners[line] = int32(i)
		}
	}
}

func (d *digest) describeSymbols(outline *facts.Outline) {
	all := &d.descriptions
	// The first is the empty one, which a shape has until it is described.
	all.end()
	describe := func(text string) (number, parts int32) {
		if text == "" {
			return 0, 0
		}
		var count int
		all.items, count = appendTerms(all.items, text)
		all.end()
		return int32(all.count() - 1), int32(count)
	}
	// Members follow each other, and share what is said of their owners.
	lastOwners, member := "", shape{}
	for i := range outline.Symbols {
		symbol, s := &outline.Symbols[i], &d.shapes[i+1]
		if symbol.Minor {
			continue
		}
		name := strings.TrimFunc(symbol.Name, func(r rune) bool { return r < utf8.RuneSelf && !inName[r] })
		s.name, s.foldedName = words.Hash(name), foldedHash([]byte(name))
		s.nameTerms, s.nameParts = describe(symbol.Name)
		s.summaryTerms, _ = describe(symbol.Doc[:min(len(symbol.Doc), summaryBytes)])
		owners, ok := strings.CutSuffix(symbol.Qualified, facts.Separator+symbol.Name)
		if !ok {
			continue
		}
		if owners != lastOwners {
			lastOwners = owners
			member.ownerTerms, _ = describe(owners)
			member.foldedOwner = foldedHash([]byte(owners[strings.LastIndexAny(owners, ":.")+1:]))
		}
		s.ownerTerms, s.foldedOwner = member.ownerTerms, member.foldedOwner
	}
	*all = all.clone()
}

func foldedHash(name []byte) uint32 {
	var folded [64]byte
	return words.Hash(words.AppendFold(folded[:0], name))
}

// appendTerms adds the hashes of a text's terms. Those of whole identifiers of several parts come after the parts.
func appendTerms(hashes []uint32, text string) (_ []uint32, parts int) {
	start := len(hashes)
	words.Each([]byte(text), func(term []byte, whole bool) {
		hashes = append(hashes, words.Hash(term))
		if last := len(hashes) - 1; !whole {
			hashes[start+parts], hashes[last] = hashes[last], hashes[start+parts]
			parts++
		}
	})
	return hashes, parts
}

// code gives a line's tokens, unless it is a comment.
func (d *digest) code(line int) []token {
	if d.kinds[line] == commentLine {
		return nil
	}
	return d.lines.at(line)
}

// count measures each symbol. A function takes in the functions inside it.
func (d *digest) count(outline *facts.Outline) {
	isBranch, isGrammar := d.marks(branchWords()), d.marks(grammarWords())
	for line := 1; line < len(d.owners); line++ {
		s, code := &d.shapes[d.owners[line]+1], d.code(line)
		for _, t := range d.lines.at(line) {
			s.length += int32(len(d.terms.at(int(t))))
		}
		for _, t := range code {
			if isGrammar[t] {
				s.grammar++
			}
		}
		if len(code) > 0 {
			s.codeLines++
		}
		if len(code) > 0 && isBranch[code[0]] {
			s.branches++
			d.kinds[line] = branchLine
		}
	}
	for i := range slices.Backward(outline.Symbols) {
		if parent := functionAround(outline, i); parent >= 0 {
			outer, inner := &d.shapes[parent+1], &d.shapes[i+1]
			outer.length += inner.length
			outer.codeLines += inner.codeLines
			outer.branches += inner.branches
			outer.grammar += inner.grammar
		}
	}
}

// functionAround gives the index of a symbol's parent if that is a function, or else -1.
func functionAround(outline *facts.Outline, index int) int {
	if parent := majorParent(outline, index); parent >= 0 && outline.Symbols[parent].Kind.IsCallable() {
		return parent
	}
	return -1
}

var (
	// branchWords start a line at which code decides something.
	branchWords = sync.OnceValue(func() *hashSet {
		return setOf(append(strings.Fields("if else for while switch case try catch"), table.Habits.BranchWords...))
	})
	// grammarWords are common in sentences, and rare in code.
	grammarWords = sync.OnceValue(func() *hashSet {
		return setOf(strings.Fields("the an of to that be are will can which when should with it by or"))
	})
)
