package resolve

import (
	"slices"

	"codetree/internal/code/facts"
)

// lookUp gives what a bare name means inside scope.
func (r *worker) lookUp(scope symbol, name string, m mode) *value {
	return r.remember(scope.key(lookupName, name, m), unknown, func() *value {
		f := scope.file
		if f.is(familyRust) {
			return r.rustName(scope, name, m)
		}
		for s := scope; s.exists(); s = s.parent() {
			if found := r.inEnclosing(s, name, m); found != nil {
				return found
			}
		}
		if found := r.inFile(f, name, m); found != nil {
			return found
		}
		if f.rules.global || f.is(familyJS) {
			if found := r.anywhere(f, name, m); found != nil {
				return found
			}
		}
		if f.is(familyGo) && (m == wantReceiver || m == wantType) && r.mayNameLostPackage(f, name) {
			return lost
		}
		if m != wantType && (f.rules.hiddenReceivers || m == wantCallee && r.mayInheritUnseen(scope)) {
			return unknown
		}
		return external(name)
	})
}

// mayInheritUnseen reports whether a type around scope has supertypes that could not be followed.
func (r *worker) mayInheritUnseen(scope symbol) bool {
	for s := scope; s.exists(); s = s.parent() {
		if s.kind() == facts.Extension || s.isType() && slices.Contains(r.ancestors(s), unknown) {
			return true
		}
	}
	return false
}

// inEnclosing looks among the members of a type or a namespace that is around the reference.
func (r *worker) inEnclosing(s symbol, name string, m mode) *value {
	if !r.descend() {
		return nil
	}
	defer func() { r.depth-- }()
	switch {
	case s.kind() == facts.Namespace && s.file.rules.namespaces:
		return firstFound(
			func() *value { return r.aliasIn(s, name, m) },
			func() *value { return r.inNamespaces(s.file, s.fullName(), name, m) },
			func() *value { return r.inWildcards(s, name, m, false) })
	case s.kind() == facts.Namespace || s.kind() == facts.Mod, s.file.is(familyZig) && s.kind().IsCallable():
		return r.declaredIn(s, name, m, nil)
	case s.facts().Owner != 0:
		owner := r.ownerOf(s)
		return firstFound(
			func() *value { return r.declaredIn(s, name, m, nil) },
			func() *value { return r.findOn(owner, name, m) },
			func() *value {
				if outer := owner.symbol.parent(); owner.kind == kindInstance && outer.exists() && outer != s {
					return r.inEnclosing(outer, name, m)
				}
				return nil
			})
	case !s.isType() || !s.file.rules.namespaces && !s.file.is(familyZig) && !s.file.is(familySolidity):
		return nil
	case m == wantType && r.namesSupertype(s, name):
		// Looking among inherited members would need the very answer that is being sought.
		return r.declaredIn(s, name, m, nil)
	}
	return r.findOn(instanceOf(s), name, m)
}

func (r *worker) namesSupertype(s symbol, name string) bool {
	var mentions func(id facts.ExprID, depth int) bool
	mentions = func(id facts.ExprID, depth int) bool {
		e := s.file.Exprs.At(id)
		if e.Op == facts.OpName || id == 0 || depth > maxSubstitutionDepth || e.Op == facts.OpTypeVar {
			return e.Name == name
		}
		return mentions(e.X, depth+1) || slices.ContainsFunc(e.List, func(id facts.ExprID) bool { return mentions(id, depth+1) })
	}
	return mentions(s.facts().Supers, 0)
}

func firstFound(searches ...func() *value) *value {
	for _, search := range searches {
		if found := search(); found != nil {
			return found
		}
	}
	return nil
}

// inFile looks at the top of a file, in its package, and in what it imports.
func (r *worker) inFile(f *file, name string, m mode) *value {
	own := r.declaredIn(f.top(), name, m, func(b *facts.Binding) bool { return !b.Exported })
	if own != nil && (!f.rules.namespaces || !r.mayContinueElsewhere(own)) {
		if m == wantCallee {
			return r.withOverloadsElsewhere(f, own)
		}
		return own
	}
	var found *value
	switch {
	case f.is(familyGo):
		found = firstFound(func() *value { return r.inGoPackage(f, f.dir, name, m) }, func() *value { return r.goImportNamed(f, name) })
	case f.rules.namespaces:
		found = r.inNamespaces(f, f.top().fullName(), name, m)
	}
	switch {
	case found != nil:
		return found
	case own != nil || f.is(familyC) && r.wildcardsAreFiles(f):
		return own
	}
	return r.inWildcards(f.top(), name, m, false)
}

// withOverloadsElsewhere adds to a file's own functions the overloads that other files of its package declare.
func (r *worker) withOverloadsElsewhere(f *file, own *value) *value {
	group := slices.Clone(own.split(kindGroup))
	first := group[0]
	if !f.rules.overloads || first.kind != kindNamed || first.symbol.file != f || !first.symbol.kind().IsCallable() {
		return own
	}
	for _, s := range r.withFullName(f, first.symbol.name(), first.symbol.fullName()) {
		isShared := s.file != f && s.facts().Exported && !isCSource(s.file.path) && s.kind() == facts.Function
		isRepeated := func(v *value) bool { return v.symbol.file == f && r.sameParameters(v.symbol, s) }
		if isShared && f.rules.namespaces && !slices.ContainsFunc(group, isRepeated) {
			group = append(group, named(s))
		}
	}
	return combine(kindGroup, group)
}

