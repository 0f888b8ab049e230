package query

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"codetree/cas"
	"codetree/gitindex"
	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/session/state"
)

// Limits on notes. One note must fit one reply.
const (
	maxKeyBytes     = 200
	maxContentBytes = 10_000
	digestBytes     = 2000
	defaultNotes    = 50
)

// Note is something remembered across conversations, for all of a repository's worktrees.
type Note struct {
	Key     string `json:"key"`
	Content string `json:"content"`
	// Symbol is the id of what the note is about. Stale is set if that has changed or gone since.
	Symbol  string    `json:"symbol,omitempty"`
	Stale   bool      `json:"stale"`
	SavedAt time.Time `json:"saved_at"`
}

// NotesResult lists the notes that were found, saved or deleted.
type NotesResult struct {
	Results []Note `json:"results"`
	Total   int    `json:"total"`
	// Warnings tell of a damaged state.db that was set aside, and of notes that a renamed folder left behind.
	Warnings []string `json:"warnings,omitempty"`
}

// NotesRequest asks for notes. Each field that is set narrows the list, which is newest first without a Query.
type NotesRequest struct {
	Key, Query, Symbol string
	Page
}

// state takes in, on first use, the notes that were saved before git init.
func (e *Engine) state() *state.DB {
	return part(e, func() *state.DB {
		db := state.Open(e.repo.Project().Store)
		if earlier, differs := e.repo.Project().StoreBeforeGit(); differs {
			if err := db.TakeNotesFrom(state.Open(earlier)); err != nil {
				slog.Warn("the notes from before git init stay where they were for now", "store", earlier, "cause", err)
			}
		}
		return &db
	})
}

// notesWarnings also says, if no note was found, where this folder's may have stayed when it was renamed.
func (e *Engine) notesWarnings(found int) []string {
	warnings := e.state().Warnings()
	if found == 0 {
		return append(state.StrayHints(e.repo.Project()), warnings...)
	}
	state.RecordFolder(e.repo.Project())
	return warnings
}

func (e *Engine) notesResult(notes []state.Note, total int) *NotesResult {
	result := &NotesResult{Results: []Note{}, Total: total, Warnings: e.notesWarnings(total)}
	for _, n := range notes {
		result.Results = append(result.Results, Note{n.Key, n.Content, n.Symbol, n.Stale, n.SavedAt.UTC().Truncate(time.Second)})
	}
	return result
}

// SaveNote replaces any note with the same key. symbol may be empty. The note is on disk when this returns.
func (e *Engine) SaveNote(ctx context.Context, key, content, symbol string) (*NotesResult, error) {
	note := state.Note{Key: strings.TrimSpace(key), Content: content, SavedAt: time.Now()}
	switch {
	case note.Key == "" || len(note.Key) > maxKeyBytes || strings.ContainsFunc(note.Key, unicode.IsControl):
		return nil, fmt.Errorf("give the note a key: one line of at most %d bytes", maxKeyBytes)
	case strings.TrimSpace(content) == "":
		return nil, errors.New("give the note some content; delete removes one")
	case len(content) > maxContentBytes:
		return nil, fmt.Errorf("a note holds at most %d bytes: split it among several keys", maxContentBytes)
	case !utf8.ValidString(key) || !utf8.ValidString(content):
		return nil, errors.New("a note must be UTF-8 text")
	}
	if symbol != "" {
		found, err := e.locateWithText(ctx, "", symbol)
		if err != nil {
			return nil, err
		}
		note.Symbol, note.SymbolHash = found.id(), sourceHash(found.doc, found.facts())
	}
	if err := e.state().SaveNote(note); err != nil {
		return nil, fmt.Errorf("the note was not saved: %w", err)
	}
	return e.notesResult([]state.Note{note}, 1), nil
}

// DeleteNote gives the note that it deleted, or none if there was no such key.
func (e *Engine) DeleteNote(_ context.Context, key string) (*NotesResult, error) {
	key = strings.TrimSpace(key)
	if key == "" {
		return nil, errors.New("give the key of the note to delete")
	}
	deleted, err := e.state().DeleteNote(key)
	return e.notesResult(deleted, len(deleted)), err
}

// Notes lists or recalls notes.
func (e *Engine) Notes(ctx context.Context, req NotesRequest) (*NotesResult, error) {
	notes, err := e.matchingNotes(ctx, req)
	if err != nil {
		return nil, err
	}
	page := pageOf(nil, req.orLimit(defaultNotes), notes)
	e.markStale(ctx, page)
	return e.notesResult(page, len(notes)), nil
}

// NotesDigest gives the notes that match, a line each, within 2 KB.
func (e *Engine) NotesDigest(ctx context.Context, req NotesRequest) (string, error) {
	notes, err := e.matchingNotes(ctx, req)
	// A line takes ten bytes or so, at the least.
	e.markStale(ctx, notes[:min(len(notes), digestBytes/10)])
	warnings := ""
	if all := e.notesWarnings(len(notes)); len(all) > 0 {
		warnings = all[len(all)-1] + "\n"
	}
	return warnings + state.Digest(notes, digestBytes-len(warnings)), err
}

