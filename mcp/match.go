package mcp

import "codetree/query"

// These modes of codetree_search have requests of their own.
const (
	patternMode = "pattern"
	unusedMode  = "unused"
)

func searchByPattern(c *call) (err error) {
	if err := c.refuse("with mode=pattern", "kind", "ignore_case", "context", "exported"); err != nil {
		return err
	}
	req := query.MatchRequest{Rev: c.text("rev"), Pattern: c.text("query"), Language: c.text("language")}
	req.Page, err = c.page(referenceLimit)
	if err != nil {
		return err
	}
	req.FilePattern, err = c.filePattern()
	if err != nil {
		return err
	}
	result, err := c.engine.Match(c.ctx, req)
	if err == nil {
		c.out.Match(result, req)
	}
	return err
}

func searchUnused(c *call) (err error) {
	if err := c.refuse("with mode=unused", "kind", "language", "ignore_case", "context"); err != nil {
		return err
	}
	req := query.UnusedRequest{Rev: c.text("rev"), Exported: c.boolean("exported")}
	if name := c.text("query"); name != "*" && name != unusedMode {
		req.Name = name
	}
	req.Page, err = c.page(referenceLimit)
	if err != nil {
		return err
	}
	req.FilePattern, err = c.filePattern()
	if err != nil {
		return err
	}
	result, err := c.engine.Unused(c.ctx, req)
	if err == nil {
		c.out.Unused(result, req)
	}
	return err
}

func rewrite(c *call, req query.EditRequest) error {
	result, err := c.engine.Rewrite(c.ctx, req)
	if err != nil {
		return c.edited(err)
	}
	return c.edited(nil, result.Files...)
}
