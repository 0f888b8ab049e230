// Package typescript is all that is known of TypeScript.
package typescript

import (
	"unsafe"

	tsx "github.com/smacker/go-tree-sitter/typescript/tsx"
	binding "github.com/smacker/go-tree-sitter/typescript/typescript"

	"codetree/internal/code/kit"
	"codetree/internal/code/syntax"
	"codetree/internal/lang"
	"codetree/internal/lang/javascript"
)

// Language describes TypeScript.
var Language = lang.Language{
	Name:     "typescript",
	Title:    "TypeScript",
	Base:     &javascript.Language,
	Spelling: javascript.Spelling,
	Dialects: []lang.Dialect{
		{
			Name: "typescript", Extensions: []string{".ts", ".mts", ".cts"}, Reader: reader,
			Interpreters: []string{"ts-node", "tsx", "deno", "bun"},
		},
		{
			Name:       "typescript-declarations",
			Extensions: []string{".d.ts", ".d.mts", ".d.cts"},
			Reader:     declarationsReader,
		},
		{Name: "tsx", Extensions: []string{".tsx"}, Reader: tsxReader},
		// Flow's annotations are close enough to TypeScript's.
		{Name: "javascript", Rescue: true, Reader: flowReader},
	},
	Patterns: lang.Patterns{
		Contexts: []string{
			"%s", "class z { %s }", "z = { %s }", "switch (z) { %s }", "try {} %s", "%s {}", "%s class z {}",
			"type z = %s", "interface z { %s }",
		},
		Members:  []string{"case z:"},
		Keywords: []string{"if", "for", "while", "switch", "catch", "finally", "function", "class"},
	},
	Liveness: lang.Liveness{
		PrivateIsFinal: true,
	},
	Rules: javascript.TypedRulebook("typescript"),
	Credits: []lang.Credit{{
		Package:    "github.com/smacker/go-tree-sitter/typescript/typescript",
		Source:     "https://github.com/tree-sitter/tree-sitter-typescript",
		MITHolders: "2017 Max Brunsfeld",
	}, {
		Package:    "github.com/smacker/go-tree-sitter/typescript/tsx",
		Source:     "https://github.com/tree-sitter/tree-sitter-typescript",
		MITHolders: "2017 Max Brunsfeld",
	}},
	Manual: lang.Manual{
		Kinds:    "those of JavaScript; interface, type_alias, enum, variant, namespace",
		Exported: "`export`",
		Gaps:     "Those of JavaScript. The members of a type literal are symbols only in an alias.",
	},
}

// Grammar is also that of the languages that build on this one.
var Grammar = &syntax.Grammar{Open: func() unsafe.Pointer { return syntax.Binding(binding.GetLanguage()) }}

var tsxGrammar = &syntax.Grammar{Open: func() unsafe.Pointer { return syntax.Binding(tsx.GetLanguage()) }}

var (
	reader             = separatingFirst(kit.WithRepair(kit.Reader{Grammar: Grammar, Visit: Visit}, Repair))
	declarationsReader = kit.WithRepair(kit.Reader{Grammar: Grammar, Visit: Visit, Declarations: true}, Repair)
	tsxReader          = kit.WithRepair(kit.Reader{Grammar: tsxGrammar, Visit: Visit}, repairWithMarkup)
	flowReader         = &kit.Reader{Grammar: tsxGrammar, Visit: Visit}
)
