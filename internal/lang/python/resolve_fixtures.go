package python

import (
	"path"
	"strings"

	"codetree/internal/code/infer"
)

// fixturesOf gives what a file or a class has under fixturesMember or outerFixturesMember.
func fixturesOf(from *infer.File, receiver *infer.Value, member string) *infer.Value {
	scope := from.Top()
	if receiver.Kind == infer.KindInstance {
		scope = receiver.Symbol
	}
	return &infer.Value{Kind: infer.KindPackage, Symbol: scope, Name: member}
}

// fixture finds a fixture, or what it provides, as pytest does: in the class, in the file, and then in each
// conftest.py on the way to the top. One that is in none of them comes from a plugin, which may be the project's.
func (r *rules) fixture(scope infer.Symbol, name string, skipsOwn bool) *infer.Value {
	name, wantsProvided := strings.CutPrefix(name, providedPrefix)
	var holders []*infer.Value
	if scope.Exists() {
		holders = append(holders, infer.InstanceOf(scope))
	}
	holders = append(holders, infer.ModuleOf(scope.File.Top()))
	for _, dir := range infer.Outward(scope.File.Dir) {
		shared := r.Modules.FirstFile(path.Join(dir, "conftest.py"))
		if shared != nil && shared.Symbol.File != scope.File {
			holders = append(holders, shared)
		}
	}
	if skipsOwn {
		holders = holders[1:]
	}
	for _, holder := range holders {
		group := r.Members.Find(holder, name, infer.WantCallee).Or(infer.Unknown).Group()
		found := group[len(group)-1]
		if found.Kind != infer.KindNamed || bindingOf(found.Symbol, fixtureBinding) == nil {
			continue
		}
		if wantsProvided {
			provided := bindingOf(found.Symbol, fixtureBinding).Value
			return r.Exprs.Eval(&found.Symbol.File.Declared, provided, infer.WantValue)
		}
		return found
	}
	if wantsProvided {
		return infer.Unknown
	}
	return r.fromPlugin(scope.File, name)
}

// fromPlugin gives the fixtures of this name outside tests and conftest.py files, none of which is certain.
func (r *rules) fromPlugin(from *infer.File, name string) *infer.Value {
	found := []*infer.Value{infer.External(name)}
	for s := range r.Files.Definitions(from, name) {
		base := path.Base(s.File.Path)
		isOutOfReach := base == "conftest.py" || strings.HasPrefix(base, "test_") || strings.HasSuffix(base, "_test.py")
		if !isOutOfReach && s.IsTopLevel() && bindingOf(s, fixtureBinding) != nil {
			found = append(found, infer.Named(s))
		}
	}
	return infer.Union(found...)
}
