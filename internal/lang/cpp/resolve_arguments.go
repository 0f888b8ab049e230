package cpp

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// ByArguments is argument-dependent lookup. It does not happen if the name is a member's, or no function's.
func (r *rules) ByArguments(call infer.Call, name string, found *infer.Value) *infer.Value {
	var group []*infer.Value
	isGuess := found.Kind == infer.KindUnion && slices.Contains(found.Parts, infer.Unknown)
	if !isGuess && found.Kind != infer.KindExternal {
		group = slices.Clone(found.Group())
	}
	isOther := func(v *infer.Value) bool {
		// The body of a namespace's function looks like a method if it is written outside, as "void ui::draw() {}" is.
		isFunction := v.Symbol.Kind() == facts.Function || v.Symbol.Kind() == facts.Method && v.Via == nil
		return v.Kind != infer.KindNamed || !isFunction
	}
	if slices.ContainsFunc(group, isOther) || len(r.Paths.Defining(name).All) == 0 {
		return found
	}
	before := len(group)
	for _, namespace := range r.namespacesOf(call.Arguments) {
		for _, v := range r.Namespaces.Find(call.From, namespace, name, infer.WantCallee).Or(infer.Unknown).Group() {
			isListed := func(other *infer.Value) bool { return other.Symbol == v.Symbol }
			if !isOther(v) && !slices.ContainsFunc(group, isListed) {
				group = append(group, v)
			}
		}
	}
	group = append(group, r.friendsOf(call.Arguments, name, group)...)
	if !slices.ContainsFunc(group[before:], func(v *infer.Value) bool { return v.Symbol.Accepts(call.Count) }) {
		return found
	}
	return infer.GroupOf(group)
}

// friendsOf gives the functions that the classes of some values define as friends, and that are not yet listed.
func (r *rules) friendsOf(values []*infer.Value, name string, listed []*infer.Value) (friends []*infer.Value) {
	for _, v := range values {
		class := r.plain(v)
		if !isOwnClass(class) {
			continue
		}
		for s := range class.Symbol.File.SymbolsNamed(name) {
			isListed := func(other *infer.Value) bool { return other.Symbol == s }
			isFriend := s.Parent() == class.Symbol && s.Kind() == facts.Function
			if isFriend && !slices.ContainsFunc(listed, isListed) && !slices.ContainsFunc(friends, isListed) {
				friends = append(friends, infer.Named(s))
			}
		}
	}
	return friends
}

// namespacesOf names the namespaces around the classes of some values, of what they point to, and of their bases.
func (r *rules) namespacesOf(values []*infer.Value) (names []string) {
	for _, v := range values {
		t := r.plain(v)
		if t.Kind == infer.KindList {
			t = r.plain(t.Part(0))
		}
		if t.Kind != infer.KindInstance {
			continue
		}
		for _, class := range append([]*infer.Value{t}, r.Types.Ancestors(t.Symbol)...) {
			outermost := class.Symbol
			for outermost.Parent().Exists() && !outermost.Parent().IsNamespace() {
				outermost = outermost.Parent()
			}
			if outermost.Exists() && !slices.Contains(names, namespaceOf(outermost)) {
				names = append(names, namespaceOf(outermost))
			}
		}
	}
	return names
}
