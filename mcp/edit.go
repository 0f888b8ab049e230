package mcp

import (
	"errors"

	"codetree/query"
)

var editTools = []*tool{{
	name:        "codetree_edit",
	description: "Replace old_string, which must occur once, or the whole definition symbol_id. Needs no prior read.",
	params: []param{
		filePathParam,
		text("old_string", "").spelled("old_str"),
		text("new_string", "").spelled("new_str").required(),
		boolean("replace_all", ""),
		symbolIDParam,
		text("expected_hash", "Refuse if the file's differs"),
	},
	effect: writesFiles,
	run:    edit,
}, {
	name:        "codetree_write",
	description: "Write a whole file, making its folders.",
	params:      []param{filePathParam.required(), text("content", "").required(), text("expected_hash", "")},
	effect:      writesFiles,
	run:         write,
}}

func edit(c *call) error {
	if c.asksFor("symbol_id") && !c.asksFor("old_string") {
		if err := c.refuse("without old_string", "replace_all"); err != nil {
			return err
		}
	}
	return c.edited(c.engine.Edit(c.ctx, query.EditRequest{
		Path: c.text("file_path"), Old: c.text("old_string"), New: c.text("new_string"), All: c.boolean("replace_all"),
		Symbol: c.text("symbol_id"), ExpectedHash: c.text("expected_hash"), SessionID: c.text("session_id"),
	}))
}

func write(c *call) error {
	return c.edited(c.engine.Write(c.ctx, query.WriteRequest{
		Path: c.text("file_path"), Content: c.text("content"),
		ExpectedHash: c.text("expected_hash"), SessionID: c.text("session_id"),
	}))
}

func (c *call) edited(result *query.EditResult, err error) error {
	var refusal *query.Refusal
	if errors.As(err, &refusal) {
		c.out.Refusal(refusal)
	} else if err == nil {
		c.out.Edit(result)
	}
	return err
}
