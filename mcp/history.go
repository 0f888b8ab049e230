package mcp

import "codetree/query"

var historyTools = []*tool{{
	name: "codetree_changes",
	description: "Symbols changed from base (HEAD; or A...B) to head (the worktree), and callers that may break. " +
		"With symbol or text: commits.",
	params: []param{
		text("base", ""), text("head", ""), revParam.unlisted(), text("commit", ""), boolean("staged", ""),
		boolean("diff", "Show hunks"), boolean("tests", ""),
		symbolParam.described("Or a path, or path:10-12 to blame"), text("text", "Added or removed"),
		// A path is not looked up as it is for a search, since what changed there may be that it is gone.
		filePatternParam.spelled("path", "file_path"),
		limitParam, cursorParam,
	},
	run: changes,
}}

func changes(c *call) error {
	head, err := c.either("head", "rev")
	if err != nil {
		return err
	}
	if c.boolean("diff") {
		c.out.Budget = c.readBudget()
	}
	page, err := c.page(query.DefaultLimit)
	if err != nil {
		return err
	}
	if c.asksFor("symbol") || c.asksFor("text") {
		return history(c, head, page)
	}
	req := query.ChangesRequest{
		Base: c.text("base"), Head: head, Commit: c.text("commit"), Staged: c.boolean("staged"),
		Diff: c.boolean("diff"), FilePattern: c.text("file_pattern"), Page: page,
	}
	if c.boolean("tests") {
		result, err := c.engine.Affected(c.ctx, req)
		if err == nil {
			c.out.TestsToRun(result, page.Offset)
		}
		return err
	}
	result, err := c.engine.Changes(c.ctx, req)
	if err == nil {
		c.out.Changes(result, page.Offset)
	}
	return err
}

func history(c *call, head string, page query.Page) error {
	if err := c.refuse("with symbol or text, which list commits", "diff", "commit", "staged", "tests"); err != nil {
		return err
	}
	if !c.asksFor("text") {
		if err := c.refuse("with symbol, which may be written as path::name", "file_pattern"); err != nil {
			return err
		}
	}
	req := query.CommitsRequest{
		Rev: head, Base: c.text("base"), Target: c.text("symbol"), Text: c.text("text"),
		FilePattern: c.text("file_pattern"), Page: page,
	}
	result, err := c.engine.Commits(c.ctx, req)
	if err == nil {
		c.out.Commits(req, result)
	}
	return err
}
