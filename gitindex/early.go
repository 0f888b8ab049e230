package gitindex

import (
	"bytes"
	"context"
	"log/slog"
	"maps"
	"path"
	"slices"
	"sync"

	"codetree/gitindex/internal/worktree"
	"codetree/internal/base/parallel"
	"codetree/internal/code/facts"
	"codetree/internal/index/grep"
	"codetree/internal/index/segment"
	"codetree/internal/lang/all"
	"codetree/internal/lang/table"
	"codetree/internal/project/role"
)

// early stands in for the search indexes of a snapshot that has none yet. That snapshot's own list has only each
// file's path, hash, role and dialect. Whatever hands out a file parses it first, and whatever would need every
// file's facts gives up the question. It serves one question.
type early struct {
	snapshot *Snapshot
	haste    *haste
	notes    *textNotes
	// dialects are those of the listed files.
	dialects []*facts.Dialect

	// parsed has a function for each file that gives it with its facts.
	parsed sync.Map
	// found has a function for each name that gives the files which may spell it.
	found sync.Map
	// noted is early.noteAll, and includes is early.findIncludes, each once.
	noted    func() []*textNote
	includes func() map[string][]*File
}

// parsedFile is a file as the whole snapshot would have it, but for its count of words.
type parsedFile struct {
	*File
	blobFacts
}

func newEarlySnapshot(c *contents, scanner *worktree.Scanner, notes *textNotes, h *haste) *Snapshot {
	s := &Snapshot{contents: c, config: scanner.Config}
	dialects := map[*facts.Dialect]bool{}
	for _, name := range scanner.Paths() {
		if found := changeOf(name, scanner.Entry(name)); found.file != nil {
			found.file.dialect = s.config.Dialect(name)
			s.files = append(s.files, found.file)
			dialects[found.file.dialect] = true
		} else {
			s.skipped = append(s.skipped, Skipped{name, found.skip})
		}
	}
	s.early = &early{snapshot: s, haste: h, notes: notes, dialects: slices.Collect(maps.Keys(dialects))}
	s.early.noted, s.early.includes = sync.OnceValue(s.early.noteAll), sync.OnceValue(s.early.findIncludes)
	return s
}

func sameFiles(a, b *Snapshot) bool {
	isSame := func(f, g *File) bool { return f.Path == g.Path && f.Hash == g.Hash }
	return slices.EqualFunc(a.files, b.files, isSame) && slices.Equal(a.skipped, b.skipped)
}

// needWhole gives up the question that an early snapshot serves.
func (s *Snapshot) needWhole() {
	if s.early != nil {
		s.early.haste.giveUp(errNeedsIndex)
	}
}

// giveUpOn ends the question after a failure, since the methods of a snapshot cannot return one.
func (e *early) giveUpOn(err error) {
	if err != nil {
		e.haste.giveUp(err)
	}
}

func (e *early) ctx() context.Context { return e.haste.ctx }

// parse gives a listed file with its facts.
func (e *early) parse(listed *File) parsedFile {
	once, known := e.parsed.Load(listed)
	if !known {
		once, _ = e.parsed.LoadOrStore(listed, sync.OnceValue(func() parsedFile {
			return e.parseAs(listed, e.dialectOf(listed, nil))
		}))
	}
	return once.(func() parsedFile)()
}

func (e *early) parseAs(listed *File, dialect *facts.Dialect) parsedFile {
	f := &File{Path: listed.Path, Hash: listed.Hash, Size: listed.Size, Role: role.Of(listed.Path), dialect: dialect}
	text, err := e.snapshot.Text(f)
	e.giveUpOn(err)
	if e.ctx().Err() != nil {
		return parsedFile{f, noFacts()}
	}
	found := e.snapshot.contents.parser.factsOf(f.Hash, dialect, text)
	f.Language, f.Unparsed = found.outline.Language, found.outline.Unparsed
	f.Partial = len(facts.Gaps(found.outline)) > 0
	f.Lines, f.Symbols = text.LineCount(), len(found.outline.Symbols)
	return parsedFile{f, found}
}

func (e *early) parseAll(listed []*File) []parsedFile {
	files := make([]parsedFile, len(listed))
	e.giveUpOn(parallel.Workers(e.ctx(), len(listed), func() func(int) error {
		return func(i int) error {
			files[i] = e.parse(listed[i])
			return nil
		}
	}))
	if e.ctx().Err() != nil {
		return nil
	}
	return files
}

