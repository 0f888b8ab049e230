package infer

import (
	"slices"

	"codetree/internal/code/facts"
)

// Names finds what a bare name means, from the innermost scope outward.
type Names struct{ *World }

// NameRules are asked of the file that has the scope. Those that search give nil if they find nothing.
type NameRules interface {
	// LookUp gives what a bare name means inside scope, and never nil. Base does that through the next four.
	LookUp(scope Symbol, name string, m Mode) *Value
	// InEnclosing looks among the members of one symbol that is around the reference.
	InEnclosing(s Symbol, name string, m Mode) *Value
	// InPackage looks beyond the file's own names, in its package.
	InPackage(f *File, name string, m Mode) *Value
	// InImports looks in what the file imports as a whole.
	InImports(f *File, name string, m Mode) *Value
	// Elsewhere says what a name means that no scope has, and never gives nil.
	Elsewhere(scope Symbol, name string, m Mode) *Value

	// Suits says how well a definition serves a mode.
	Suits(s Symbol, m Mode) Suitability
	// Aliased gives what a binding is another name for, or nil if it has no bearing on this mode.
	Aliased(f *File, b *facts.Binding, m Mode) *Value
	// OuterScope gives the scope outside its parent where a symbol is seen too, if there is one.
	OuterScope(s Symbol) (scope Symbol, leaks bool)
}

// Suitability says how well a definition serves a mode. The best in a scope hide the others there.
type Suitability uint8

// The suitabilities.
const (
	Unsuited Suitability = iota
	Tolerable
	Suited
)

// LookUp gives what a bare name means inside scope.
func (x *Names) LookUp(scope Symbol, name string, m Mode) *Value {
	return x.Work.Remember(scope.Key(lookupName, name, m), Unknown, func() *Value {
		return scope.File.Rules.LookUp(scope, name, m)
	})
}

func (x *Names) inEnclosing(s Symbol, name string, m Mode) *Value {
	if !x.Work.descend() {
		return nil
	}
	defer x.Work.ascend()
	return s.File.Rules.InEnclosing(s, name, m)
}

// inFile looks at the top of a file, in its package, and in what it imports.
func (x *Names) inFile(f *File, name string, m Mode) *Value {
	own := x.DeclaredAmong(f.Top(), name, m, func(b *facts.Binding) bool { return !b.Exported })
	if own != nil && (!f.Traits.Namespaces || !areAllPrototypes(own.Group())) {
		if m == WantCallee {
			return x.Namespaces.withOverloadsElsewhere(f, own)
		}
		return own
	}
	if found := f.Rules.InPackage(f, name, m).Or(own); found != nil {
		return found
	}
	return f.Rules.InImports(f, name, m)
}

// Undefined gives the value of a name that the project does not seem to define.
func (x *Names) Undefined(scope Symbol, name string, m Mode) *Value {
	mayBeHidden := m != WantType && scope.File.Traits.HiddenReceivers
	if mayBeHidden || m == WantCallee && x.mayInheritUnseen(scope) {
		return Unknown
	}
	return External(name)
}

// mayInheritUnseen reports whether a type around scope has supertypes that could not be followed.
func (x *Names) mayInheritUnseen(scope Symbol) bool {
	for s := scope; s.Exists(); s = s.Parent() {
		if s.Kind() == facts.Extension || s.IsType() && slices.Contains(x.Types.Ancestors(s), Unknown) {
			return true
		}
	}
	return false
}

// DeclaredIn looks among the symbols and bindings directly in scope.
func (x *Names) DeclaredIn(scope Symbol, name string, m Mode) *Value {
	return x.DeclaredAmong(scope, name, m, func(*facts.Binding) bool { return true })
}

// DeclaredAmong is DeclaredIn with some of the bindings only.
func (x *Names) DeclaredAmong(scope Symbol, name string, m Mode, counts func(*facts.Binding) bool) *Value {
	f := scope.File
	isType := scope.IsType() || scope.IsExtension() || f.Traits.FilesAreTypes
	var candidates, variables []Symbol
	for s := range f.SymbolsNamed(name) {
		if s.isVariable() && s.declares(scope) {
			variables = append(variables, s)
			continue
		}
		isOwn := s.Parent() == scope && !s.IsLocal() && (isType || !s.IsMember())
		if outer, leaks := f.Rules.OuterScope(s); isOwn || leaks && outer == scope {
			candidates = append(candidates, s)
		}
	}
	symbols, rank := Best(candidates, m)
	// Where a field and a method may share a name, only a call means the method.
	fieldFirst := isType && (!f.Traits.Dynamic || f.Traits.FieldsApart) && (m == WantValue || m == WantReceiver)
	if rank == Suited && !fieldFirst {
		return GroupOf(symbols)
	}
	// A variable serves as a type only if nothing else does, and a field never where names are overloaded.
	variablesCount := m != WantMacro && (m != WantType || rank == Unsuited && (!isType || !f.Traits.Overloaded))
	var bound []*Value
	for b := range scope.Bindings(name) {
		if !b.Alias {
			variables = nil // Its bindings say what it holds.
		}
		switch {
		case !counts(b):
		case b.Alias && rank == Unsuited:
			if aliased := f.Rules.Aliased(f, b, m); aliased != nil {
				bound = append(bound, aliased)
			}
		case !b.Alias && variablesCount:
			variable := &Value{Kind: KindVariable, Name: name, Symbol: scope, Table: &f.Declared, Expr: b.Value}
			bound = append(bound, variable)
		}
	}
	if len(bound) == 0 && variablesCount {
		for _, s := range variables {
			bound = append(bound, variableOf(s, scope))
		}
	}
	if len(bound) > 0 {
		return Union(bound...)
	}
	return GroupOf(symbols)
}

