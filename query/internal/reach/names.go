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
	w.followPlaces(w.unread, name, isPartlyReadTest, func(f *source, line int) bool {
		_, inGap := facts.GapAt(f.outline, line)
		return inGap
	})
}

func isPartlyReadTest(f *gitindex.File) bool { return f.Partial && f.Role == role.Test && isCode(f) }

func isCode(f *gitindex.File) bool { return f.Language != "" && !table.IsProse(f.Language) }

// followStrings goes on to the code that has a name as the end of a string, as reflection and patching need.
// It reports whether there is any.
func (w *Walk) followStrings(name string) (found bool) {
	return w.followPlaces(w.quoted, name, isCode, func(f *source, line int) bool {
		_, inGap := facts.GapAt(f.outline, line)
		// At the top of a file that is not a test, such a string is nearly always in a list of exports.
		isListed := f.outline.Enclosing(line) < 0 && f.Role != role.Test
		return inGap || f.Unparsed != "" || isQuoted(f.text.Line(line), name) && !isListed
	})
}

// followPlaces goes on to the lines with a name that keepFile and keepLine accept, and reports whether there is any.
// It searches once for each name, and keeps the places in known.
func (w *Walk) followPlaces(
	known map[string][]view.Place, name string, keepFile func(*gitindex.File) bool, keepLine func(*source, int) bool,
) (found bool) {
	places, searched := known[name]
	if !searched {
		all, err := mention.Everywhere(w.s, name, keepFile)
		w.failed(err)
		for _, place := range all {
			f := w.file(place.Path)
			if f != nil && keepLine(f, place.Line) {
				places = append(places, place)
			}
		}
		if w.err == nil {
			known[name] = places
		}
	}
	for _, place := range places {
		w.usePlace(place)
	}
	return len(places) > 0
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
