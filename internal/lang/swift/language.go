// Package swift is all that is known of Swift.
package swift

import (
	"unsafe"

	binding "github.com/smacker/go-tree-sitter/swift"

	"codetree/internal/code/kit"
	"codetree/internal/code/syntax"
	"codetree/internal/lang"
	"codetree/internal/lang/table"
)

// Language describes Swift.
var Language = lang.Language{
	Name:     "swift",
	Title:    "Swift",
	Spelling: lang.Literally,
	Dialects: []lang.Dialect{
		{
			Name: "swift", Extensions: []string{".swift"}, Reader: reader,
			Interpreters: []string{"swift"},
		},
	},
	Conventions: table.Conventions{
		BranchWords:  []string{"guard"},
		TestSuffixes: []string{"Tests"},
		BuildFolders: []string{"Pods"},
	},
	Edits: lang.Edits{Renames: &renames},
	Rules: &rulebook,
	Patterns: lang.Patterns{
		Contexts: []string{"%s\n", "class z {\n%s\n}", "%s {}\n"},
		Members:  []string{"z;", "let z = z;", "z: z", "case z: z;"},
	},
	Liveness: lang.Liveness{
		Called:         []string{"CodingKeys"},
		PrivateIsFinal: true,
	},
	Building: &building,
	Credits: []lang.Credit{{
		Package:    "github.com/smacker/go-tree-sitter/swift",
		Source:     "https://github.com/alex-pinkus/tree-sitter-swift",
		MITHolders: "2021 alex-pinkus",
	}},
	Manual: lang.Manual{
		Kinds: "class (actors too), struct, enum, protocol, extension, function, method, init, property, " +
			"const (cases), type_alias, macro",
		Exported: "`public` or `open`",
		Gaps: "Macros are not expanded. Overloads with the same labels give `possible` callers. A file that " +
			"stops inside a block can use up the parser's budget, and then has no symbols.",
	},
}

var grammar = &syntax.Grammar{Open: func() unsafe.Pointer { return syntax.Binding(binding.GetLanguage()) }}

var reader = kit.WithRepair(kit.Reader{
	Grammar: grammar, Visit: visit, Blank: blank, ImplicitSelf: true, Overloads: true,
}, repair)
