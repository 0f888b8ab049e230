package cli

import (
	"codetree/internal/render"
	"codetree/query"
)

type editCommands struct {
	Rename renameCommand `cmd:"" help:"Rename a symbol everywhere, and list what is left."`
	Undo   undoCommand   `cmd:"" help:"Take back codetree's last edit of this worktree."`
}

type renameCommand struct {
	ID       string `arg:"" help:"A symbol's id or name."`
	New      string `arg:"" help:"Its new name."`
	DryRun   bool   `help:"Show the diff and write nothing."`
	Possible bool   `help:"Also change the sites that may mean the symbol."`
}

func (c *renameCommand) Run(s *session) error {
	request := query.RenameRequest{Symbol: c.ID, To: c.New, Possible: c.Possible, DryRun: c.DryRun}
	return answer(s, (*query.Engine).Rename, request, (*render.Writer).Rename)
}

type undoCommand struct {
	DryRun bool `help:"Show the diff and write nothing."`
}

func (c *undoCommand) Run(s *session) error {
	return answer(s, (*query.Engine).Undo, query.UndoRequest{DryRun: c.DryRun}, (*render.Writer).Undo)
}
