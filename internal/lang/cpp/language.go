// Package cpp is all that is known of C++.
package cpp

import (
	"unsafe"

	binding "github.com/smacker/go-tree-sitter/cpp"

	"codetree/internal/code/kit"
	"codetree/internal/code/syntax"
	"codetree/internal/lang"
	"codetree/internal/lang/c"
	"codetree/internal/lang/table"
)

// Language describes C++.
var Language = lang.Language{
	Name:     "cpp",
	Title:    "C++",
	Aliases:  []string{"c++"},
	Base:     &c.Language,
	Spelling: lang.Literally,
	Dialects: []lang.Dialect{
		{
			Name: "cpp",
			Extensions: []string{
				".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".inl", ".tpp", ".tcc",
				".cppm", ".ccm", ".cxxm", ".ixx",
			},
			Reader: Reader,
		},
		{Name: "header", Extensions: []string{".h"}, Accepts: ownsHeader, Reader: Reader},
	},
	Conventions: table.Conventions{
		TestMarks:         []string{`^\s*TEST\w*\(`},
		TestSuffixes:      []string{"_test", "_unittest"},
		GeneratedSuffixes: []string{".pb"},
	},
	Edits: lang.Edits{Renames: &renames},
	Rules: &rulebook,
	Patterns: lang.Patterns{
		Contexts: []string{
			"void z() { %s; }", "%s", "%s;", "void z() { %s {} }", "%s {}", "class z { %s; };",
			"void z() { try {} %s }",
		},
		Members:  []string{"z;", "int z;"},
		Keywords: []string{"catch"},
	},
	Liveness: lang.Liveness{
		TypesDeclareNames: true,
		Called:            []string{"WinMain", "wmain", "DllMain"},
	},
	Credits: []lang.Credit{{
		Package:    "github.com/smacker/go-tree-sitter/cpp",
		Source:     "https://github.com/tree-sitter/tree-sitter-cpp",
		MITHolders: "2014 Max Brunsfeld",
	}},
	Manual: lang.Manual{
		Kinds:    "those of C; class, method, constructor, namespace; a concept is a type_alias",
		Exported: "not `static`, private or in an unnamed namespace",
		Gaps: "Those of C. Operators and implicit conversions are not calls. Receivers that depend on a template " +
			"parameter or on the build, and overloads that differ only in a constraint, give `possible` callers. " +
			"A module's `import` is not listed.",
	},
}

var grammar = &syntax.Grammar{Open: func() unsafe.Pointer { return syntax.Binding(binding.GetLanguage()) }}

// Reader is also tried on the files of languages that take in C++.
var Reader = &kit.Reader{Grammar: grammar, Visit: visit, Blank: blank, ImplicitSelf: true, Overloads: true}
