package render

import (
	"slices"
	"strconv"
	"strings"

	"codetree/internal/code/facts"
	"codetree/query"
)

// maxTestBytes is the part of a reply that the names of tests may take.
const maxTestBytes = 2500

// References writes sites under their files, each with the symbol that holds it. Possible ones come
// under a heading of their own.
func (w *Writer) References(r *query.ReferencesResult, req query.ReferencesRequest) {
	w.Printf("%s of %s: ", r.Relation, w.name(r.Target))
	switch {
	case r.Total == 0 && r.Elsewhere != nil && r.Elsewhere.Lines+r.Elsewhere.TotalUnsearched > 0:
		w.Print("none that could be followed", narrowedBy(req.FilePattern), "\n")
	case r.Total == 0:
		w.Print("none", narrowedBy(req.FilePattern), "\n")
	case r.Relation == query.Mentions:
		w.Print(Count(r.Total, "line"), "\n")
	default:
		w.Printf("%d resolved, %d possible\n", r.Total-r.Possible, r.Possible)
	}
	if req.Offset == 0 {
		w.elsewhere(r.Elsewhere, "")
	}
	w.maskedNote(slices.ContainsFunc(r.Results, func(site query.Reference) bool { return site.Masked }))
	for _, note := range r.Notes {
		w.note("%s", note)
	}
	if r.Relation == query.Impact && req.Offset == 0 && r.Total > 0 {
		w.tests(r.Tests)
	}
	var last query.Reference
	w.page(req.Offset, len(r.Results), r.Total, func(i int) {
		site := r.Results[i]
		if r.Relation == query.Mentions {
			w.mentionedLine(site, last)
			last = site
			return
		}
		if site.Certainty == query.Possible && last.Certainty != query.Possible {
			w.Print(w.styled(styleName, "possible"), " (through an interface, an override or an unknown type):\n")
			last = query.Reference{}
		}
		w.site(r.Relation, site, last)
		last = site
	})
}

// site leaves out what the one before it has said.
func (w *Writer) site(relation string, site, last query.Reference) {
	if site.Path != last.Path {
		w.Print(w.name(site.Path), "\n")
	}
	number := w.styled(styleNumber, strconv.Itoa(site.Line))
	switch {
	case relation == query.Callees && site.Line == last.Line:
		w.Print("  -> ", w.name(relativeID(site.To, site.Path)), "\n")
		return
	case relation == query.Callees:
		w.Print(number, ": ", w.code(site.Text), "\n  -> ", w.name(relativeID(site.To, site.Path)), "\n")
		return
	case relation == query.Implementations:
		w.Print(number, " ", w.code(relativeID(site.From, site.Path)))
	case site.From == "":
		w.Print(number)
	case site.From == last.From:
		w.Print(" ", number)
	default:
		w.Print(number, " in ", w.code(withoutKind(relativeID(site.From, site.Path))))
	}
	if site.Depth > 1 {
		w.Print(" (depth ", strconv.Itoa(site.Depth), ")")
	}
	w.Print(": ", w.code(site.Text), "\n")
}

func relativeID(id, path string) string { return strings.TrimPrefix(id, path+facts.Separator) }

// withoutKind keeps the kind of a symbol that has a namesake, whose name alone would not lead back to it.
func withoutKind(id string) string {
	if at := strings.LastIndexByte(id, '#'); at > 0 && !strings.Contains(id[at:], "~") {
		return id[:at]
	}
	return id
}

func (w *Writer) tests(tests []query.Test) {
	if len(tests) == 0 {
		w.Print("no test reaches it within this depth\n")
		return
	}
	room := maxTestBytes
	if w.Budget > 0 {
		room = min(room, w.Budget/3)
	}
	w.Print(Count(len(tests), "test"), " (? if possible):")
	start := len(w.buf)
	for i, test := range tests {
		if !w.Shell && len(w.buf)-start > room {
			w.Printf("\n[%d more tests; narrow with file_pattern or depth]", len(tests)-i)
			break
		}
		if i > 0 && test.Path == tests[i-1].Path {
			w.Print(", ")
		} else {
			w.Print("\n  ", w.name(test.Path), ": ")
		}
		name := test.Name
		if strings.ContainsAny(name, " ,") {
			name = strconv.Quote(name)
		}
		w.Print(w.code(name))
		if test.Certainty == query.Possible {
			w.Print("?")
		}
	}
	w.Print("\n")
}
