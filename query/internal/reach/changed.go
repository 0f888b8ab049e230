package reach

import (
	"path"
	"slices"
	"strings"

	"codetree/diffing"
	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/lang"
	"codetree/internal/project/role"
	"codetree/query/internal/mention"
	"codetree/query/internal/patch"
	"codetree/query/internal/view"
)

// FromPart starts at the lines that a part of a diff changes. pair is the part's file.
func (w *Walk) FromPart(part *patch.Part, pair *diffing.FilePair) {
	f := w.file(pair.After.Path)
	if f == nil || len(manifestRules(pair.After.Path)) > 0 {
		if pair.After.Path != "" || pair.Before.Outline.Language == "" {
			w.FromOtherFile(pair.Path())
		} else if part.Symbol == nil {
			w.fromRemovedFile(pair.Before)
		}
		return
	}
	if f.Unparsed != "" || pair.Before.Path != "" && pair.Before.Path != pair.After.Path {
		w.addFile(f.Path)
	}
	if part.Change == diffing.Removed && part.Symbol != nil {
		w.fromRemoved(f, part)
		return
	}
	if part.Symbol != nil && part.Moved {
		w.usePlace(view.Place{Path: f.Path, Line: int(part.Symbol.NameLine)})
	}
	for _, h := range part.Hunks {
		oldLine, line := h.OldLine, h.Line
		for _, text := range h.Lines {
			switch text[0] {
			case '+':
				w.fromChangedLine(f, f.outline, line, text[1:], line)
			case '-':
				w.fromRemovedLine(f, part, pair, oldLine, text[1:], line)
			}
			if text[0] != '+' {
				oldLine++
			}
			if text[0] != '-' {
				line++
			}
		}
	}
}

// fromRemovedFile starts at what loaded a file. The uses of its symbols are given by FromUsers.
func (w *Walk) fromRemovedFile(removed diffing.Version) {
	rules := rulesOf(removed.Outline.Language)
	if slices.Contains(rules.SharedFiles, path.Base(removed.Path)) {
		w.selectFolder(path.Dir(removed.Path), rules, true)
	}
	// Its imports lead nowhere now, so they are found by its name.
	stem := view.Stem(removed.Path)
	places, err := mention.Everywhere(w.s, stem, func(f *gitindex.File) bool {
		return isCode(f) && rulesOf(f.Language) == rules
	})
	w.failed(err)
	for _, place := range places {
		isHere := func(i facts.Import) bool { return int(i.Line) == place.Line }
		if f := w.file(place.Path); f != nil && slices.ContainsFunc(f.outline.Imports, isHere) {
			w.addFile(f.Path)
		}
	}
}

// fromRemovedLine starts at what held a line. next is the line that now stands in its place.
func (w *Walk) fromRemovedLine(f *source, part *patch.Part, pair *diffing.FilePair, line int, text string, next int) {
	switch {
	case part.Symbol == nil:
		w.fromChangedLine(f, pair.Before.Outline, line, text, next)
	case !isComment(text) || next > int(part.Symbol.Start.Line):
		at := min(max(next, int(part.Symbol.Start.Line)), int(part.Symbol.End.Line))
		w.FromLine(f.Path, at, w.indexOf(f, part.Symbol))
	}
}

// indexOf finds a symbol anew, since the file may have changed since it was compared. It is -1 if it is gone.
func (w *Walk) indexOf(f *source, symbol *facts.Symbol) int {
	if len(f.outline.Symbols) == 0 {
		return -1
	}
	return view.IndexOf(f.outline, symbol)
}

// fromChangedLine takes a line of the version that outline describes. at is its place in the later version.
func (w *Walk) fromChangedLine(f *source, outline *facts.Outline, line int, text string, at int) {
	index := outline.Enclosing(line)
	inFunction := index >= 0 && outline.Symbols[index].Kind.IsCallable()
	switch {
	case strings.TrimSpace(text) == "" && index < 0, isComment(text) && !inFunction:
	case index >= 0 && outline == f.outline:
		w.FromLine(f.Path, at, index)
	case index >= 0:
		// It was part of a symbol on one line, which has changed or gone, and so is a start by itself.
	case w.fromImport(f, outline, line, text):
	case f.testAt(at) != nil && outline != f.outline && f.testAt(at-1) != f.testAt(at):
		// It stood just above a test, and not in it.
		w.addFile(f.Path)
	default:
		w.FromLine(f.Path, at, -1)
	}
}

