package mcp

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"codetree/query"
)

// recallLimit is low because recalled notes come whole.
const recallLimit = 10

var memoryActions = []string{"save", "recall", "list", "delete", "get_context"}

var historyTools = []*tool{{
	name: "codetree_changes",
	description: "Symbols added, removed, moved or changed from base (HEAD; or A...B) to head (the worktree), " +
		"and callers that may break. With symbol: its commits.",
	params: []param{text("base", ""), text("head", ""), text("symbol", ""), filePatternParam, limitParam, cursorParam, maxTokensParam},
	run:    changes,
}, {
	name:        "codetree_memory",
	description: "Notes kept across conversations. One saved with a symbol is marked stale when that changes.",
	params: []param{
		text("action", "", memoryActions...).required(), text("key", ""), text("content", ""), text("query", ""), text("symbol", ""),
		limitParam, cursorParam,
	},
	effect: writesNotes,
	run:    memory,
}, {
	name:        "codetree_edit",
	description: "Replace old_string, which must occur once, or the whole definition symbol_id. Needs no prior read.",
	params: []param{
		text("file_path", ""), text("old_string", ""), text("new_string", "").required(), boolean("replace_all", ""),
		text("symbol_id", ""), text("expected_hash", "Refuse if the file's differs"),
	},
	effect: writesFiles,
	run:    edit,
}, {
	name:        "codetree_write",
	description: "Write a whole file, making its folders.",
	params:      []param{text("file_path", "").required(), text("content", "").required(), text("expected_hash", "")},
	effect:      writesFiles,
	run:         write,
}}

func changes(c *call) error {
	symbol, head := c.text("symbol"), cmp.Or(c.text("head"), c.text("rev"))
	page, err := c.page(query.DefaultLimit)
	if err != nil {
		return err
	}
	if symbol != "" {
		result, err := c.engine.History(c.ctx, query.HistoryRequest{Rev: head, Base: c.text("base"), Symbol: symbol, Page: page})
		if err == nil {
			c.out.History(result, page.Offset)
		}
		return err
	}
	result, err := c.engine.Changes(c.ctx, query.ChangesRequest{Base: c.text("base"), Head: head, FilePattern: c.text("file_pattern"), Page: page})
	if err == nil {
		c.out.Changes(result, page.Offset)
	}
	return err
}

func memory(c *call) (err error) {
	var result *query.NotesResult
	req := query.NotesRequest{Key: c.text("key"), Query: c.text("query"), Symbol: c.text("symbol")}
	switch action := c.text("action"); action {
	case "save":
		result, err = c.engine.SaveNote(c.ctx, req.Key, c.text("content"), req.Symbol)
		if err == nil {
			c.out.NoteChanged(result, "saved")
		}
	case "delete":
		result, err = c.engine.DeleteNote(c.ctx, req.Key)
		if err == nil {
			c.out.NoteChanged(result, "deleted")
		}
	case "recall", "list":
		usual := 0
		if action == "recall" {
			usual = recallLimit
		}
		req.Page, err = c.page(usual)
		if err != nil {
			return err
		}
		result, err = c.engine.Notes(c.ctx, req)
		if err == nil {
			c.out.Notes(result, req.Offset, action == "list")
		}
	case "get_context":
		var digest string
		digest, err = c.engine.NotesDigest(c.ctx, req)
		if err == nil {
			c.out.Print(cmp.Or(digest, "[no notes found]\n"))
		}
	default:
		err = fmt.Errorf("no action %q: use one of %s", action, strings.Join(memoryActions, ", "))
	}
	return err
}

func edit(c *call) error {
	return c.edited(c.engine.Edit(c.ctx, query.EditRequest{
		Path: c.text("file_path"), Old: c.text("old_string"), New: c.text("new_string"), All: c.boolean("replace_all"),
		Symbol: c.text("symbol_id"), ExpectedHash: c.text("expected_hash"), SessionID: c.text("session_id"),
	}))
}

func write(c *call) error {
	return c.edited(c.engine.Write(c.ctx, query.WriteRequest{
		Path: c.text("file_path"), Content: c.text("content"), ExpectedHash: c.text("expected_hash"), SessionID: c.text("session_id"),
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
