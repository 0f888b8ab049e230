package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"codetree/internal/code/facts"
	"codetree/query"
)

// mostPossibleShown is how many possible sites a list shows with their text. More are folded to their numbers.
const mostPossibleShown = 20

// maxTestBytes is the part of a reply that the names of tests may take.
const maxTestBytes = 2500

// References writes sites under their files, each with the symbol that holds it. Possible ones come
// under a heading of their own.
func (w *Writer) References(r *query.ReferencesResult, req query.ReferencesRequest) {
	w.referencesHeading(r, req)
	switch {
	case r.Total == 0 && r.Elsewhere != nil && r.Elsewhere.Lines+r.Elsewhere.TotalUnsearched > 0:
		w.Print("none that could be followed", narrowedBy(req.FilePattern), "\n")
	case r.Total == 0 && len(r.Libraries) > 0:
		w.Print("none in the project", narrowedBy(req.FilePattern), "\n")
	case r.Total == 0:
		w.Print("none", narrowedBy(req.FilePattern), "\n")
	case r.Relation == query.Mentions:
		w.Print(Count(r.Total, "line"), "\n")
	case r.Possible == 0 && !w.Shell:
		w.Printf("%d resolved\n", r.Total)
	default:
		w.Printf("%d resolved, %d possible\n", r.Total-r.Possible, r.Possible)
	}
	if req.Offset == 0 {
		w.served(r.Routes, false)
		w.elsewhere(w.relevantTo(r.Relation, r.Elsewhere), "")
	}
	w.maskedNote(slices.ContainsFunc(r.Results, func(site query.Reference) bool { return site.Masked }))
	for _, note := range r.Notes {
		w.note("%s", note)
	}
	if r.Relation == query.Impact && req.Offset == 0 && r.Total > 0 {
		w.tests(r.Tests)
	}
	w.sites(r, req)
	if req.Offset == 0 {
		w.libraryCalls(r.Libraries)
	}
}

// relevantTo spares an agent the count of lines of prose, since prose calls and sets nothing.
func (w *Writer) relevantTo(relation string, x *query.Elsewhere) *query.Elsewhere {
	isOfCode := relation == query.Callers || relation == query.Writes || listsDefinitions(relation)
	if x == nil || !isOfCode || w.Shell {
		return x
	}
	code := *x
	code.ProseLines = 0
	return &code
}

// referencesHeading says which symbol the name in the request was taken for, unless it could be no other.
func (w *Writer) referencesHeading(r *query.ReferencesResult, req query.ReferencesRequest) {
	file, _, isSymbol := strings.Cut(r.Target, facts.Separator)
	switch {
	case w.Shell || !isSymbol:
		w.Printf("%s of %s: ", r.Relation, w.name(r.Target))
	case !r.Sole && !strings.HasPrefix(req.Symbol, file+facts.Separator):
		w.Print("of ", w.name(file+facts.Separator+lastParts(symbolOf(r.Target, file))), ": ")
	}
}

// lastParts gives a name after its owner's, without the namespaces around those.
func lastParts(qualified string) string {
	parts := strings.Split(qualified, facts.Separator)
	return strings.Join(parts[max(0, len(parts)-2):], facts.Separator)
}

func symbolOf(id, path string) string { return withoutKind(relativeID(id, path)) }

