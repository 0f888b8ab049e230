package cli

import (
	"codetree/internal/render"
	"codetree/query"
)

type editCommands struct {
	Undo undoCommand `cmd:"" help:"Take back codetree's last edit of this worktree."`
}

type undoCommand struct {
	DryRun bool `help:"Show the diff and write nothing."`
}

func (c *undoCommand) Run(s *session) error {
	return answer(s, (*query.Engine).Undo, query.UndoRequest{DryRun: c.DryRun}, (*render.Writer).Undo)
}
