package php

import (
	"maps"
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/manifest"
)

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: "php", Namespaces: true, FlatNamespaces: true, Global: true, MembersInScope: true, ImportsNames: true,
		Constructor: "__construct", Dynamic: true, FieldsApart: true,
	},
	Library: infer.Library{Namespaces: "random dom ffi pdo bcmath uri"},
	New:     func(base infer.Base) infer.Rules { return &rules{base} },
}

type rules struct{ infer.Base }

// CouldReach keeps a property apart from the method of its name.
func (r *rules) CouldReach(ref infer.Reference, target infer.Symbol) bool {
	isCall := ref.Role == facts.RoleCall
	if kind := target.Kind(); kind == facts.Field && isCall || kind == facts.Method && !isCall {
		return false
	}
	return r.Base.CouldReach(ref, target)
}

// FindModule follows require and include.
func (r *rules) FindModule(from *infer.File, module string) *infer.Value {
	return r.Modules.ByPath(from, module)
}

// Elsewhere falls back on the global namespace, and on no other.
func (r *rules) Elsewhere(scope infer.Symbol, name string, m infer.Mode) *infer.Value {
	if found := r.Namespaces.Find(scope.File, "", name, m); found != nil {
		return found
	}
	return r.Names.Undefined(scope, name, m)
}

func (r *rules) Manifest(p string) func([]byte) []string {
	if infer.HasPathSuffix(p, "composer.json") {
		return requiredWords
	}
	return nil
}

// requiredWords gives the words in the names of the packages that Composer installs.
func requiredWords(text []byte) []string {
	var composer struct {
		Require    map[string]any
		RequireDev map[string]any `json:"require-dev"`
	}
	manifest.DecodeJSON(text, &composer)
	names := slices.AppendSeq(slices.Collect(maps.Keys(composer.Require)), maps.Keys(composer.RequireDev))
	if slices.Contains(names, "laravel/framework") {
		names = append(names, "illuminate")
	}
	return manifest.Words(names...)
}