func (w *Writer) sites(r *query.ReferencesResult, req query.ReferencesRequest) {
	l, hits := &lister{Writer: w}, make([]hit, len(r.Results))
	for i, site := range r.Results {
		hits[i] = hit{site.Path, symbolOf(site.From, site.Path), site.Text, site.Line, site.Context}
	}
	folds := !w.Shell && r.Possible > mostPossibleShown && req.Context == 0 && isFoldable(r)
	var last query.Reference
	w.page(req.Offset, len(r.Results), r.Total, func(i int) {
		site := r.Results[i]
		if site.Certainty == query.Possible && last.Certainty != query.Possible && r.Relation != query.Mentions {
			w.possibleHeading(folds)
			*l, last = lister{Writer: w}, query.Reference{}
		}
		if last.Kinship != "" && site.Kinship == "" {
			w.Print("uses:\n")
			*l = lister{Writer: w}
		}
		switch {
		case site.Context != nil && r.Relation != query.Callees && site.Kinship == "":
			if site.Path == last.Path && site.Line <= last.Line {
				l.written = 0 // The list goes back up the file, as an impact's does at each depth.
			}
			l.inContext(hits, i)
		case r.Relation == query.Mentions:
			w.mentionedLine(site, last)
		case folds && site.Certainty == query.Possible && site.Kinship == "":
			l.folded(site)
		case listsDefinitions(r.Relation) && !w.Shell:
			l.implementation(site)
		default:
			l.site(r.Relation, site, last)
		}
		last = site
	})
}

func listsDefinitions(relation string) bool {
	return relation == query.Implementations || relation == query.Supertypes
}

// isFoldable is true of a list of uses whose possible sites are in several files, so that narrowing it shows them.
func isFoldable(r *query.ReferencesResult) bool {
	if r.Relation == query.Callees || listsDefinitions(r.Relation) || r.Relation == query.Mentions {
		return false
	}
	return slices.ContainsFunc(r.Results, func(site query.Reference) bool { return site.Path != r.Results[0].Path })
}

func (w *Writer) possibleHeading(folds bool) {
	w.Print(w.styled(styleName, "possible"), " (through an interface, an override or an unknown type")
	if folds {
		w.Print("; give one file as file_pattern for the text")
	}
	w.Print("):\n")
}

// folded writes a file's sites as one line of numbers.
func (l *lister) folded(site query.Reference) {
	if heading := l.enter(site.Path); heading != "" {
		l.Print(heading, ":")
	} else {
		// Each item ends its line, so that a cut after any of them is clean.
		l.buf[len(l.buf)-1] = ','
	}
	l.Print(strconv.Itoa(site.Line), "\n")
}

// implementation gives only the name, since the line would only say again what was asked.
func (l *lister) implementation(site query.Reference) {
	if heading := l.enter(site.Path); heading != "" {
		l.Print(heading, ":")
	}
	name := relativeID(site.From, site.Path)
	name, kind := cutKind(name)
	if facts.Kind(kind).IsType() {
		_, name = cutOwner(name)
	}
	l.Print(strconv.Itoa(site.Line), " ", l.label(cmp.Or(name, site.Text)), "\n")
}

func cutKind(id string) (name, kind string) {
	at := strings.LastIndexByte(id, '#')
	return id[:max(0, at)], id[at+1:]
}

func (l *lister) site(relation string, site, last query.Reference) {
	l.heading(site.Path)
	number := l.styled(styleNumber, strconv.Itoa(site.Line))
	switch {
	case relation == query.Callees:
		if site.Line != last.Line && site.Context != nil {
			l.numbered(site.Context.Content, site.Context.LineStart)
		} else if site.Line != last.Line {
			l.Print(number, ": ", l.code(site.Text), "\n")
		}
		l.Print("  -> ", l.name(relativeID(site.To, site.Path)))
		if site.ToSignature != "" {
			l.Print(" ", l.code(site.ToSignature))
		}
		l.Print("\n")
		return
	case site.Kinship != "":
		l.symbol = ""
		l.Print(number, " ", site.Kinship, " ", l.code(symbolOf(site.From, site.Path)))
	case listsDefinitions(relation):
		l.Print(number, " ", l.code(relativeID(site.From, site.Path)))
	case relation == query.Writes && !l.Shell:
		// The statement is what was asked for, and is most often shorter than its function's name.
		l.Print(number, ":", l.code(site.Text), "\n")
		return
	default:
		l.place(site.Line, symbolOf(site.From, site.Path))
	}
	if site.Access == query.WriteAccess && relation != query.Writes {
		l.Print(" (write)")
	}
	if site.Depth > 1 {
		l.Print(" (depth ", strconv.Itoa(site.Depth), ")")
	}
	l.line(site.Text, site.Continued)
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
