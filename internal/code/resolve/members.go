package resolve

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
)

// member gives what receiver.name means in the file from.
func (r *worker) member(from *file, receiver *value, name string, m mode) *value {
	return r.each(receiver, func(v *value) *value {
		if found := r.findOn(v, name, m); found == lost {
			return &value{kind: kindLost, name: name}
		} else if found != nil {
			return found
		}
		if next := r.underlying(v); next != nil {
			return r.member(from, next, name, m)
		}
		return r.absentMember(from, v, name, m)
	})
}

// absentMember says what a member is that the project does not define.
func (r *worker) absentMember(from *file, v *value, name string, m mode) *value {
	switch v.kind {
	case kindUnknown:
		return v
	case kindNone:
		if from.rules.dynamic {
			return none
		}
		return unknown
	case kindMissing:
		return unknown
	case kindNamespace:
		return &value{kind: kindNamespace, symbol: v.symbol, name: joinNames(v.name, name)}
	case kindModule, kindPackage, kindLost:
		return &value{kind: kindLost, name: name}
	case kindGroup:
		return union(transform(preferDefinitions(v.parts), func(part *value) *value { return r.member(from, part, name, m) })...)
	case kindAll:
		parts := transform(v.parts, func(part *value) *value { return r.member(from, part, name, m) })
		if len(parts) == 0 || slices.Contains(parts, unknown) {
			return unknown
		}
		return parts[len(parts)-1]
	case kindSuper:
		if v.via.symbol.kind() == facts.Module || v.via.symbol.kind() == facts.Trait {
			return unknown // It depends on what this is mixed into.
		}
		return &value{kind: kindExternal, name: name, via: opaque}
	case kindInstance, kindNamed, kindRecord:
		if from.is(familyRust) && (keepsContainer[name] || mayGiveElement[name] || visitsElements[name] || name == "enumerate") {
			if item := r.instanceContents(from, v, facts.OpElement); item != unknown {
				return &value{kind: kindExternal, name: name, via: listOf(item)}
			}
		}
		if v.kind != kindRecord && r.hasExternalAncestor(v.symbol) {
			return &value{kind: kindExternal, name: name, via: v, virtual: v.kind == kindInstance}
		}
		return &value{kind: kindMissing, name: name, via: v}
	case kindMap:
		if from.is(familyJS) {
			return &value{kind: kindMissing, name: name, via: v}
		}
	case kindTuple:
		if len(name) == 1 && name[0] >= '0' && name[0] <= '9' {
			return v.part(int(name[0] - '0'))
		}
	case kindExternal:
		if holdsAnything(from, v) {
			return unknown
		}
	}
	return &value{kind: kindExternal, name: name, via: v}
}

// findOn gives the member of v that the project defines, or nil.
func (r *worker) findOn(v *value, name string, m mode) *value {
	if !r.descend() {
		return nil
	}
	defer func() { r.depth-- }()
	switch v.kind {
	case kindInstance:
		if found := r.onType(v, name, m, true); found != nil {
			return found
		}
	case kindNamed, kindVariable:
		if v.kind == kindNamed && v.symbol.isType() {
			return r.onStatic(v, name, m)
		}
		if found := attached(v, name); found != nil {
			return found
		}
	case kindSuper:
		return r.onSuper(v.via, name, m)
	case kindModule:
		return r.inModule(v.symbol, name, m)
	case kindPackage:
		return r.inPackage(v, name, m)
	case kindNamespace:
		return r.inNamespace(v.symbol.file, v.name, name, m)
	case kindRecord:
		return r.inRecord(v, name)
	case kindAll, kindGroup:
		for _, part := range v.parts {
			if found := r.findOn(part, name, m); found != nil {
				return found
			}
		}
	}
	if next := r.underlying(v); next != nil {
		return r.findOn(next, name, m)
	}
	return nil
}

// attached finds functions that were assigned to an object in the file that made it, as in "function M.f()".
func attached(v *value, name string) *value {
	owner := v.name
	if v.kind == kindNamed {
		owner = v.symbol.name()
	}
	if v.symbol.file == nil {
		return nil
	}
	var found []*value
	for s := range v.symbol.file.symbolsNamed(name) {
		qualified := facts.Separator + s.facts().Qualified
		if s.facts().Owner != 0 && strings.HasSuffix(qualified, facts.Separator+owner+facts.Separator+name) {
			found = append(found, named(s))
		}
	}
	if v.symbol.file.is(familyJS) || v.symbol.file.is(familyLua) {
		return combine(kindGroup, found)
	}
	return nil
}

func (r *worker) inRecord(v *value, name string) *value {
	for _, id := range slices.Backward(v.table.exprs.At(v.expr).List) {
		field := v.table.exprs.At(id)
		if field.Name != name {
			continue
		}
		// An object that gathers functions and classes gives them further names.
		if op := v.table.exprs.At(field.X).Op; !v.declared && (op == facts.OpSymbol || op == facts.OpName) {
			gathered := r.eval(v.table, field.X, wantValue)
			if s := gathered.split(kindGroup)[0].symbol; gathered.kind != kindVariable && (s.kind().IsCallable() || s.isType()) {
				return gathered
			}
		}
		return &value{
			kind: kindVariable, name: name, table: v.table, expr: field.X, env: v.env, declared: v.declared, via: v, virtual: v.declared,
		}
	}
	return nil
}

