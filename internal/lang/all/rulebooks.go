package all

import (
	"sync"

	"codetree/internal/code/infer"
	"codetree/internal/lang/table"
)

// Rulebooks hands the resolver the rules of every language.
type Rulebooks struct{}

// noRules serves plain text, and the languages that have no references.
var noRules infer.Rulebook

var rulebooks = sync.OnceValue(func() map[string]*infer.Rulebook {
	books := map[string]*infer.Rulebook{}
	for _, l := range Languages {
		for owner := l; owner != nil && books[l.Name] == nil; owner = owner.Base {
			books[l.Name] = owner.Rules
		}
	}
	return books
})

// OfLanguage implements infer.Rulebooks.
func (Rulebooks) OfLanguage(name string) *infer.Rulebook {
	if book := rulebooks()[name]; book != nil {
		return book
	}
	return &noRules
}

// OfPath implements infer.Rulebooks. Where its text decides among the languages of one family, it takes the first.
func (r Rulebooks) OfPath(path string) *infer.Rulebook {
	languages := table.DialectOf(path).Languages
	if len(languages) == 0 {
		return nil
	}
	first := r.OfLanguage(languages[0])
	for _, other := range languages[1:] {
		if r.OfLanguage(other).Family != first.Family {
			return infer.ByText
		}
		if first.KeysMembers {
			first = r.OfLanguage(other) // That must not be counted on.
		}
	}
	return first
}
