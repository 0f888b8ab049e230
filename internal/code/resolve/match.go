package resolve

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
)

// reference is a facts.Ref with all that it may mean.
type reference struct {
	*facts.Ref
	file *file
	// meanings exclude one another. Each has the definitions that are meant together.
	meanings [][]*value
	// moduleKeys are those of the file's imports.
	moduleKeys []string
	// limited is set if a limit on work cut the search short. The reference may then mean anything of its name.
	limited bool
}

func (r *worker) resolve(f *file, ref *facts.Ref) reference {
	r.begin()
	m := wantValue
	switch {
	case ref.Role == facts.RoleCall && ref.Args < 0 && f.is(familyRust):
		m = wantMacro
	case ref.Role == facts.RoleCall:
		m = wantCallee
	case ref.Role == facts.RoleType:
		m = wantType
	}
	found := r.eval(&f.used, ref.Expr, m)
	if ref.Role == facts.RoleImport {
		found = r.withOtherNamespaces(f, ref.Expr, found)
	}
	resolved := reference{Ref: ref, file: f, moduleKeys: f.uses.ModuleKeys}
	for _, v := range found.alternatives() {
		if v.kind == kindModule && f.rules.dynamic && (m == wantCallee || ref.Role != facts.RoleImport) {
			v = firstOf(r.defaultExport(v.symbol.file, m), v)
		}
		resolved.add(r, v.split(kindGroup))
	}
	resolved.limited = r.limited
	return resolved
}

// withOtherNamespaces adds the type or the macro that an import brings in under the same name.
func (r *worker) withOtherNamespaces(f *file, id facts.ExprID, found *value) *value {
	if found.kind == kindUnion || !f.is(familyJS) && !f.is(familyRust) {
		return found
	}
	group := slices.Clone(found.split(kindGroup))
	for _, m := range []mode{wantType, wantMacro} {
		for _, v := range r.eval(&f.used, id, m).split(kindGroup) {
			if (v.kind == kindNamed || v.kind == kindModule) && !slices.ContainsFunc(group, v.equals) && (m == wantType || v.symbol.kind() == facts.Macro) {
				group = append(group, v)
			}
		}
	}
	return combine(kindGroup, group)
}

// add splits overloads into separate meanings, and lets a call of a type mean its constructor too.
func (ref *reference) add(r *worker, group []*value) {
	var types []*value
	if first := group[0]; ref.Role == facts.RoleCall && first.kind == kindNamed && first.symbol.isType() {
		if constructors := r.typeMember(first.symbol, facts.ConstructorName, wantCallee); constructors != nil {
			types, group = group, constructors.split(kindGroup)
		}
	}
	first := group[0]
	if len(group) == 1 || !ref.file.rules.overloads || first.kind != kindNamed || !first.symbol.kind().IsCallable() || ref.Role == facts.RoleImport {
		ref.meanings = append(ref.meanings, slices.Concat(types, group))
		return
	}
	used := &ref.file.used
	overloads := r.narrow(group, int(ref.Args), r.evalList(used, used.exprs.At(ref.ArgTypes).List, wantValue))
	// Pairing prototypes with bodies is quadratic, and among this many none is certain anyway.
	if len(overloads) > maxAlternatives {
		for _, v := range overloads {
			ref.meanings = append(ref.meanings, append(slices.Clone(types), v))
		}
		return
	}
	for len(overloads) > 0 {
		meaning, chosen := slices.Clone(types), overloads[0]
		isChosen := func(v *value) bool { return v == chosen || r.same(v.symbol, chosen.symbol) }
		for _, v := range group {
			if isChosen(v) {
				meaning = append(meaning, v)
			}
		}
		ref.meanings = append(ref.meanings, meaning)
		overloads = slices.DeleteFunc(slices.Clone(overloads), isChosen)
	}
}

// means tells whether a reference stands for target.
func (r *worker) means(ref reference, target symbol) certainty {
	verdict, contested := no, false
	for _, meaning := range ref.meanings {
		own := no
		for _, v := range meaning {
			own = max(own, r.valueMeans(ref, v, target))
		}
		verdict = max(verdict, own)
		contested = contested || own != yes && !isRuledOut(meaning[0])
	}
	if contested {
		return min(verdict, maybe)
	}
	return verdict
}

