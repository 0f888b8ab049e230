package reach

import (
	"bytes"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/lang/table"
	"codetree/internal/project/role"
	"codetree/query/internal/mention"
	"codetree/query/internal/view"
)

// followUnread goes on to the tests that have a name on lines which were not understood, and so hold no reference.
func (w *Walk) followUnread(name string) {
	if !w.theSuite().partlyRead {
		return
	}
	places, err := mention.Everywhere(w.s, name, isPartlyReadTest)
	w.failed(err)
	for _, place := range places {
		if f := w.file(place.Path); f != nil {
			if _, inGap := facts.GapAt(f.outline, place.Line); inGap {
				w.usePlace(place)
			}
		}
	}
}

func isPartlyReadTest(f *gitindex.File) bool { return f.Partial && f.Role == role.Test && isCode(f) }

func isCode(f *gitindex.File) bool { return f.Language != "" && !table.IsProse(f.Language) }

// followStrings goes on to the code that has a name as the end of a string, as reflection and patching need.
// It reports whether there is any.
func (w *Walk) followStrings(name string, keep func(*gitindex.File) bool) (found bool) {
	places, err := mention.Everywhere(w.s, name, keep)
	w.failed(err)
	for _, place := range places {
		f := w.file(place.Path)
		if f == nil {
			continue
		}
		_, inGap := facts.GapAt(f.outline, place.Line)
		// At the top of a file that is not a test, such a string is nearly always in a list of exports.
		isListed := f.outline.Enclosing(place.Line) < 0 && f.Role != role.Test
		if inGap || f.Unparsed != "" || isQuoted(f.text.Line(place.Line), name) && !isListed {
			w.usePlace(place)
			found = true
		}
	}
	return found
}

func isQuoted(line []byte, name string) bool {
	for _, quote := range []string{`"`, "'"} {
		for _, lead := range []string{quote, ".", "/", ":"} {
			if bytes.Contains(line, []byte(lead+name+quote)) {
				return true
			}
		}
	}
	return false
}

func (w *Walk) usePlace(place view.Place) {
	if f := w.file(place.Path); f != nil {
		w.use(resolve.Site{Path: place.Path, Line: place.Line, From: f.outline.Enclosing(place.Line)})
	}
}
