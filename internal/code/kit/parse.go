package kit

import "codetree/internal/code/syntax"

// Parsed is the best tree that a Reader could make of a source. It must be closed.
type Parsed struct {
	// Tree may be that of a repaired text, so ask HasErrors whether the source itself is valid.
	Tree *syntax.Tree

	// reader is the one that won, of the first and its retries. source lacks the markers of conflicts.
	reader *Reader
	source string
	// embedding is nil if all of the source is code.
	embedding *Embedding
	// errorStarts are the offsets at which the source has errors, the surest first.
	errorStarts []int
	// mended is what was changed to get past them.
	mended    []span
	conflicts []conflict
	// gaveUp is set once a mended text has run out of its budget, so that no other is tried.
	gaveUp bool
}

// HasErrors reports whether the source had a syntax error or a merge conflict, mended or not.
func (p *Parsed) HasErrors() bool { return len(p.errorStarts) > 0 }

// Close frees the tree.
func (p *Parsed) Close() { p.Tree.Close() }

// Parse gives the tree of a source. If the source has errors, each step below may put a better tree in its place.
// Some grammars loop on a mended text. The tree then stays as it is, with its errors on record, so that a
// half-typed file keeps its symbols.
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
	p.openWrappers()
	return p, nil
}

// try parses a mended text, and reports whether its tree has taken the place of the present one.
func (p *Parsed) try(text string) bool {
	if p.gaveUp {
		return false
	}
	other, err := p.reader.parseText(text, p.source, p.embedding)
	p.gaveUp = err != nil
	return err == nil && p.keepIfBetter(other)
}

// parseBest gives the tree of whichever reader, of r and its retries, fits the source best.
func (r *Reader) parseBest(source string) (*Parsed, error) {
	embedding := r.split(source)
	tree, err := r.parseText(r.prepared(source, embedding), source, embedding)
	if err != nil {
		return nil, err
	}
	p := &Parsed{Tree: tree, reader: r, source: source, embedding: embedding}
	for retry := r.Retry; retry != nil && p.Tree.HasError; retry = retry.Retry {
		text := retry.prepared(source, embedding)
		if retry.Grammar == p.reader.Grammar && text == p.Tree.Text {
			continue
		}
		other, err := retry.parseText(text, source, embedding)
		if err != nil {
			p.Close()
			return nil, err
		}
		if p.keepIfBetter(other) {
			p.reader = retry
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