// isRuledOut reports whether an alternative cannot be the one in working code that has another.
func isRuledOut(v *value) bool {
	return v.kind == kindNone || v.kind == kindMissing ||
		v.kind == kindExternal && v.via != nil && (v.via.kind == kindBuiltin || v.via.kind == kindFunc)
}

// valueMeans tells whether one of a reference's values stands for target. classKey lists what it depends on.
func (r *worker) valueMeans(ref reference, v *value, target symbol) certainty {
	if ref.limited {
		return maybe
	}
	r.begin()
	verdict := r.judge(ref, v, target)
	if r.limited {
		return maybe
	}
	return verdict
}

func (r *worker) judge(ref reference, v *value, target symbol) certainty {
	if v.kind == kindNamed && r.same(v.symbol, target) {
		return yes
	}
	if v.kind == kindNamespace && target.kind() == facts.Namespace && v.name == target.fullName() {
		return yes
	}
	e := ref.file.used.exprs.At(ref.Expr)
	// What comes from a module that was not found is known by the name that it has there.
	isRenamed := (v.kind == kindLost || v.kind == kindNamespace) && lastName(v.name) == target.name()
	if e.Name != target.name() && !isRenamed || !r.couldReach(ref, target) {
		return no
	}
	possible := false
	switch v.kind {
	case kindNamed, kindVariable:
		possible = v.virtual && r.mayOverride(target, v) || v.kind == kindVariable && ref.file.is(familyLua) && e.Op == facts.OpMember
	case kindLost:
		canBeImported := target.facts().Exported || !target.file.is(familyJS) && !target.file.is(familyLua)
		possible = target.isTopLevel() && canBeImported || target.isMember() && (e.Op == facts.OpMember || ref.file.is(familyJVM))
	case kindUnknown, kindNone:
		possible = (v.kind == kindUnknown || len(ref.meanings) == 1) && r.mayBeBehindUnknown(ref, e, target)
	case kindMissing, kindExternal:
		if v.via != nil && target.isMember() {
			return r.mayBeAdded(ref, v, target)
		}
		possible = v.kind == kindMissing && ref.file.rules.dynamic && r.mayBeBehindUnknown(ref, e, target)
	case kindNamespace:
		// Java reaches Kotlin's top-level functions through a class that the compiler makes up.
		possible = target.file.Language == "kotlin" && !target.parent().exists() && strings.HasPrefix(v.name, target.file.Package+".") ||
			target.kind() != facts.Namespace && !target.isLocal() && r.isUnfollowed(v)
	}
	if possible {
		return maybe
	}
	return no
}

// couldReach rules out what a compiler would refuse whatever the receiver is.
func (r *worker) couldReach(ref reference, target symbol) bool {
	switch f := ref.file; {
	case f.is(familyGo):
		// One argument may be a call with several results.
		return (target.facts().Exported || f.dir == target.file.dir) && (ref.Args == 1 || accepts(target.signature(), int(ref.Args)))
	case f.Language == "java" && target.file.Language == "java":
		return accepts(target.signature(), int(ref.Args))
	case f.is(familyRust):
		return (target.kind() == facts.Macro) == (ref.Role == facts.RoleCall && ref.Args < 0)
	}
	return true
}

func (r *worker) mayBeBehindUnknown(ref reference, e *facts.Expr, target symbol) bool {
	switch {
	case e.Op != facts.OpMember:
		return target.isTopLevel() || target.isMember() && (ref.file.rules.hiddenReceivers || e.N > 0 && !ref.file.is(familyRust))
	case target.isMember(), target.file.is(familyLua), target.file.is(familyZig):
		return true
	case slices.ContainsFunc(target.file.Exprs, func(field facts.Expr) bool {
		return field.Op == facts.OpField && field.Name == e.Name && target.file.Exprs.At(field.X).Name == e.Name
	}):
		return true // Its file hands it out as part of an object.
	}
	// A module can be passed around like any object, but then it was imported first.
	return ref.file.rules.dynamic && target.isTopLevel() && target.facts().Exported &&
		slices.ContainsFunc(moduleKeysOf(target.file), func(key string) bool { return slices.Contains(ref.moduleKeys, key) })
}

