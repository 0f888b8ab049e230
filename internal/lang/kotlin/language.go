// Package kotlin is all that is known of Kotlin.
package kotlin

import (
	binding "github.com/alexaandru/go-sitter-forest/kotlin"

	"codetree/internal/code/kit"
	"codetree/internal/code/syntax"
	"codetree/internal/lang"
	"codetree/internal/lang/java"
	"codetree/internal/lang/table"
)

// Language describes Kotlin.
var Language = lang.Language{
	Name:     "kotlin",
	Title:    "Kotlin",
	Base:     &java.Language,
	Spelling: lang.Literally,
	Dialects: []lang.Dialect{
		{
			Name: "kotlin", Extensions: []string{".kt", ".kts"}, Reader: reader,
			Interpreters: []string{"kotlin"},
		},
	},
	Conventions: table.Conventions{
		TestSuffixes:      []string{"Test", "Spec"},
		PackageRoots:      []string{"kotlin"},
		PackageExtensions: []string{".kt"},
		EntryStems:        []string{"Main"},
		EntryFunctions:    []string{"main"},
	},
	Edits: lang.Edits{Renames: &renames},
	Rules: &rulebook,
	Patterns: lang.Patterns{
		Contexts: []string{"%s\n", "class z {\n%s\n}", "%s\nfun z() {}", "try {} %s\n"},
		Members:  []string{"z;", "val z = z;", "z: z", "z -> z;"},
	},
	Liveness: lang.Liveness{
		Called:             []string{"readObject", "writeObject", "readResolve", "writeReplace", "serial*"},
		Inert:              []string{"@Deprecated", "@Suppress"},
		DeclaresInterfaces: true,
		PrivateIsFinal:     true,
	},
	Routes: routeSupport,
	Credits: []lang.Credit{{
		Package:    "github.com/alexaandru/go-sitter-forest/kotlin",
		Source:     "https://github.com/fwcd/tree-sitter-kotlin",
		MITHolders: "2019 fwcd",
	}},
	Manual: lang.Manual{
		Kinds:    "class, interface, enum, object, function, method, constructor, property, const, type_alias",
		Exported: "not `private` or `internal`",
		Gaps: "A companion object is not a symbol. A bare call in a lambda with a receiver, as in `apply { " +
			"}`, is at best `possible`. The arguments of top-level annotations give no references.",
	},
}

var grammar = &syntax.Grammar{Open: binding.GetLanguage}

var reader = kit.WithRepair(kit.Reader{
	Grammar: grammar, Visit: visit, Blank: blank, ImplicitSelf: true, Overloads: true,
}, repair)
