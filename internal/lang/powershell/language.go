// Package powershell is all that is known of PowerShell.
package powershell

import (
	binding "github.com/alexaandru/go-sitter-forest/powershell"

	"codetree/internal/code/kit"
	"codetree/internal/code/syntax"
	"codetree/internal/lang"
	"codetree/internal/lang/table"
)

// Language describes PowerShell.
var Language = lang.Language{
	Name:  "powershell",
	Title: "PowerShell",
	Dialects: []lang.Dialect{
		{Name: "powershell", Extensions: []string{".ps1", ".psm1"}, Interpreters: []string{"pwsh"}, Reader: reader},
	},
	Conventions: table.Conventions{TestSuffixes: []string{".Tests"}, TestBlocks: []string{"It"}},
	Edits:       lang.Edits{Renames: &renames},
	Rules:       &rulebook,
	Patterns:    lang.Patterns{ParenthesesAct: true, Names: []string{"z", "$z"}},
	Liveness:    lang.Liveness{IgnoresCase: true},
	Credits: []lang.Credit{{
		Package:    "github.com/alexaandru/go-sitter-forest/powershell",
		Source:     "https://github.com/airbus-cert/tree-sitter-powershell",
		MITHolders: "2023 Airbus CERT",
	}},
	Manual: lang.Manual{
		Kinds:    "function (filters too), class, method, constructor, field, enum, variant, test (Pester's)",
		Exported: "not `hidden`",
		Gaps: "A function or a type that is written in another case than its definition is `possible`, and a " +
			"field is then missed, so nothing is renamed. " +
			"Variables are not symbols. An empty script block whose braces are on two lines is a syntax error.",
	},
}

var grammar = &syntax.Grammar{Open: binding.GetLanguage}

var reader = kit.WithRepair(kit.Reader{Grammar: grammar, Visit: visit, IgnoresCase: true}, repair)
