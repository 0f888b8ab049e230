package edit

import "slices"

// rules is what edits must know of a language and cannot see in its syntax trees.
type rules struct {
	// IndentedBlocks is set when a block ends where its indentation does.
	IndentedBlocks bool
	// CommasTerminate is set when a comma in a body ends a field, and other definitions there have none.
	CommasTerminate bool
	// EmptyStatement is set when a block may not be empty. It does nothing.
	EmptyStatement string
	// Openers and Closers are the tokens around such a block.
	Openers, Closers []string
}

func (r rules) Opens(token string) bool { return slices.Contains(r.Openers, token) }

func (r rules) Closes(token string) bool { return slices.Contains(r.Closers, token) }

var rulesByLanguage = map[string]rules{
	"python": {IndentedBlocks: true, EmptyStatement: "pass", Openers: []string{":"}},
	"zig":    {CommasTerminate: true},
	"bash": {
		EmptyStatement: ":", Openers: []string{"{", "(", "then", "else", "do"},
		Closers: []string{"}", ")", "else", "elif", "fi", "done"},
	},
}

func (s *Source) rules() rules { return rulesByLanguage[s.Outline().Language] }
