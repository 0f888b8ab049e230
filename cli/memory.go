package cli

import (
	"cmp"
	"context"
	"errors"

	"codetree/internal/project/layout"
	"codetree/internal/render"
	"codetree/internal/session/state"
	"codetree/query"
)

type memoryCommands struct {
	Save   saveNoteCommand   `cmd:"" help:"Save a note, replacing any with the same key."`
	Recall recallCommand     `cmd:"" help:"Print the notes that match some words, best first."`
	List   listNotesCommand  `cmd:"" help:"List notes, newest first."`
	Delete deleteNoteCommand `cmd:"" help:"Delete a note."`
	Adopt  adoptNotesCommand `cmd:"" help:"Bring over the notes that a folder without git had before it was renamed."`
}

type saveNoteCommand struct {
	Key    string `arg:"" help:"The note's name."`
	Text   string `arg:"" help:"The note, or - to read it from stdin."`
	Symbol string `placeholder:"ID" help:"Mark the note stale once this symbol changes."`
}

func (c *saveNoteCommand) Run(s *session) error {
	if c.Text == "-" {
		text, err := s.readStdin()
		if err != nil {
			return err
		}
		if text.Lossy {
			return errors.New("a note must be text in UTF-8, or in UTF-16 with a byte order mark")
		}
		c.Text = string(text.Bytes)
	}
	save := func(e *query.Engine, ctx context.Context, key string) (*query.NotesResult, error) {
		return e.SaveNote(ctx, key, c.Text, c.Symbol)
	}
	return answer(s, save, c.Key, func(w *render.Writer, r *query.NotesResult) { w.NoteChanged(r, "saved") })
}

type recallCommand struct {
	Query  string `arg:"" help:"Words, or a key."`
	Symbol string `placeholder:"ID" help:"Only notes about this symbol."`
	pageFlags
}

func (c *recallCommand) Run(s *session) error {
	req := query.NotesRequest{Query: c.Query, Symbol: c.Symbol, Page: c.page(query.DefaultLimit)}
	return answer(s, (*query.Engine).Notes, req, func(w *render.Writer, r *query.NotesResult) {
		w.Notes(r, c.Offset, false)
	})
}

type listNotesCommand struct {
	Symbol string `placeholder:"ID" help:"Only notes about this symbol."`
	pageFlags
}

func (c *listNotesCommand) Run(s *session) error {
	req := query.NotesRequest{Symbol: c.Symbol, Page: c.page(0)}
	return answer(s, (*query.Engine).Notes, req, func(w *render.Writer, r *query.NotesResult) {
		w.Notes(r, c.Offset, true)
	})
}

type deleteNoteCommand struct {
	Key string `arg:"" help:"The note's name."`
}

func (c *deleteNoteCommand) Run(s *session) error {
	return answer(s, (*query.Engine).DeleteNote, c.Key, func(w *render.Writer, r *query.NotesResult) {
		w.NoteChanged(r, "deleted")
	})
}

type adoptNotesCommand struct {
	From string `arg:"" help:"The path that the folder had, or the store that memory list names."`
}

func (c *adoptNotesCommand) Run(s *session) error {
	project, err := layout.Find(cmp.Or(s.flags.Dir, "."))
	if err != nil {
		return err
	}
	adoption, err := state.Adopt(project, c.From)
	if err != nil {
		return err
	}
	return s.print(adoption, func(w *render.Writer) {
		w.Printf("adopted %s\n", render.Count(adoption.Adopted, "note"))
		if adoption.Left > 0 {
			w.Printf("left %s where the same key is in use here\n", render.Count(adoption.Left, "note"))
		}
	})
}