func (e *Engine) matchingNotes(ctx context.Context, req NotesRequest) ([]state.Note, error) {
	notes, err := e.state().Notes()
	if err != nil {
		return nil, err
	}
	if key := strings.TrimSpace(req.Key); key != "" {
		notes = slices.DeleteFunc(notes, func(n state.Note) bool { return n.Key != key })
	}
	if id := req.Symbol; id != "" {
		// The id of a symbol that is gone still finds its notes.
		if !slices.ContainsFunc(notes, func(n state.Note) bool { return n.Symbol == id }) {
			found, err := e.locateWithText(ctx, "", id)
			if err != nil {
				return nil, err
			}
			id = found.id()
		}
		e.markStale(ctx, notes)
		notes = slices.DeleteFunc(notes, func(n state.Note) bool { return n.Symbol != id && n.Symbol != req.Symbol })
	}
	if text := strings.TrimSpace(req.Query); text != "" {
		notes = rankNotes(notes, text)
	}
	return notes, nil
}

// rankNotes is BM25 with the key counted twice. A note that merely holds the text comes after the rest.
func rankNotes(notes []state.Note, text string) []state.Note {
	var terms []string
	words.Each([]byte(text), func(term []byte, _ bool) { terms = append(terms, string(term)) })
	slices.Sort(terms)
	terms = slices.Compact(terms)

	counts, lengths := make([]map[string]int, len(notes)), make([]int, len(notes))
	holders, totalLength := map[string]int{}, 1
	scores := map[string]float64{}
	for i, n := range notes {
		all := strings.Join([]string{n.Key, n.Key, n.Symbol, n.Content}, "\n")
		counts[i] = map[string]int{}
		words.Each([]byte(all), func(term []byte, _ bool) {
			lengths[i]++
			if _, wanted := slices.BinarySearch(terms, string(term)); wanted {
				counts[i][string(term)]++
			}
		})
		for term := range counts[i] {
			holders[term]++
		}
		totalLength += lengths[i]
		if n.Key == text {
			scores[n.Key] = math.Inf(1)
		} else if strings.Contains(strings.ToLower(all), strings.ToLower(text)) {
			scores[n.Key] = math.SmallestNonzeroFloat64
		}
	}
	for i, n := range notes {
		norm := saturation * (1 - lengthEffect + lengthEffect*float64(lengths[i]*len(notes))/float64(totalLength))
		for _, term := range terms {
			count := float64(counts[i][term])
			scores[n.Key] += inverseFrequency(holders[term], len(notes)) * count / (count + norm)
		}
	}
	notes = slices.DeleteFunc(notes, func(n state.Note) bool { return scores[n.Key] == 0 })
	slices.SortStableFunc(notes, func(a, b state.Note) int { return cmp.Compare(scores[b.Key], scores[a.Key]) })
	return notes
}

// markStale also gives a note the new id of a symbol that has only moved.
func (e *Engine) markStale(ctx context.Context, notes []state.Note) {
	for i := range notes {
		if n := &notes[i]; n.Symbol != "" {
			id := e.findUnchanged(ctx, n.Symbol, n.SymbolHash)
			n.Symbol, n.Stale = cmp.Or(id, n.Symbol), id == ""
		}
	}
}

// findUnchanged gives the id that a symbol has now if its source still has this hash, or else nothing.
func (e *Engine) findUnchanged(ctx context.Context, id, hash string) string {
	path, ref := splitID(id)
	ref.ordinal = 0 // A new overload renumbers the others.
	inFile := func(path string) (id string, named bool) {
		doc, err := e.repo.Read(ctx, "", path)
		if err != nil {
			return "", false
		}
		outline, err := doc.Outline()
		if err != nil {
			return "", false
		}
		namesakes := definitionsOf(doc.Path, outline, ref.matches)
		for _, d := range namesakes {
			if sourceHash(doc, d.facts()) == hash {
				return d.id(), true
			}
		}
		return "", len(namesakes) > 0
	}
	if id, named := inFile(path); named {
		return id
	}
	s, err := e.repo.Snapshot(ctx, "")
	if err != nil {
		return ""
	}
	elsewhere, _ := findNamed(s, ref)
	for _, d := range elsewhere {
		if id, _ := inFile(d.path); id != "" {
			return id
		}
	}
	return ""
}

func splitID(id string) (path string, ref symbolRef) {
	path, name, _ := strings.Cut(id, facts.Separator)
	return path, parseSymbolRef(name)
}

// sourceHash is stored in notes, so it must stay as it is. It ignores the form of line ends.
func sourceHash(doc *gitindex.Document, s *facts.Symbol) string {
	lines := bytes.ReplaceAll(doc.Text.Lines(int(s.Start.Line), int(s.End.Line)), []byte("\r\n"), []byte("\n"))
	return cas.Sum(bytes.TrimSpace(lines)).String()
}
