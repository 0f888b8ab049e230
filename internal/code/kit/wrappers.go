package kit

import (
	"slices"

	"codetree/internal/code/syntax"
)

// Wrapper is a macro around what seems to be ordinary code, which the grammar leaves as tokens.
type Wrapper struct {
	Start, End int
	// Remove overwrites what keeps the grammar from reading the code.
	Remove func(text []byte)
}

// maxWrapperDepth is how many wrappers are opened, one inside another.
const maxWrapperDepth = 4

// openWrappers parses the text again without its wrappers. One whose code then has an error stays as it is.
func (p *Parsed) openWrappers() {
	var failed []int
	for depth := 0; p.reader.Wrappers != nil && depth < maxWrapperDepth; depth++ {
		wrappers := slices.DeleteFunc(p.reader.Wrappers(p.Tree.Root()), func(w Wrapper) bool {
			_, hasFailed := slices.BinarySearch(failed, w.Start)
			return hasFailed
		})
		tree := p.parseWithout(wrappers)
		if tree == nil {
			return
		}
		if damage(tree) <= damage(p.Tree) {
			p.Tree.Close()
			p.Tree = tree
			continue
		}
		before := len(failed)
		failed = append(failed, startsOfFaulty(wrappers, tree)...)
		tree.Close()
		if len(failed) == before {
			return
		}
		slices.Sort(failed)
	}
}

// parseWithout gives nil if there is no wrapper, or the text cannot be parsed.
func (p *Parsed) parseWithout(wrappers []Wrapper) *syntax.Tree {
	if len(wrappers) == 0 {
		return nil
	}
	text := []byte(p.Tree.Text)
	for _, w := range wrappers {
		w.Remove(text)
	}
	tree, err := p.reader.parseText(string(text), p.source, p.embedding)
	if err != nil {
		return nil
	}
	return tree
}

// startsOfFaulty takes wrappers in source order, and gives the start of each that an error of the tree touches.
func startsOfFaulty(wrappers []Wrapper, tree *syntax.Tree) (starts []int) {
	byEnd := func(w Wrapper, offset int) int { return w.End - offset }
	for _, fault := range tree.Errors() {
		first, _ := slices.BinarySearchFunc(wrappers, fault.Start(), byEnd)
		if first < len(wrappers) && wrappers[first].Start <= fault.End() {
			starts = append(starts, wrappers[first].Start)
		}
	}
	return starts
}
