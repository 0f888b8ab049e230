// Package php is all that is known of PHP.
package php

import (
	"unsafe"

	binding "github.com/smacker/go-tree-sitter/php"

	"codetree/internal/code/kit"
	"codetree/internal/code/syntax"
	"codetree/internal/lang"
	"codetree/internal/lang/table"
)

// Language describes PHP.
var Language = lang.Language{
	Name:     "php",
	Title:    "PHP",
	Spelling: lang.LiterallyBut(map[string][]string{"class@anonymous": {"class"}}),
	Dialects: []lang.Dialect{
		{
			Name: "php", Extensions: []string{".php"}, Reader: reader,
			Interpreters: []string{"php"},
		},
	},
	Conventions: table.Conventions{
		TestSuffixes:   []string{"Test"},
		EntryStems:     []string{"index"},
		TraceLineLeads: []string{` on line `},
	},
	Edits: lang.Edits{Renames: &renames},
	Rules: &rulebook,
	Patterns: lang.Patterns{
		Contexts: []string{"<?php %s;", "<?php class z { %s }", "<?php %s {}", "<?php try {} %s"},
		Names:    []string{"z", "$z"},
		Members:  []string{"z;", "const z = 1;", "case z:"},
		Reserved: []string{
			"$GLOBALS", "$_COOKIE", "$_ENV", "$_FILES", "$_GET", "$_POST", "$_REQUEST", "$_SERVER", "$_SESSION",
		},
	},
	Liveness: lang.Liveness{
		PrivateIsFinal: true,
		IgnoresCase:    true,
	},
	Building: &building,
	Routes:   routeSupport,
	Credits: []lang.Credit{{
		Package:    "github.com/smacker/go-tree-sitter/php",
		Source:     "https://github.com/tree-sitter/tree-sitter-php",
		MITHolders: "2017 Josh Vera, GitHub; 2019 Max Brunsfeld, Amaan Qureshi, Christian Frøystad, Caleb White",
	}},
	Manual: lang.Manual{
		Kinds:    "class, interface, trait, enum, function, method, field, const, namespace (with braces)",
		Exported: "not `private`",
		Gaps: "Types come from declarations and from `@param`, `@return` and `@var`. Calls that go through " +
			"`__call` or a facade may be missed. Blade templates give no references. A global variable " +
			"is a symbol, with its `$`, where it is assigned outside any function; its usages in other files are " +
			"`possible`, and `$GLOBALS` is not followed. A function or a class that is written in another case " +
			"than its definition is `possible`, and such an override is not seen.",
	},
}

var grammar = &syntax.Grammar{Open: func() unsafe.Pointer { return syntax.Binding(binding.GetLanguage()) }}

var reader = kit.WithRepair(kit.Reader{Grammar: grammar, Visit: visit, IgnoresCase: true}, repair)
