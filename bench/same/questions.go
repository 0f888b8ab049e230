package main

import (
	"fmt"
	"strings"

	"codetree/bench/internal/stats"
)

// costlyShare is how many symbols there are for each one that also gets the slow questions.
const costlyShare = 10

type symbol struct{ ID, Name, Path, Signature, Doc string }

type arguments = map[string]any

// question is a call of an MCP tool or, without a tool, a command.
type question struct {
	tool      string
	arguments arguments
	command   []string
}

func (q question) String() string {
	if q.tool != "" {
		return fmt.Sprint(q.tool, " ", q.arguments)
	}
	return "codetree " + strings.Join(q.command, " ")
}

func call(tool string, given arguments) question {
	return question{tool: "codetree_" + tool, arguments: given}
}

func command(words ...string) question { return question{command: append(words, "--json")} }

// questions covers every kind of read, for the project and for count symbols spread over it.
func questions(symbols []symbol, count int) []question {
	asked := []question{
		call("summary", arguments{}),
		call("structure", arguments{}),
		call("changes", arguments{}),
		call("changes", arguments{"base": "HEAD~10", "head": "HEAD"}),
		call("search", arguments{"query": "error", "rev": "HEAD~10"}),
		command("search", "--limit", "0"),
		command("files"),
		command("changes", "HEAD~10"),
	}
	for i, s := range stats.Spread(symbols, count) {
		asked = append(asked, quickQuestions(s)...)
		if i%costlyShare == 0 {
			asked = append(asked, costlyQuestions(s)...)
		}
	}
	return asked
}

func quickQuestions(s symbol) []question {
	asked := []question{
		call("read", arguments{"symbol_id": s.ID}),
		call("read", arguments{"symbol_id": s.Name}),
		call("outline", arguments{"file_path": s.Path}),
		call("search", arguments{"query": s.Name}),
		call("search", arguments{"query": s.Name, "mode": "text"}),
		call("find_refs", arguments{"symbol": s.Path, "relation": "importers"}),
	}
	for _, relation := range []string{"usages", "callers", "callees", "implementations"} {
		asked = append(asked, call("find_refs", arguments{"symbol": s.ID, "relation": relation}))
	}
	return asked
}

func costlyQuestions(s symbol) []question {
	return []question{
		call("read", arguments{"file_path": s.Path}),
		call("search", arguments{"query": s.Name, "mode": "exact"}),
		call("search", arguments{"query": s.Name, "mode": "fuzzy"}),
		call("probe", arguments{"query": s.Name}),
		call("find_refs", arguments{"symbol": s.ID, "relation": "impact"}),
		call("explore", arguments{"query": s.Signature + " " + s.Doc}),
		command("symbol", s.ID),
		command("usages", s.ID),
	}
}
