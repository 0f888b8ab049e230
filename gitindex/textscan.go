package gitindex

import (
	"bytes"
	"slices"
	"sync"

	"codetree/cas"
	"codetree/internal/base/parallel"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/index/grep"
	"codetree/internal/index/segment"
	"codetree/internal/lang/all"
	"codetree/internal/lang/table"
)

// textNotes keep what has been learnt of each text, until the index is whole.
type textNotes struct {
	mu    sync.Mutex
	notes map[segment.Key]*textNote
}

type textNote struct {
	// includes are the nameless files that the text seems to include.
	includes []string
	words    grep.WordFilter
	// script is the language that the first line of a file without an extension names, if any.
	script string
}

// of gives each file's note, or nil.
func (t *textNotes) of(files []*File) []*textNote {
	t.mu.Lock()
	defer t.mu.Unlock()
	notes := make([]*textNote, len(files))
	for i, f := range files {
		notes[i] = t.notes[f.key()]
	}
	return notes
}

// add takes note of bytes that are known to have the hash.
func (t *textNotes) add(hash cas.Hash, dialect *facts.Dialect, raw []byte) *textNote {
	text := textToScan(dialect, raw)
	note := &textNote{words: grep.NewWordFilter(text)}
	if dialect.Name == table.Shebang {
		firstLine, _, _ := bytes.Cut(text, []byte("\n"))
		note.script, _ = all.ReaderOf(dialect, string(firstLine))
	}
	for _, module := range facts.MayInclude(text) {
		if isNameless(module) {
			note.includes = append(note.includes, module)
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.notes == nil {
		t.notes = map[segment.Key]*textNote{}
	}
	t.notes[segment.Key{Hash: hash, Recipe: dialect.Recipe()}] = note
	return note
}

// textToScan does not copy bytes that are their own text, which would take longer than reading them did.
func textToScan(dialect *facts.Dialect, raw []byte) []byte {
	if all.ViewOf(dialect) == nil && textfile.IsVerbatim(raw) {
		return raw
	}
	return all.Text(dialect, raw).Bytes
}

// scan reads the wanted files, which it numbers as the snapshot does, and lends their bytes to visit.
func (e *early) scan(wanted func(i int) bool, visit func(i int, raw []byte) error) {
	s := e.snapshot
	var numbers []int
	for i := range s.files {
		if wanted(i) {
			numbers = append(numbers, i)
		}
	}
	e.giveUpOn(parallel.Workers(e.ctx(), len(numbers), func() func(int) error {
		var raw bytes.Buffer
		return func(n int) error {
			i := numbers[n]
			if err := s.contents.disk.readInto(&raw, s.config, s.files[i].Path); err != nil {
				return err
			}
			return visit(i, raw.Bytes())
		}
	}))
}

// matching lists the wanted files whose text matches. Whoever uses one reads it again, and checks its hash.
func (e *early) matching(wanted func(i int) bool, matches func(i int, text []byte) bool) (found []*File) {
	files := e.snapshot.files
	matched := make([]bool, len(files))
	e.scan(wanted, func(i int, raw []byte) error {
		if len(raw) != files[i].Size {
			return ErrOvertaken
		}
		matched[i] = matches(i, textToScan(files[i].dialect, raw))
		return nil
	})
	for i, f := range files {
		if matched[i] {
			found = append(found, f)
		}
	}
	return found
}

// withAnyWord lists the wanted files that have one of their words.
func (e *early) withAnyWord(wanted func(path string) bool, wordsOf func(*File, *textNote) [][]byte) []*File {
	files, notes := e.snapshot.files, e.noted()
	if notes == nil {
		return nil
	}
	mayHave := func(i int) bool {
		return slices.ContainsFunc(wordsOf(files[i], notes[i]), notes[i].words.MayHave) && wanted(files[i].Path)
	}
	return e.matching(mayHave, func(i int, text []byte) bool {
		isInText := func(word []byte) bool { return grep.HasWord(text, word) }
		return slices.ContainsFunc(wordsOf(files[i], notes[i]), isInText)
	})
}

// noteAll gives a note for every file, or nothing if the question has been given up.
func (e *early) noteAll() []*textNote {
	files := e.snapshot.files
	notes := e.notes.of(files)
	e.scan(func(i int) bool { return notes[i] == nil }, func(i int, raw []byte) error {
		// A note outlives the question, so it must be of the very bytes.
		if cas.Sum(raw) != files[i].Hash {
			return ErrOvertaken
		}
		notes[i] = e.notes.add(files[i].Hash, files[i].dialect, raw)
		return nil
	})
	if e.ctx().Err() != nil {
		return nil
	}
	return notes
}

// Matching scans an early snapshot for the wanted paths whose text matches. Of each file it gives only the path and
// what Text needs. For a snapshot that has its filters it reports false.
func (s *Snapshot) Matching(wanted func(path string) bool, matches func(text []byte) bool) (_ []*File, isEarly bool) {
	if s.early == nil {
		return nil, false
	}
	return s.early.matching(
		func(i int) bool { return wanted(s.files[i].Path) },
		func(_ int, text []byte) bool { return matches(text) },
	), true
}
