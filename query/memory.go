package query

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"codetree/internal/project/layout"
	"codetree/internal/session/state"
	"codetree/query/internal/notes"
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

// openState takes in the notes that were saved before git init.
func openState(project layout.Project) *state.DB {
	db := state.Open(project.Store)
	if earlier, differs := project.StoreBeforeGit(); differs {
		if err := db.TakeNotesFrom(state.Open(earlier)); err != nil {
			slog.Warn("the notes from before git init stay where they were for now", "store", earlier, "cause", err)
		}
	}
	return &db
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

func (e *Engine) notesResult(saved []state.Note, total int) *NotesResult {
	result := &NotesResult{Results: []Note{}, Total: total, Warnings: e.notesWarnings(total)}
	for _, n := range saved {
		savedAt := n.SavedAt.UTC().Truncate(time.Second)
		result.Results = append(result.Results, Note{n.Key, n.Content, n.Symbol, n.Stale, savedAt})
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
		note.Symbol, note.SymbolHash = found.ID(), notes.SourceHash(found.doc, found.Facts())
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
	saved, err := e.matchingNotes(ctx, req)
	if err != nil {
		return nil, err
	}
	page := pageOf(nil, req.orLimit(defaultNotes), saved)
	notes.MarkStale(ctx, e.repo, page)
	return e.notesResult(page, len(saved)), nil
}

// NotesDigest gives the notes that match, a line each, within 2 KB.
func (e *Engine) NotesDigest(ctx context.Context, req NotesRequest) (string, error) {
	saved, err := e.matchingNotes(ctx, req)
	// A line takes ten bytes or so, at the least.
	notes.MarkStale(ctx, e.repo, saved[:min(len(saved), digestBytes/10)])
	warnings := ""
	if all := e.notesWarnings(len(saved)); len(all) > 0 {
		warnings = all[len(all)-1] + "\n"
	}
	return warnings + state.Digest(saved, digestBytes-len(warnings)), err
}

func (e *Engine) matchingNotes(ctx context.Context, req NotesRequest) ([]state.Note, error) {
	saved, err := e.state().Notes()
	if err != nil {
		return nil, err
	}
	if key := strings.TrimSpace(req.Key); key != "" {
		saved = slices.DeleteFunc(saved, func(n state.Note) bool { return n.Key != key })
	}
	if id := req.Symbol; id != "" {
		// The id of a symbol that is gone still finds its notes.
		if !slices.ContainsFunc(saved, func(n state.Note) bool { return n.Symbol == id }) {
			found, err := e.locateWithText(ctx, "", id)
			if err != nil {
				return nil, err
			}
			id = found.ID()
		}
		notes.MarkStale(ctx, e.repo, saved)
		saved = slices.DeleteFunc(saved, func(n state.Note) bool { return n.Symbol != id && n.Symbol != req.Symbol })
	}
	if text := strings.TrimSpace(req.Query); text != "" {
		saved = notes.Rank(saved, text)
	}
	return saved, nil
}
