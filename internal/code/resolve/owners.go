package resolve

import (
	"slices"
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
)

// Owner gives the type that a symbol is a member of, if that is one of the project's.
func (r *Resolver) Owner(s Symbol) (owner Symbol, ok bool, err error) {
	found, err := askAbout(r, s, func(r *worker, member symbol) *value {
		r.begin()
		return r.ownerOf(member)
	})
	if found == nil || found.kind != kindInstance {
		return Symbol{}, false, err
	}
	return found.symbol.public(), true, nil
}

// MembersOutside gives the members of a type that are defined outside its body, by path and line.
func (r *Resolver) MembersOutside(s Symbol) ([]Symbol, error) {
	return askAbout(r, s, func(r *worker, t symbol) []Symbol {
		paths := slices.Concat(r.source.Mentioning(t.name()), r.filesDefining(t.name()))
		slices.Sort(paths)
		var members []Symbol
		for _, p := range slices.Compact(paths) {
			if !t.file.rules.canUse(p) || !r.mayHoldMembers(p, t) {
				continue
			}
			f := r.file(p)
			for i := range f.Symbols {
				member := f.symbol(int32(i))
				if member.parent() == t || !member.isMember() || !strings.HasSuffix(strings.TrimSuffix(member.facts().Qualified, member.name()), t.name()+facts.Separator) {
					continue
				}
				r.begin()
				if owner := r.ownerOf(member); owner.kind == kindInstance && r.same(owner.symbol, t) {
					members = append(members, member.public())
				}
			}
		}
		return members
	})
}

// mayHoldMembers tells, without loading it, whether a file that mentions a type can add to it.
func (r *worker) mayHoldMembers(path string, t symbol) bool {
	switch t.file.rules.family {
	case familyGo:
		return t.file.inSameFolder(path)
	case familyJS, familyLua:
		return path == t.file.path
	case familyPython, familyPHP, familyZig, familySolidity:
		return false
	case familyRust, familySwift, familyRuby:
		_, definesBlock := slices.BinarySearch(r.filesDefining(t.name()), path)
		return definesBlock
	}
	return t.file.Language != "c" && t.file.Language != "java"
}

// ownMember finds a member that is not inherited: in the type's body, in blocks that extend it, or apart.
func (r *worker) ownMember(t symbol, name string, m mode) *value {
	if name == facts.ConstructorName {
		return r.ownConstructors(t)
	}
	var direct, viaTraits []*value
	for _, block := range r.blocks(t) {
		found := r.declaredIn(block, name, m, nil)
		switch {
		case found == nil:
		case t.file.is(familyRust) && block != t && block.facts().Supers != 0:
			viaTraits = append(viaTraits, under(found, r.blockParameters(block, t)))
		case found.kind == kindVariable && m == wantCallee && t.file.is(familyRust) && t.kind() != facts.Enum:
		case found.kind == kindUnion || found.kind == kindVariable && m != wantCallee:
			return found
		default:
			direct = append(direct, under(found, r.blockParameters(block, t)).split(kindGroup)...)
		}
	}
	if m != wantType {
		direct = append(direct, r.membersApart(t, name)...)
	}
	// A nested type may be defined apart under its full name, as in "struct Table::Rep {}".
	if (t.file.is(familyC) || t.file.is(familyRuby)) && words.StartsUpper(name) && r.mayContinueElsewhere(&value{kind: kindGroup, parts: direct}) {
		if apart := r.inNamespace(t.file, t.fullName(), name, wantType); apart != nil && apart.split(kindGroup)[0].symbol.isType() {
			return apart
		}
	}
	if len(direct) == 0 && len(viaTraits) > 0 {
		return union(viaTraits...)
	}
	return combine(kindGroup, direct)
}

func (r *worker) ownConstructors(t symbol) *value {
	var found []*value
	for _, block := range r.blocks(t) {
		for child := range block.children() {
			if child.isConstructor() {
				found = append(found, named(child))
			}
		}
	}
	if t.file.is(familyC) {
		found = append(found, r.membersApart(t, t.name())...)
	}
	return combine(kindGroup, found)
}

// membersApart finds the methods that are defined outside a type's body, each naming it.
func (r *worker) membersApart(t symbol, name string) []*value {
	var found []*value
	for _, s := range r.definedApart(t, name)[t.name()] {
		// A Go type may have a variant for each build, and they share their methods.
		owner := r.ownerOf(s)
		if owner.kind == kindInstance && r.same(owner.symbol, t) || t.file.is(familyGo) && s.file.Package == t.file.Package && t.isTopLevel() {
			found = append(found, under(named(s), r.blockParameters(s, t)))
		}
	}
	return found
}

// definedApart gives the methods called name that may be defined apart from t, by the names of their types.
func (r *worker) definedApart(t symbol, name string) map[string][]symbol {
	key := area{name: name, family: t.file.rules.family}
	var paths []string
	var keep func(path string) bool
	switch t.file.rules.family {
	case familyRust, familySwift, familyPython, familyPHP, familyZig, familySolidity:
		return nil // Theirs are all in blocks.
	case familyGo:
		key.folder, paths = t.file.dir, r.pathsDefining(name).inFolder(t.file.dir)
	case familyJS, familyLua:
		key.file, paths = t.file.path, []string{t.file.path}
	case familyRuby:
		key.file, paths = t.name(), r.filesDefining(t.name())
	case familyJVM:
		// Kotlin can extend a Java type.
		paths, keep = r.filesDefining(name), func(path string) bool { return !strings.HasSuffix(path, ".java") }
	default:
		if t.file.Language == "c" {
			return nil
		}
		paths = r.filesDefining(name)
	}
	byOwner := r.apart[key]
	if byOwner == nil {
		byOwner = map[string][]symbol{}
		for s := range r.definitionsAmong(paths, t.file, name, keep) {
			if s.facts().Owner != 0 && !s.isExtension() {
				byOwner[s.file.ownerName(s)] = append(byOwner[s.file.ownerName(s)], s)
			}
		}
		r.apart[key] = byOwner
	}
	return byOwner
}

// ownerName is the last name in the spelling of a symbol's Owner.
func (f *file) ownerName(s symbol) string {
	e := f.Exprs.At(s.facts().Owner)
	for e.Op == facts.OpInstance || e.Op == facts.OpApply {
		e = f.Exprs.At(e.X)
	}
	return e.Name
}

// blockParameters expresses the type parameters of an impl block or a Go method as those of its type.
func (r *worker) blockParameters(block, t symbol) *environment {
	const mostParameters = 4
	parameter := func(i int) *value { return &value{kind: kindTypeVar, symbol: t, expr: facts.ExprID(i)} }
	var arguments []*value
	if t.file.is(familyGo) && strings.Contains(t.facts().Signature, t.name()+"[") {
		for i := range mostParameters {
			arguments = append(arguments, parameter(i))
		}
	}
	if block.kind() == facts.Impl {
		for i, argument := range r.ownerOf(block).parts {
			if argument.kind == kindTypeVar && argument.symbol == block {
				for len(arguments) <= int(argument.expr) {
					arguments = append(arguments, unknown)
				}
				arguments[argument.expr] = parameter(i).with(func(v *value) { v.parts = argument.parts })
			}
		}
	}
	return bind(block, arguments)
}