// wildcardsAreFiles reports whether a file's wildcards are all includes, which add nothing to a global look-up.
func (r *worker) wildcardsAreFiles(f *file) bool {
	for b := range f.top().bindings(facts.Wildcard) {
		if f.Exprs.At(b.Value).Op != facts.OpImport {
			return false
		}
	}
	return true
}

// mayContinueElsewhere reports whether v holds only prototypes, whose bodies may be in other files.
func (r *worker) mayContinueElsewhere(v *value) bool {
	return !slices.ContainsFunc(v.split(kindGroup), func(part *value) bool {
		return part.kind != kindNamed || !part.symbol.facts().Declaration
	})
}

// How well a definition suits a mode. The best in a scope hide the others there.
const (
	unsuited = iota
	tolerable
	suited
)

func suitability(s symbol, m mode) int {
	kind := s.kind()
	holdsNames := s.isType() || kind == facts.Mod || kind == facts.Namespace
	switch {
	case s.isExtension() || kind == facts.Constructor || kind == facts.Heading, m == wantType && kind == facts.Property:
		return unsuited
	case s.file.is(familyRust) && (kind == facts.Macro) != (m == wantMacro):
		return unsuited
	case m == wantType && holdsNames, m == wantCallee && kind.IsCallable(), m == wantMacro:
		return suited
	case m == wantType && kind.IsCallable() && !s.file.rules.dynamic, m == wantCallee && holdsNames && !s.isType():
		return unsuited
	case m == wantReceiver && s.file.is(familyRust) && kind.IsCallable():
		return unsuited
	case m == wantType, kind == facts.Interface || kind == facts.TypeAlias, kind == facts.Namespace:
		return tolerable
	case m == wantCallee && !s.file.is(familyJS) && !s.file.is(familyPython):
		return tolerable
	}
	return suited
}

// best keeps the symbols that suit m best, and says how well.
func best(candidates []symbol, m mode) (found []*value, rank int) {
	for _, s := range candidates {
		switch suits := suitability(s, m); {
		case suits > rank:
			found, rank = append(found[:0], named(s)), suits
		case suits == rank && rank > unsuited:
			found = append(found, named(s))
		}
	}
	return found, rank
}

// declaredIn looks among the symbols and bindings directly in scope. visible may be nil.
func (r *worker) declaredIn(scope symbol, name string, m mode, visible func(*facts.Binding) bool) *value {
	var candidates []symbol
	isType := scope.isType() || scope.isExtension() || scope.file.is(familyZig)
	for s := range scope.file.symbolsNamed(name) {
		if s.facts().Parent == scope.index && !s.isLocal() && (isType || !s.isMember()) || s.leaksInto(scope) {
			candidates = append(candidates, s)
		}
	}
	symbols, rank := best(candidates, m)
	// Where a field and a method may share a name, only a call means the method.
	fieldFirst := isType && !scope.file.rules.dynamic && (m == wantValue || m == wantReceiver)
	if rank == suited && !fieldFirst {
		return combine(kindGroup, symbols)
	}
	var bound []*value
	for b := range scope.bindings(name) {
		switch {
		case visible != nil && !visible(b), scope.file.is(familyRust) && startsAtItself(scope.file, b, m):
		case b.Alias && rank > unsuited:
		case b.Alias:
			bound = append(bound, r.aliased(scope.file, b, m))
		case m == wantMacro, m == wantType && (rank > unsuited || isType && scope.file.rules.overloads):
		default:
			bound = append(bound, &value{kind: kindVariable, name: name, symbol: scope, table: &scope.file.declared, expr: b.Value})
		}
	}
	if len(bound) > 0 {
		return union(bound...)
	}
	return combine(kindGroup, symbols)
}

// aliased gives what a binding is another name for.
func (r *worker) aliased(f *file, b *facts.Binding, m mode) *value {
	found := r.eval(&f.declared, b.Value, m)
	if found.kind != kindExternal || !f.is(familyCSharp) {
		return found
	}
	// An alias spells a name in full, so its start tells whose it is.
	full := &value{kind: kindNamespace, symbol: f.top()}
	for part := found; part != nil; part = part.via {
		full.name = joinNames(part.name, full.name)
	}
	if r.isUnfollowed(full) {
		return full
	}
	return found
}

func (r *worker) aliasIn(scope symbol, name string, m mode) *value {
	for b := range scope.bindings(name) {
		if b.Alias {
			return r.aliased(scope.file, b, m)
		}
	}
	return nil
}

// preferDefinitions drops declarations from a group that has something better.
func preferDefinitions(group []*value) []*value {
	definitions := slices.DeleteFunc(slices.Clone(group), func(v *value) bool { return v.symbol.facts().Declaration })
	if len(definitions) == 0 {
		return group
	}
	return definitions
}

// namespaceOf is a symbol of kind Mod or Namespace as something that has members.
func (r *worker) namespaceOf(s symbol) *value {
	switch {
	case s.file.rules.namespaces:
		return &value{kind: kindNamespace, symbol: s.file.top(), name: s.fullName()}
	case s.file.is(familyRust) && s.facts().Declaration:
		return r.rustModuleFile(s)
	}
	return moduleOf(s)
}

func (r *worker) root(f *file) *value {
	switch f.rules.family {
	case familyRust:
		return moduleOf(r.rustCrateRoot(f).top())
	case familyZig:
		return moduleOf(f.top())
	}
	return &value{kind: kindNamespace, symbol: f.top()}
}
