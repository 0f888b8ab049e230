package kotlin

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/lang/java"
)

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: java.Family, Namespaces: true, FlatNamespaces: true, MembersInScope: true, MembersHaveFullNames: true,
		HiddenReceivers: true, ImportsNames: true, ImportsMembers: true,
		Dynamic: true, MembersApart: infer.Anywhere, Overloaded: true, InheritsOverloads: true,
	},
	Library: java.Library,
	New:     func(base infer.Base) infer.Rules { return &rules{java.Rules{Base: base}} },
}

type rules struct{ java.Rules }

// ImplicitStatic looks in the companion object.
func (r *rules) ImplicitStatic(t *infer.Value, name string, m infer.Mode) *infer.Value {
	for child := range t.Symbol.Children() {
		if child.Kind() == facts.Object && strings.Contains(child.Facts().Signature, "companion") {
			return r.Members.OnInstance(infer.InstanceOf(child), name, m, false)
		}
	}
	return nil
}

// MayMean allows for Java's way to a top-level function: through a class that the compiler makes up.
func (r *rules) MayMean(ref infer.Reference, v *infer.Value, target infer.Symbol) infer.Certainty {
	isInPackage := v.Kind == infer.KindNamespace && strings.HasPrefix(v.Name, target.File.Package+".")
	if isInPackage && !target.Parent().Exists() {
		return infer.Maybe
	}
	return r.Rules.MayMean(ref, v, target)
}
