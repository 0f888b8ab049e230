package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/alecthomas/kong"

	"codetree/internal/render"
	"codetree/query"
)

type historyCommands struct {
	Changes  changesCommand  `cmd:"" help:"List the symbols that changed between two revisions, or since one."`
	Affected affectedCommand `cmd:"" help:"List the tests that reach what changed, and the commands that run them."`
	Tests    testsCommand    `cmd:"" help:"List the tests that reach a symbol, and the commands that run them."`
	History  historyCommand  `cmd:"" help:"List the commits that changed a symbol, a file or a text."`
	Blame    blameCommand    `cmd:"" help:"Show the commits that wrote some lines, with their messages."`
}

// comparisonFlags name the two sides of a comparison.
type comparisonFlags struct {
	Base   string `arg:"" optional:"" help:"A revision, A..B, A...B or A^!. The default is HEAD."`
	Head   string `arg:"" optional:"" help:"A revision. The default is the files on disk."`
	File   string `placeholder:"GLOB" help:"Compare only matching paths."`
	Commit string `placeholder:"REV" help:"Compare one commit with its first parent."`
	Staged bool   `aliases:"cached" help:"Compare what is staged, in place of the files on disk."`
	revFlag
	pageFlags
}

func (c *comparisonFlags) request() (query.ChangesRequest, error) {
	if c.Head != "" && c.Rev != "" {
		return query.ChangesRequest{}, errors.New("give HEAD or --rev, not both")
	}
	return query.ChangesRequest{
		Base: c.Base, Head: c.Head + c.Rev, Commit: c.Commit, Staged: c.Staged, FilePattern: c.File, Page: c.page(0),
	}, nil
}

type changesCommand struct {
	comparisonFlags
	Diff bool `help:"Show the changed lines, the riskiest first."`
}

func (c *changesCommand) Run(s *session) error {
	req, err := c.request()
	if err != nil {
		return err
	}
	req.Diff = c.Diff
	asText := func(w *render.Writer, r *query.ChangesResult) { w.Changes(r, c.Offset) }
	return answer(s, (*query.Engine).Changes, req, asText)
}

type affectedCommand struct{ comparisonFlags }

func (c *affectedCommand) Run(s *session) error {
	req, err := c.request()
	if err != nil {
		return err
	}
	asText := func(w *render.Writer, r *query.TestsResult) { w.TestsToRun(r, c.Offset) }
	return answer(s, (*query.Engine).Affected, req, asText)
}

type testsCommand struct {
	ID    string `arg:"" help:"A symbol's id or name, or path:line."`
	Scope string `placeholder:"GLOB" help:"Only tests in these files; a leading ! inverts it."`
	revFlag
	pageFlags
}

func (c *testsCommand) Run(s *session) error {
	req := query.ReferencesRequest{Rev: c.Rev, Symbol: c.ID, FilePattern: c.Scope, Page: c.page(0)}
	asText := func(w *render.Writer, r *query.TestsResult) { w.TestsToRun(r, c.Offset) }
	return answer(s, (*query.Engine).TestsOf, req, asText)
}

type sinceFlag struct {
	Since string `placeholder:"REV" help:"Leave out the commits that this revision has."`
}

type historyCommand struct {
	ID   string  `arg:"" optional:"" help:"A path, or a symbol: an id, Type.name, a bare name, or path:line."`
	Text anyText `placeholder:"TEXT" help:"List the commits that add or remove this text."`
	File string  `placeholder:"GLOB" help:"Look for the text only in matching paths."`
	sinceFlag
	revFlag
	pageFlags
}

func (c *historyCommand) Run(s *session) error {
	req := query.CommitsRequest{
		Rev: c.Rev, Base: c.Since, Target: c.ID, Text: string(c.Text), FilePattern: c.File,
		Page: c.page(query.DefaultLimit),
	}
	// The JSON of a symbol's history has a shape of its own.
	var commits *query.CommitsResult
	ask := func(engine *query.Engine, ctx context.Context, req query.CommitsRequest) (_ any, err error) {
		commits, err = engine.Commits(ctx, req)
		if err == nil && commits.Symbol != nil {
			return commits.Symbol, nil
		}
		return commits, err
	}
	return answer(s, ask, req, func(w *render.Writer, _ any) { w.Commits(req, commits) })
}

// anyText is a flag's value that may begin with a dash, as the name of an option does.
type anyText string

func (t *anyText) Decode(ctx *kong.DecodeContext) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() || token.Value == "" {
		return errors.New("give a text")
	}
	*t = anyText(fmt.Sprint(token.Value))
	return nil
}

type blameCommand struct {
	Lines string `arg:"" help:"PATH:LINE, PATH:FIRST-LAST, a whole file or a symbol."`
	sinceFlag
	revFlag
	pageFlags
}

func (c *blameCommand) Run(s *session) error {
	req := query.CommitsRequest{Rev: c.Rev, Base: c.Since, Target: c.Lines, Page: c.page(0)}
	asText := func(w *render.Writer, r *query.CommitsResult) { w.Commits(req, r) }
	return answer(s, (*query.Engine).Blame, req, asText)
}