func (x *Names) aliasIn(scope Symbol, name string, m Mode) *Value {
	for b := range scope.Bindings(name) {
		if b.Alias {
			return scope.File.Rules.Aliased(scope.File, b, m)
		}
	}
	return nil
}

// Best keeps the symbols that suit m best, and says how well.
func Best(candidates []Symbol, m Mode) (found []*Value, rank Suitability) {
	for _, s := range candidates {
		switch suits := s.File.Rules.Suits(s, m); {
		case suits > rank:
			found, rank = append(found[:0], Named(s)), suits
		case suits == rank && rank > Unsuited:
			found = append(found, Named(s))
		}
	}
	return found, rank
}

type baseNames struct{ *World }

func (b baseNames) LookUp(scope Symbol, name string, m Mode) *Value {
	for s := scope; s.Exists(); s = s.Parent() {
		if found := b.Names.inEnclosing(s, name, m); found != nil {
			return found
		}
	}
	if found := b.Names.inFile(scope.File, name, m); found != nil {
		return found
	}
	return scope.File.Rules.Elsewhere(scope, name, m)
}

func (b baseNames) InEnclosing(s Symbol, name string, m Mode) *Value {
	switch {
	case s.Kind() == facts.Namespace && s.File.Traits.Namespaces:
		return b.inNamespaceBlock(s, name, m)
	case s.IsNamespace():
		return b.Names.DeclaredIn(s, name, m)
	case s.Facts().Owner != 0:
		return b.inOwner(s, name, m)
	case !s.IsType() || !s.File.Traits.MembersInScope:
		return nil
	case m == WantType && mentions(s.File, s.Facts().Supers, name, maxSubstitutionDepth):
		// Looking among inherited members would need the very answer that is being sought.
		return b.Names.DeclaredIn(s, name, m)
	}
	return b.Members.Find(InstanceOf(s), name, m)
}

func (b baseNames) inNamespaceBlock(s Symbol, name string, m Mode) *Value {
	if found := b.Names.aliasIn(s, name, m); found != nil {
		return found
	}
	if found := b.Namespaces.inOrAround(s.File, s.FullName(), name, m); found != nil {
		return found
	}
	return b.Wildcards.Find(s, name, m, false)
}

// inOwner looks from a definition that stands apart from its type, as if it stood inside.
func (b baseNames) inOwner(s Symbol, name string, m Mode) *Value {
	owner := b.Types.OwnerOf(s)
	if found := b.Names.DeclaredIn(s, name, m); found != nil {
		return found
	}
	if found := b.Members.Find(owner, name, m); found != nil {
		return found
	}
	if outer := owner.Symbol.Parent(); owner.Kind == KindInstance && outer.Exists() && outer != s {
		return b.Names.inEnclosing(outer, name, m)
	}
	return nil
}

// mentions reports whether an expression of a file's outline has a name in it, down to some depth.
func mentions(f *File, id facts.ExprID, name string, depth int) bool {
	e := f.Exprs.At(id)
	if e.Op == facts.OpName || e.Op == facts.OpTypeVar || id == 0 || depth < 0 {
		return e.Name == name
	}
	inPart := func(part facts.ExprID) bool { return mentions(f, part, name, depth-1) }
	return inPart(e.X) || slices.ContainsFunc(e.List, inPart)
}

func (b baseNames) InPackage(f *File, name string, m Mode) *Value {
	if !f.Traits.Namespaces {
		return nil
	}
	return b.Namespaces.inOrAround(f, f.Top().FullName(), name, m)
}

func (b baseNames) InImports(f *File, name string, m Mode) *Value {
	return b.Wildcards.Find(f.Top(), name, m, false)
}

func (b baseNames) Elsewhere(scope Symbol, name string, m Mode) *Value {
	if scope.File.Traits.Global {
		if found := b.Namespaces.anywhere(scope.File, name, m); found != nil {
			return found
		}
	}
	return b.Names.Undefined(scope, name, m)
}

func (baseNames) Suits(s Symbol, m Mode) Suitability {
	kind, traits := s.Kind(), s.File.Traits
	switch {
	case s.IsExtension(), kind == facts.Constructor, kind == facts.Heading, kind == facts.Test, s.isAttribute():
		return Unsuited
	case m == WantMacro, m == WantCallee && kind.IsCallable(), m == WantType && (s.IsType() || s.IsNamespace()):
		return Suited
	case m == WantType && (kind == facts.Property || kind == facts.Field || kind.IsCallable() && !traits.Dynamic):
		return Unsuited
	case m == WantCallee && s.IsNamespace():
		return Unsuited
	case m == WantType, kind == facts.Interface, kind == facts.TypeAlias, kind == facts.Namespace:
		return Tolerable
	case m == WantCallee && !traits.CallsVariables:
		return Tolerable
	}
	return Suited
}

func (b baseNames) Aliased(f *File, alias *facts.Binding, m Mode) *Value {
	return b.Exprs.Eval(&f.Declared, alias.Value, m)
}

func (baseNames) OuterScope(Symbol) (scope Symbol, leaks bool) { return Symbol{}, false }
