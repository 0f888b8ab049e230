// Package rust is all that is known of Rust.
package rust

import (
	binding "github.com/alexaandru/go-sitter-forest/rust"

	"codetree/internal/code/kit"
	"codetree/internal/code/syntax"
	"codetree/internal/lang"
	"codetree/internal/lang/table"
)

// Language describes Rust.
var Language = lang.Language{
	Name:     "rust",
	Title:    "Rust",
	Spelling: spelling,
	Dialects: []lang.Dialect{
		{Name: "rust", Extensions: []string{".rs"}, Reader: reader},
	},
	Conventions: table.Conventions{
		TestMarks:      []string{`[\[:]\w*test\w*\b`},
		BranchWords:    []string{"loop", "match"},
		TestFolders:    []string{"benches"},
		TestScopes:     []string{"tests::", "test::"},
		BuildFolders:   []string{"target"},
		EntryStems:     []string{"main", "lib"},
		EntryFunctions: []string{"main"},
	},
	Edits:   lang.Edits{Renames: &renames},
	Rules:   &rulebook,
	Testing: &testRules,
	Patterns: lang.Patterns{
		Contexts: []string{
			"fn z() { %s; }", "%s {}", "type z = %s;", "fn z() { match z { %s } }", "struct z { %s }",
		},
		Members: []string{"z;", "z: z", "z => z,"},
	},
	Liveness: lang.Liveness{
		Inert:              []string{"#[inline", "#[derive(", "#[must_use"},
		DeclaresInterfaces: true,
	},
	Building: &building,
	Routes:   routeSupport,
	Credits: []lang.Credit{{
		Package:    "github.com/alexaandru/go-sitter-forest/rust",
		Source:     "https://github.com/tree-sitter/tree-sitter-rust",
		MITHolders: "2017 Maxim Sokolov",
	}},
	Manual: lang.Manual{
		Kinds: "function, method, struct, field, enum, variant, trait, impl, mod, macro, const, type_alias; " +
			"test and var (where a macro's arguments show one)",
		Exported: "`pub`",
		Gaps: "Items are read inside a macro's braces if they are plain Rust. Others that a macro makes are not " +
			"symbols, and nor are a variant's numbered fields. Other macro arguments are read as tokens.",
	},
}

var grammar = &syntax.Grammar{Open: binding.GetLanguage}

var reader = kit.WithRepair(kit.Reader{Grammar: grammar, Visit: visit, Wrappers: wrappersIn}, repair)