func (r *worker) onStatic(v *value, name string, m mode) *value {
	instance := &value{kind: kindInstance, symbol: v.symbol, parts: v.parts}
	if v.symbol.file.is(familyRust) && m == wantValue {
		m = wantCallee // A path cannot name a field.
	}
	// A trait's function, or a class method, is chosen by the type that it is used for.
	if found := r.onType(instance, name, m, v.symbol.isInterface()); found != nil {
		return found
	}
	switch f := v.symbol.file; {
	case f.is(familyRuby) && name == "new", f.is(familyC) && (name == "alloc" || name == "new"), f.is(familySwift) && name == "init":
		return v
	case f.is(familyJS) && name == "prototype":
		return instance
	case f.is(familyJVM):
		for child := range v.symbol.children() {
			if child.kind() == facts.Object && strings.Contains(child.facts().Signature, "companion") {
				return r.onType(instanceOf(child), name, m, false)
			}
		}
	}
	if next := r.underlying(instance); next != nil {
		return r.findOn(next, name, m)
	}
	return nil
}

func (r *worker) onSuper(self *value, name string, m mode) *value {
	if self.kind != kindInstance {
		return unknown
	}
	for _, super := range r.supertypes(self.symbol) {
		if super.kind == kindInstance {
			if found := r.onType(super, name, m, false); found != nil {
				return found
			}
		}
	}
	return nil
}

// onType finds a member of an instance, and notes how it was reached.
func (r *worker) onType(instance *value, name string, m mode, virtual bool) *value {
	found := r.typeMember(instance.symbol, name, m)
	if found == nil {
		return nil
	}
	return mapLeaves(found, func(leaf *value) *value {
		return leaf.with(func(leaf *value) {
			leaf.via, leaf.virtual, leaf.env = instance, virtual, leaf.env.then(bind(instance.symbol, instance.parts))
		})
	})
}

// mapLeaves applies f to the symbols and variables that a look-up found.
func mapLeaves(v *value, f func(*value) *value) *value {
	switch v.kind {
	case kindGroup, kindUnion:
		return &value{kind: v.kind, parts: transform(v.parts, func(part *value) *value { return mapLeaves(part, f) })}
	case kindNamed, kindVariable:
		return f(v)
	}
	return v
}

func under(v *value, env *environment) *value {
	if v == nil || env == nil {
		return v
	}
	return mapLeaves(v, func(leaf *value) *value { return leaf.with(func(leaf *value) { leaf.env = leaf.env.then(env) }) })
}

// typeMember finds a member of a type or of its supertypes, in terms of that type's own parameters.
func (r *worker) typeMember(t symbol, name string, m mode) *value {
	return r.remember(t.key(lookupTypeMember, name, m), nil, func() *value {
		own := r.ownMember(t, name, m)
		isOverloaded := own != nil && t.file.rules.overloads && !t.file.is(familyC) && m == wantCallee
		if own != nil && !isOverloaded || name == facts.ConstructorName && t.file.rules.constructor == "" {
			return own
		}
		inherited := r.inheritedMember(t, name, m)
		if own == nil || inherited == nil || own.kind == kindUnion || inherited.kind == kindUnion {
			return firstOf(own, inherited)
		}
		// Inherited overloads stay visible, unless they are overridden.
		group := slices.Clone(own.split(kindGroup))
		for _, candidate := range inherited.split(kindGroup) {
			overrides := func(v *value) bool { return v.kind == kindNamed && r.sameParameters(v.symbol, candidate.symbol) }
			if candidate.kind == kindNamed && !slices.ContainsFunc(group, overrides) {
				group = append(group, candidate)
			}
		}
		return combine(kindGroup, group)
	})
}

func firstOf(a, b *value) *value {
	if a != nil {
		return a
	}
	return b
}

func (r *worker) inheritedMember(t symbol, name string, m mode) *value {
	supers := r.supertypes(t)
	if t.file.is(familyGo) {
		// The shallowest embedded member wins.
		for _, super := range supers {
			if super.kind == kindInstance {
				if found := r.ownMember(super.symbol, name, m); found != nil {
					return under(found, bind(super.symbol, super.parts))
				}
			}
		}
	}
	for _, super := range supers {
		if found := r.findOn(super, name, m); found != nil {
			return found
		}
	}
	return r.throughDeref(t, name, m)
}

// throughDeref follows a Rust type's implementation of Deref.
func (r *worker) throughDeref(t symbol, name string, m mode) *value {
	if !t.file.is(familyRust) {
		return nil
	}
	target := r.ownMember(t, "Target", wantType)
	if target == nil || target.kind != kindNamed {
		return nil
	}
	return r.findOn(substitute(r.underlying(instanceOf(target.symbol)).orUnknown(), target.env), name, m)
}

func (v *value) orUnknown() *value { return firstOf(v, unknown) }
