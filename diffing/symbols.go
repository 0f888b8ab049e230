package diffing

import (
	"cmp"
	"slices"
	"sort"

	"codetree/internal/base/align"
	"codetree/internal/code/facts"
)

// Change is what happened to a symbol.
type Change string

// A symbol has moved if it is in another file, or in another order among its neighbours. One that
// also changed is reported twice. Body is not reported with Signature.
const (
	Added     Change = "added"
	Removed   Change = "removed"
	Moved     Change = "moved"
	Signature Change = "signature"
	Body      Change = "body"
)

// Version is a file on one side of a comparison. The zero value is a file that is not there.
type Version struct {
	Path string
	// Text is decoded, as the outline's positions are.
	Text    []byte
	Outline *facts.Outline
}

// FilePair is one file before and after. The paths differ if it was renamed.
type FilePair struct{ Before, After Version }

// SymbolChange is one change to a symbol. Before is nil if it was added, and After if it was removed.
type SymbolChange struct {
	Change        Change
	Before, After *facts.Symbol
	// BeforePath is the file that Before is in.
	BeforePath string
}

// FileChanges is what changed in a FilePair.
type FileChanges struct {
	// Symbols are in source order, and the removed ones come last. One that moved between files is
	// listed where it went.
	Symbols []SymbolChange
	// OutsideAdded and OutsideRemoved count changed lines, other than blank ones, that are in no
	// symbol: imports, doc comments, top-level statements. OutsideLines says where they are now.
	OutsideAdded, OutsideRemoved int
	OutsideLines                 []int

	after *side
}

// Origin gives what a symbol of the later version was before, and in which file; nil if it was added.
func (f *FileChanges) Origin(symbol *facts.Symbol) (was *facts.Symbol, path string) {
	definitions := f.after.definitions
	// They are in source order, so the search starts at the symbol's line.
	first := sort.Search(len(definitions), func(i int) bool { return definitions[i].Start.Line >= symbol.Start.Line })
	for n := range definitions {
		d := definitions[(first+n)%len(definitions)]
		if d.Symbol != symbol {
			continue
		}
		if d.partner == nil {
			break
		}
		return d.partner.Symbol, d.partner.side.path
	}
	return nil, ""
}

// Symbols compares files symbol by symbol, and gives a result for each pair. Line ends do not count.
// A class or other container changes with its fields but not with its other members. A function changes with all in it.
func Symbols(files []FilePair) []FileChanges {
	before, after := make([]*side, len(files)), make([]*side, len(files))
	for i, file := range files {
		before[i], after[i] = newSide(file.Before, i), newSide(file.After, i)
		pairWithinFile(before[i], after[i])
	}
	pairAcrossFiles(before, after)
	results := make([]FileChanges, len(files))
	for i := range files {
		results[i] = FileChanges{Symbols: symbolChanges(before[i], after[i]), after: after[i]}
		results[i].compareOutside(before[i], after[i])
	}
	return results
}

func symbolChanges(before, after *side) []SymbolChange {
	var changes []SymbolChange
	reordered := outOfOrder(after)
	for _, d := range after.definitions {
		was := d.partner
		if was == nil {
			changes = append(changes, SymbolChange{Change: Added, After: d.Symbol})
			continue
		}
		report := func(c Change) { changes = append(changes, SymbolChange{c, was.Symbol, d.Symbol, was.side.path}) }
		if was.side.path != after.path || reordered[d] {
			report(Moved)
		}
		if was.Signature != d.Signature {
			report(Signature)
		} else if !sameBody(was, d) {
			report(Body)
		}
	}
	for _, d := range before.definitions {
		if d.partner == nil {
			changes = append(changes, SymbolChange{Change: Removed, Before: d.Symbol, BeforePath: before.path})
		}
	}
	return changes
}

// outOfOrder finds the fewest symbols that must have moved for their siblings to have stayed put.
func outOfOrder(after *side) map[*definition]bool {
	moved := map[*definition]bool{}
	siblings := map[int32][]pair{}
	for _, d := range after.definitions {
		if !d.staysInFile() || facts.IsDetail(d.Symbol) {
			continue
		}
		moved[d] = true
		if parent := d.parent(); parent == nil || parent.partner == nil || parent.partner == d.partner.parent() {
			siblings[d.Parent] = append(siblings[d.Parent], pair{d.partner.index, d.index})
		}
	}
	for _, group := range siblings {
		slices.SortFunc(group, func(a, b pair) int { return cmp.Compare(a.before, b.before) })
		for _, p := range align.LongestRising(group, func(p pair) int { return p.after }) {
			delete(moved, after.definitions[p.after])
		}
	}
	return moved
}

func (f *FileChanges) compareOutside(before, after *side) {
	old, _ := before.outside()
	now, numbers := after.outside()
	for _, c := range align.Lines(old, now) {
		f.OutsideRemoved += c.To - c.From
		f.OutsideAdded += c.NewTo - c.NewFrom
		if c.NewFrom < c.NewTo {
			f.OutsideLines = append(f.OutsideLines, numbers[c.NewFrom])
		}
	}
}

// pair holds the indexes of one item on both sides.
type pair struct{ before, after int }
