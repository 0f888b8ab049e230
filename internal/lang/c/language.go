// Package c is all that is known of C.
package c

import (
	"unsafe"

	binding "github.com/smacker/go-tree-sitter/c"

	"codetree/internal/code/kit"
	"codetree/internal/code/syntax"
	"codetree/internal/lang"
	"codetree/internal/lang/table"
)

// Language describes C.
var Language = lang.Language{
	Name:     "c",
	Title:    "C",
	Spelling: lang.Literally,
	Dialects: []lang.Dialect{
		{Name: "c", Extensions: []string{".c"}, Reader: reader},
		{Name: "header", Extensions: []string{".h"}, Reader: reader},
	},
	Conventions: table.Conventions{
		EntryStems:     []string{"main"},
		EntryFunctions: []string{"main"},
	},
	Edits: lang.Edits{Renames: &renames},
	Rules: &rulebook,
	Patterns: lang.Patterns{
		Contexts: []string{"void z() { %s; }", "%s", "%s;", "void z() { %s {} }", "%s {}"},
		Members:  []string{"z;", "int z;"},
	},
	Liveness: lang.Liveness{
		TypesDeclareNames: true,
		Called:            []string{"WinMain", "wmain", "DllMain"},
	},
	Building: &building,
	Credits: []lang.Credit{{
		Package:    "github.com/smacker/go-tree-sitter/c",
		Source:     "https://github.com/tree-sitter/tree-sitter-c",
		MITHolders: "2014 Max Brunsfeld",
	}},
	Manual: lang.Manual{
		Kinds:    "function, struct (unions too), enum, type_alias, macro, const (enumerators too), var, field",
		Exported: "not `static`",
		Gaps: "What a macro declares is missing, except for fields, which are symbols in the macro, and the " +
			"functions that it names after its arguments in its own file. Those cannot be renamed. " +
			"A macro used as an attribute gives no reference. " +
			"`#if 0` is skipped; of branches that each hold part of one construct, " +
			"only the first is read. An included file of unknown extension is read as C, but cannot be edited " +
			"by symbol, and its changes are not listed by symbol.",
	},
}

var grammar = &syntax.Grammar{Open: func() unsafe.Pointer { return syntax.Binding(binding.GetLanguage()) }}

var reader = &kit.Reader{Grammar: grammar, Visit: Visitor{}.Visit, Blank: blankC, KeysMembers: true}