// lookup gives the files that spell a name and whose facts pass a test.
func (e *early) lookup(name string, passes func(parsedFile) bool) []*File {
	once, _ := e.found.LoadOrStore(name, sync.OnceValue(func() []parsedFile {
		return e.parseAll(e.spelling(name, func(string) bool { return true }))
	}))
	return passing(once.(func() []parsedFile)(), passes)
}

func passing(parsed []parsedFile, passes func(parsedFile) bool) (files []*File) {
	for _, f := range parsed {
		if passes(f) {
			files = append(files, f.File)
		}
	}
	return files
}

// spelling lists the wanted files whose text has a name, or could bring it into their facts in another way.
func (e *early) spelling(name string, wanted func(path string) bool) []*File {
	if lower, ok := facts.CutAnyCaseKey(name); ok {
		hasName := func(_ int, text []byte) bool { return bytes.Contains(bytes.ToLower(text), []byte(lower)) }
		return e.matching(func(i int) bool { return wanted(e.snapshot.files[i].Path) }, hasName)
	}
	byDialect, byScript := map[*facts.Dialect][][]byte{}, map[string][][]byte{"": wordsFor(name, nil)}
	for _, dialect := range e.dialects {
		byDialect[dialect] = wordsFor(name, dialect.Languages)
		for _, language := range dialect.Languages {
			byScript[language] = wordsFor(name, []string{language})
		}
	}
	files := e.withAnyWord(wanted, func(f *File, note *textNote) [][]byte {
		if f.dialect.Name == table.Shebang {
			return byScript[note.script]
		}
		return byDialect[f.dialect]
	})
	slog.Debug("scanned for a name", "name", name, "files", len(files))
	return files
}

// wordsFor gives the words of which a file in any of the languages must have one, if a name is to be in its facts.
func wordsFor(name string, languages []string) [][]byte {
	words := [][]byte{grep.LongestWord(name)}
	for _, spelling := range all.Spellings(&facts.Dialect{Languages: languages}, name) {
		if spelling != name {
			words = append(words, grep.LongestWord(spelling))
		}
	}
	return words
}

// defines is the test that a segment's table of definitions stands for.
func defines(name string, leastCount int) func(parsedFile) bool {
	return func(f parsedFile) bool {
		count := 0
		for i := range f.outline.Symbols {
			if symbol := &f.outline.Symbols[i]; symbol.Name == name {
				count += definitionCount(symbol)
			}
		}
		return count >= leastCount
	}
}

func definitionCount(symbol *facts.Symbol) int {
	if symbol.Linkable() {
		return segment.LinkableCount
	}
	return 1
}

func mentions(name string) func(parsedFile) bool {
	return func(f parsedFile) (found bool) {
		f.uses.EachName(func(each string, _ int) { found = found || each == name })
		return found
	}
}

// dialectOf is what withIncluded makes of one file. around has the files that it is being asked for, against cycles.
func (e *early) dialectOf(f *File, around []*File) *facts.Dialect {
	if !isNameless(f.Path) || slices.Contains(around, f) {
		return f.dialect
	}
	// A file with a name comes before one that is only included itself.
	for _, nameless := range []bool{false, true} {
		for _, listed := range e.includes()[f.Path] {
			if isNameless(listed.Path) != nameless {
				continue
			}
			dialect := e.dialectOf(listed, append(around, f))
			if nameless && dialect == listed.dialect {
				continue
			}
			includer := e.parseAs(listed, dialect)
			if mentions(facts.IncludesText)(includer) && e.imports(includer, f) {
				return dialect
			}
		}
	}
	return f.dialect
}

func (e *early) imports(includer parsedFile, f *File) bool {
	finder := includeFinder{snapshot: e.snapshot, byBase: map[string][]string{path.Base(f.Path): {f.Path}}}
	return slices.ContainsFunc(includer.outline.Imports, func(imported facts.Import) bool {
		return slices.Contains(finder.find(includer.Path, imported.Module), f.Path)
	})
}

// findIncludes gives, for each nameless file, those whose text seems to include it, in order of path.
func (e *early) findIncludes() map[string][]*File {
	includers := map[string][]*File{}
	finder := includeFinder{snapshot: e.snapshot}
	for i, note := range e.noted() {
		for _, module := range note.includes {
			for _, included := range finder.find(e.snapshot.files[i].Path, module) {
				includers[included] = append(includers[included], e.snapshot.files[i])
			}
		}
	}
	return includers
}
