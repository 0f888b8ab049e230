package php

import (
	"maps"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/manifest"
)

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: "php", Namespaces: true, FlatNamespaces: true, Global: true, MembersInScope: true, ImportsNames: true,
		Constructor: "__construct", Dynamic: true, FieldsApart: true, IgnoresCase: true,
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

// AbsentMember gives the member that named arguments go through.
func (r *rules) AbsentMember(from *infer.File, v *infer.Value, name string, m infer.Mode) *infer.Value {
	switch {
	case name != promotedMember:
		return r.Base.AbsentMember(from, v, name, m)
	case v.Kind == infer.KindInstance:
		return v
	}
	return infer.ListOf(infer.Unknown) // It has none of the project's properties.
}

// Settle keeps a named argument from meaning a property that is not promoted. It also doubts that a global variable
// is the one of another file, since the two files may never run together.
func (r *rules) Settle(ref infer.Reference) [][]*infer.Value {
	e := ref.Expression()
	if e.Op == facts.OpMember && ref.File.Used.At(e.X).Name == promotedMember {
		return slices.DeleteFunc(ref.Meanings, func(meaning []*infer.Value) bool {
			return meaning[0].Kind != infer.KindNamed || !meaning[0].Symbol.Parent().IsConstructor()
		})
	}
	isElsewhere := func(meaning []*infer.Value) bool { return meaning[0].Symbol.File != ref.File }
	if e.Op == facts.OpName && strings.HasPrefix(e.Name, "$") && slices.ContainsFunc(ref.Meanings, isElsewhere) {
		return [][]*infer.Value{{infer.Unknown}}
	}
	return ref.Meanings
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
