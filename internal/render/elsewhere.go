package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"codetree/gitindex"
	"codetree/query"
)

// A remark names this many files, and this many lines in each.
const (
	remarkedFiles = 3
	remarkedLines = 3
)

// elsewhere writes one line on where else a name occurs, and one on the files that were not searched for it.
func (w *Writer) elsewhere(x *query.Elsewhere, indent string) {
	if x == nil {
		return
	}
	var places []string
	if x.Lines > 0 {
		places = append(places, Count(x.Lines, "line")+" "+whyUnlisted(x.Files)+": "+w.mentioningFiles(x))
	}
	if x.ProseLines > 0 {
		places = append(places, Count(x.ProseLines, "line")+" of prose")
	}
	if len(places) > 0 {
		how := ""
		if x.Lines > 1 || x.Lines > 0 && w.Shell {
			how = "; " + w.either("find_refs relation=mentions", "codetree mentions") + " lists them"
		}
		w.Print(indent)
		w.note("the name is also on %s%s", strings.Join(places, "; and "), how)
	}
	if x.TotalUnsearched > 0 {
		w.Print(indent)
		w.unsearched(x.Unsearched, x.TotalUnsearched)
	}
}

func whyUnlisted(files []query.FileMentions) string {
	isDoubt := func(f query.FileMentions) bool { return f.Reason == "not followed" }
	switch {
	case !slices.ContainsFunc(files, isDoubt):
		return "not parsed"
	case !slices.ContainsFunc(files, func(f query.FileMentions) bool { return !isDoubt(f) }):
		return "not followed"
	}
	return "not parsed or not followed"
}

func (w *Writer) mentioningFiles(x *query.Elsewhere) string {
	return w.some(min(len(x.Files), remarkedFiles), x.TotalFiles, func(i int) string {
		f := x.Files[i]
		place := w.clip(f.Path) + ":" + joinNumbers(f.Lines[:min(len(f.Lines), remarkedLines)])
		if f.Total > remarkedLines {
			place += ",…"
		}
		return place
	})
}

// unsearched names the first of the text files that a search could not look at.
func (w *Writer) unsearched(first []gitindex.Skipped, total int) {
	list := w.some(min(len(first), remarkedFiles), total, func(i int) string { return w.clip(first[i].Path) })
	if total > remarkedFiles {
		list += "; codetree files lists them"
	}
	w.note("%s too large or unreadable, and not searched: %s", Count(total, "file"), list)
}

// maskedNote says, if it is so, that the reply does not show some values as they are.
func (w *Writer) maskedNote(masked bool) {
	if masked {
		w.note("passwords, tokens and keys are masked as ***: read the file by name to see them")
	}
}

// mentionedLine writes a line of the relation Mentions, under its file and the reason why it is no reference.
func (w *Writer) mentionedLine(site, last query.Reference) {
	if site.Path != last.Path || site.Reason != last.Reason {
		w.Print(w.name(site.Path), w.styled(styleComment, fmt.Sprintf(" (%s)", w.code(site.Reason))), "\n")
	}
	w.Print(w.styled(styleNumber, strconv.Itoa(site.Line)))
	if site.From != "" {
		w.Print(" in ", w.code(withoutKind(relativeID(site.From, site.Path))))
	}
	w.Print(": ", w.code(site.Text), "\n")
}
