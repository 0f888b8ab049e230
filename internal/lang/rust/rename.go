package rust

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
	"codetree/internal/lang"
)

var renames = lang.Renames{
	Keywords: `
		Self abstract as async await become box break const continue crate do dyn else enum extern false final fn
		for if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait
		true try type typeof unsafe unsized use virtual where while yield _`,
	Entries: "main",
	// A block that implements a trait has no methods but those of the trait.
	LibraryNeeds: func(string) bool { return true },
	Apart:        func(a, b facts.Kind) bool { return a != b && (a == facts.Macro || a == facts.Field) },
	FormOf:       formOf,
}

func formOf(token syntax.Node) lang.Form {
	pair := token.Parent()
	switch {
	case pair.Kind() == "shorthand_field_initializer":
		return lang.Shorthand
	case token.Kind() == "shorthand_field_identifier":
		return lang.ShorthandPattern
	case !pair.Is("field_initializer", "field_pattern") || pair.Last().Kind() != "identifier":
		return lang.Plain
	case token == pair.Last():
		return lang.Value
	}
	return lang.Key
}