// isComment knows the marks of all the languages. Without a space after it, a mark may begin a directive.
func isComment(line string) bool {
	line = strings.TrimSpace(line) + " "
	return slices.ContainsFunc([]string{"// ", "/// ", "//! ", "/* ", "/** ", "* ", "*/ ", "# ", "-- "},
		func(mark string) bool { return strings.HasPrefix(line, mark) })
}

// fromImport starts at the uses of the names that a line imports. It reports false if the line is something else, or
// if it imports nothing that is used: it may then be there for what loading the module does.
func (w *Walk) fromImport(f *source, outline *facts.Outline, line int, text string) bool {
	code := strings.TrimSpace(text)
	isImport := func(i facts.Import) bool { return int(i.Line) == line }
	isItem := mention.IsWord(strings.TrimSuffix(code, ","))
	if code == "import (" || code == ")" && len(outline.Imports) > 0 && line <= lastImport(outline)+1 {
		return true
	}
	if !isItem && !slices.ContainsFunc(outline.Imports, isImport) {
		return false
	}
	imports, used := false, false
	for _, binding := range outline.Bindings {
		if !binding.Alias || mention.Index([]byte(code), binding.Name) < 0 {
			continue
		}
		// Other files may take the name from this one.
		if binding.Exported && f.Role != role.Test && len(f.outline.Symbols) == 0 {
			return false
		}
		imports = true
		places, err := mention.Everywhere(w.s, binding.Name, func(file *gitindex.File) bool { return file == f.File })
		w.failed(err)
		for _, place := range places {
			other := strings.TrimSpace(string(f.text.Line(place.Line)))
			if place.Line > lastImport(f.outline) && other != code && !isComment(other) {
				w.usePlace(place)
				used = true
			}
		}
	}
	return used || imports && outline != f.outline
}

// lastImport gives the line of the last import above the file's first symbol.
func lastImport(outline *facts.Outline) (line int) {
	for _, i := range outline.Imports {
		if len(outline.Symbols) == 0 || i.Line < outline.Symbols[0].Start.Line {
			line = max(line, int(i.Line))
		}
	}
	return line
}

// fromRemoved starts at what may have called a symbol without naming it. Those that named it are given by FromUsers.
func (w *Walk) fromRemoved(f *source, part *patch.Part) {
	removed := part.Symbol
	if owner, _, isMember := cutLast(removed.Qualified); isMember {
		for _, file := range append(w.s.Defining(lastPart(owner)), f.File) {
			if g := w.file(file.Path); g != nil && path.Dir(g.Path) == path.Dir(f.Path) {
				isOwner := func(s *facts.Symbol) bool { return s.Qualified == owner }
				for _, d := range view.Select(g.Path, g.outline, isOwner) {
					w.add(step{d.Symbol, true}, false)
				}
			}
		}
		return
	}
	var header []string
	for _, h := range part.Hunks {
		for i, line := range h.Lines {
			if h.OldLine+i <= int(removed.NameLine) {
				header = append(header, line[1:])
			}
		}
	}
	d := lang.Defined{Symbol: removed, Path: f.Path, Header: strings.Join(header, "\n")}
	if f.rules.RunsOnLoad != nil && f.rules.RunsOnLoad(d) {
		w.addFile(f.Path)
	}
}

func cutLast(qualified string) (owner, name string, found bool) {
	at := strings.LastIndex(qualified, facts.Separator)
	if at < 0 {
		return "", qualified, false
	}
	return qualified[:at], qualified[at+len(facts.Separator):], true
}

func lastPart(qualified string) string {
	_, name, _ := cutLast(qualified)
	return name
}

// FromUsers starts at what still refers to a symbol that is gone.
func (w *Walk) FromUsers(sites []resolve.Site) {
	for _, site := range sites {
		w.use(site)
	}
}
