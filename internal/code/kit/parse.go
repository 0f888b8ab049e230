package kit

import "codetree/internal/code/syntax"

// Parsed is the best tree that a Reader could make of a source. It must be closed.
type Parsed struct {
	// Tree may be that of a repaired text, so ask HasErrors whether the source itself is valid.
	Tree *syntax.Tree

	// reader is the one that won, of the first and its retries. source lacks the markers of conflicts.
	reader *Reader
	source string
	// errorStarts are the offsets at which the source has errors, the surest first.
	errorStarts []int
	// mended is what was changed to get past them.
	mended    []span
	conflicts []conflict
}

// HasErrors reports whether the source had a syntax error or a merge conflict, mended or not.
func (p *Parsed) HasErrors() bool { return len(p.errorStarts) > 0 }

// Close frees the tree.
func (p *Parsed) Close() { p.Tree.Close() }

// Parse gives the tree of a source. If the source has errors, each step below may put a better tree in its place.
// Those steps are extras: one that runs out of CPU time leaves the tree as it is, with its errors on record.
func (r *Reader) Parse(source string) (*Parsed, error) {
	p, err := r.parseBest(source)
	if err != nil {
		return nil, err
	}
	p.readPastConflicts(r)
	p.mendUnfinishedLine()
	for _, n := range p.Tree.Errors() {
		p.errorStarts = append(p.errorStarts, n.Start())
	}
	p.closeBrackets()
	return p, nil
}

// parseBest gives the tree of whichever reader, of r and its retries, fits the source best.
func (r *Reader) parseBest(source string) (*Parsed, error) {
	text := source
	if r.Blank != nil {
		blanked := []byte(source)
		r.Blank(blanked)
		text = string(blanked)
	}
	tree, err := r.Grammar.Parse(text, source)
	if err != nil {
		return nil, err
	}
	p := &Parsed{Tree: tree, reader: r, source: source}
	if tree.HasError && r.Retry != nil {
		if other, err := r.Retry.parseBest(source); err == nil && p.keepIfBetter(other.Tree) {
			p.reader = other.reader
		}
	}
	return p, nil
}

// keepIfBetter takes another tree if less of it is in error. It closes the one that loses.
func (p *Parsed) keepIfBetter(other *syntax.Tree) bool {
	if damage(other) >= damage(p.Tree) {
		other.Close()
		return false
	}
	p.Tree.Close()
	p.Tree = other
	return true
}

// damage measures how much of a text did not fit the grammar.
func damage(tree *syntax.Tree) int {
	total := 0
	for _, n := range tree.Errors() {
		total += 1 + n.End() - n.Start()
	}
	return total
}
