package mcp

import "slices"

const instructions = `codetree indexes this repository and is always current. Prefer it to grep and whole-file reads.
- A how/where question, bug report, error or stack trace: codetree_explore, first.
- Known names: codetree_read with targets. To find a name: codetree_search.
- Text or a regex: codetree_search with mode; codetree_probe for the places alone.
- One file: codetree_outline, then read only the symbols that you need.
- Who calls or uses it: codetree_find_refs. What changed: codetree_changes.
- A first look: codetree_summary, codetree_structure. Notes for later: codetree_memory.
- To change files: codetree_edit, codetree_write (unless read-only).
A symbol is an id (path::Type::name#kind), Type.name, a bare name or path:line.
rev is a git revision (default: the files on disk), file_pattern a glob, max_tokens any reply's cap.`

// instructionsFor is empty for a set without the tools that the instructions name.
func instructionsFor(tools []*tool) string {
	if slices.Contains(tools, readTools[0]) {
		return instructions
	}
	return ""
}
