package cli

import (
	"errors"

	"codetree/internal/render"
	"codetree/query"
)

type historyCommands struct {
	Changes changesCommand `cmd:"" help:"List the symbols that changed between two revisions, or since one."`
	History historyCommand `cmd:"" help:"List the commits that changed a symbol."`
}

type changesCommand struct {
	Base string `arg:"" optional:"" help:"A revision, A..B or A...B. The default is HEAD."`
	Head string `arg:"" optional:"" help:"A revision. The default is the files on disk."`
	File string `placeholder:"GLOB" help:"Compare only matching paths."`
	revFlag
	pageFlags
}

func (c *changesCommand) Run(s *session) error {
	if c.Head != "" && c.Rev != "" {
		return errors.New("give HEAD or --rev, not both")
	}
	req := query.ChangesRequest{Base: c.Base, Head: c.Head + c.Rev, FilePattern: c.File, Page: c.page(0)}
	return answer(s, (*query.Engine).Changes, req, func(w *render.Writer, r *query.ChangesResult) { w.Changes(r, c.Offset) })
}

type historyCommand struct {
	ID    string `arg:"" help:"An id, Type.name, a bare name, or path:line."`
	Since string `placeholder:"REV" help:"Leave out the commits that this revision has."`
	revFlag
	pageFlags
}

func (c *historyCommand) Run(s *session) error {
	req := query.HistoryRequest{Rev: c.Rev, Base: c.Since, Symbol: c.ID, Page: c.page(query.DefaultLimit)}
	return answer(s, (*query.Engine).History, req, func(w *render.Writer, r *query.HistoryResult) { w.History(r, c.Offset) })
}
