// Package toy is a language for the test that adds one. It reads TOML, and makes a symbol of each table.
package toy

import (
	"unsafe"

	binding "github.com/smacker/go-tree-sitter/toml"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/code/syntax"
	"codetree/internal/lang"
	"codetree/internal/lang/table"
)

// Language describes Toy.
var Language = lang.Language{
	Name:  "toy",
	Title: "Toy",
	Dialects: []lang.Dialect{{
		Name:         "toy",
		Extensions:   []string{".toy"},
		FileNames:    []string{"toyfile"},
		Interpreters: []string{"play"},
		Reader:       reader,
	}},
	Conventions: table.Conventions{TestSuffixes: []string{"_trial"}},
	Credits: []lang.Credit{{
		Package:    "github.com/smacker/go-tree-sitter/toml",
		Source:     "https://example.com/toy",
		MITHolders: "its authors",
	}},
	Manual: lang.Manual{Kinds: "struct", Exported: "never"},
}

var grammar = &syntax.Grammar{Open: func() unsafe.Pointer { return syntax.Binding(binding.GetLanguage()) }}

var reader = &kit.Reader{Grammar: grammar, Visit: visit}

func visit(x *kit.Extractor, n kit.Node) kit.Expr {
	if n.Kind() == "table" {
		x.Define(kit.Definition{Node: n, Name: n.First(), Kind: facts.Struct})
	}
	return x.Children(n)
}
