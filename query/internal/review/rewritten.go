package review

import (
	"slices"

	"codetree/diffing"
	"codetree/internal/base/textfile"
	"codetree/internal/code/resolve"
	"codetree/query/internal/excerpt"
	"codetree/query/internal/mention"
	"codetree/query/internal/view"
)

// rewrittenLines tells which lines of the later tree the earlier one does not have, spacing aside.
type rewrittenLines struct {
	pairs map[string]*diffing.FilePair
	// files has those that have been asked about.
	files map[string]*rewrittenFile
}

type rewrittenFile struct {
	text  *textfile.Text
	isNew []bool
}

func newRewrittenLines(pairs []diffing.FilePair) rewrittenLines {
	r := rewrittenLines{map[string]*diffing.FilePair{}, map[string]*rewrittenFile{}}
	for i := range pairs {
		r.pairs[pairs[i].After.Path] = &pairs[i]
	}
	return r
}

// file is nil for one that did not change.
func (r rewrittenLines) file(path string) *rewrittenFile {
	if pair := r.pairs[path]; pair != nil && r.files[path] == nil {
		numbers := map[string]int{}
		numberLines(pair.Before.Text, numbers)
		firstNew := len(numbers)
		f := &rewrittenFile{text: &textfile.Text{Bytes: pair.After.Text}}
		for _, number := range numberLines(pair.After.Text, numbers) {
			f.isNew = append(f.isNew, number >= firstNew)
		}
		r.files[path] = f
	}
	return r.files[path]
}

// among gives the calls of a name that have a new line, the first or one of their arguments'.
func (r rewrittenLines) among(calls []resolve.Site, name string) map[view.Place]bool {
	// Looking for a call in a minified line, once for each of its functions, would take too long.
	const longestLine = 1000
	found := map[view.Place]bool{}
	for _, call := range calls {
		f := r.file(call.Path)
		if f == nil || call.Line > len(f.isNew) || len(f.text.Line(call.Line)) > longestLine {
			continue
		}
		last := excerpt.CallEnd(f.text, call.Line, mention.Index(f.text.Line(call.Line), name)+len(name))
		found[view.PlaceOf(call)] = slices.Contains(f.isNew[call.Line-1:last], true)
	}
	return found
}