// mayOverride reports whether target may run in place of the member v.
func (r *worker) mayOverride(target symbol, v *value) bool {
	if !target.isMember() || target.isConstructor() {
		return false
	}
	if v.via.kind == kindRecord {
		return target.file.is(familyJS)
	}
	receiver := v.via.symbol
	if target.file.is(familyGo) {
		declaring := r.ownerOf(v.symbol).symbol
		if v.kind != kindNamed || !declaring.isInterface() {
			return false
		}
		if !receiver.isInterface() {
			receiver = declaring
		}
	}
	if v.kind == kindNamed && target.file.rules.overloads && !r.sameParameters(v.symbol, target) {
		return false
	}
	return r.mayStandFor(target, receiver)
}

// mayStandFor reports whether the object that has the member target may be an instance of receiver.
func (r *worker) mayStandFor(target, receiver symbol) bool {
	owner := r.ownerOf(target)
	if block := target.parent(); block.isExtension() && block.file.is(familyRust) {
		return slices.ContainsFunc(r.declaredSupertypes(block), func(trait *value) bool {
			return trait.kind == kindInstance && (r.isSubtype(trait.symbol, receiver) || receiver.isInterface() && r.isSubtype(receiver, trait.symbol))
		})
	}
	if owner.kind != kindInstance {
		return receiver.isInterface() || receiver.kind() == facts.TypeAlias
	}
	isOne := func(t symbol) bool {
		if target.file.is(familyGo) {
			return !t.isInterface() && r.satisfies(t, receiver) != no
		}
		return r.isSubtype(t, receiver) || r.isStructural(receiver) && r.satisfies(t, receiver) != no
	}
	if isOne(owner.symbol) {
		return true
	}
	// A type may implement an interface with a method that it inherits from one that does not.
	return receiver.isInterface() && !owner.symbol.isInterface() && slices.ContainsFunc(r.subtypes(owner.symbol), func(heir implementation) bool {
		inherited := r.typeMember(heir.symbol, target.name(), wantCallee)
		return inherited != nil && inherited.symbol == target && isOne(heir.symbol)
	})
}

// mayBeAdded tells whether target supplies a member that the receiver's own type does not define here.
func (r *worker) mayBeAdded(ref reference, v *value, target symbol) certainty {
	owner, receiver := r.ownerOf(target), v.via
	possible := false
	switch {
	case target.file.is(familyGo):
		possible = receiver.kind == kindInstance && receiver.symbol.isInterface() && r.mayStandFor(target, receiver.symbol) ||
			receiver.kind == kindForeign && r.hasGoMethods(owner, goInterfaces[receiver.name], target.name())
	case isOutside(owner) && (isOutside(receiver) || receiver.kind == kindExternal) && owner.name == receiver.name:
		return yes // An extension of an external type.
	case owner.kind != kindInstance:
		isExtension := target.parent().isExtension() || target.facts().Owner != 0
		possible = isExtension && (!target.file.is(familyRust) || !isOutside(owner)) && (receiver.kind != kindExternal || receiver.via != nil) ||
			!isExtension && v.kind == kindMissing
	case v.kind == kindMissing && !ref.file.rules.wholeTypes, owner.symbol.kind() == facts.Library && receiver.kind != kindExternal:
		possible = true
	case owner.symbol.isInterface() && target.file.rules.reopens:
		possible = receiver.kind != kindExternal // It may be implemented for anything.
	case receiver.kind == kindInstance:
		possible = r.isSubtype(owner.symbol, receiver.symbol)
	case receiver.kind == kindForeign && receiver.name != "":
		possible = slices.ContainsFunc(r.ancestors(owner.symbol), func(a *value) bool { return a.kind == kindForeign && a.name == receiver.name })
	}
	if possible {
		return maybe
	}
	return no
}

func (r *worker) hasGoMethods(owner *value, methods []string, including string) bool {
	return owner.kind == kindInstance && slices.Contains(methods, including) && (r.hasExternalAncestor(owner.symbol) ||
		!slices.ContainsFunc(methods, func(name string) bool { return r.findOn(owner, name, wantCallee) == nil }))
}
