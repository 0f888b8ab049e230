package infer

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
)

// Members finds what follows a dot.
type Members struct {
	*World
	// apart has the methods of a name that are defined outside their types, by the names of those.
	apart map[Area]map[string][]Symbol
}

func newMembers(w *World) Members { return Members{w, map[Area]map[string][]Symbol{}} }

// Of gives what receiver.name means in the file from.
func (x *Members) Of(from *File, receiver *Value, name string, m Mode) *Value {
	return x.Values.Each(receiver, func(v *Value) *Value {
		found := x.Find(seenFrom(from, v), name, m)
		if found == Lost {
			return &Value{Kind: KindLost, Name: name}
		}
		if found != nil {
			return found
		}
		if next := x.Values.Underlying(v); next != nil {
			return x.Of(from, next, name, m)
		}
		if from.Traits.IgnoresCase && m == WantCallee {
			if method := x.inOtherCase(v, name); method != nil {
				return method
			}
		}
		return from.Rules.AbsentMember(from, v, name, m)
	})
}

// seenFrom makes a namespace's blocks the namespace as a file sees it, since they may be in any other file.
func seenFrom(from *File, v *Value) *Value {
	if block := v.Group()[0]; from.Traits.Global && block.Kind == KindNamed && block.Symbol.Kind() == facts.Namespace {
		return NamespaceNamed(from, block.Symbol.FullName())
	}
	return v
}

// Find gives the member of v that the project defines, or nil.
func (x *Members) Find(v *Value, name string, m Mode) *Value {
	if !x.Work.descend() {
		return nil
	}
	defer x.Work.ascend()
	var found *Value
	switch v.Kind {
	case KindInstance:
		found = x.OnInstance(v, name, m, true)
	case KindNamed, KindVariable:
		if merged := x.merged(v, name, m); merged != nil {
			return merged
		}
		if v.IsType() {
			return v.Symbol.File.Rules.StaticMember(v, name, m)
		}
		found = attached(v, name)
	case KindSuper:
		return x.onSuper(v.Via, name, m)
	case KindModule:
		return x.Modules.Member(v.Symbol, name, m)
	case KindPackage:
		return v.Symbol.File.Rules.InFolder(v, name, m)
	case KindNamespace:
		return x.Namespaces.Find(v.Symbol.File, v.Name, name, m)
	case KindRecord:
		return x.inRecord(v, name)
	case KindAll, KindGroup:
		return x.inFirst(v.Parts, name, m)
	}
	if found != nil {
		return found
	}
	return x.inUnderlying(v, name, m)
}

func (x *Members) inUnderlying(v *Value, name string, m Mode) *Value {
	if next := x.Values.Underlying(v); next != nil {
		return x.Find(next, name, m)
	}
	return nil
}

func (x *Members) inFirst(receivers []*Value, name string, m Mode) *Value {
	for _, receiver := range receivers {
		if found := x.Find(receiver, name, m); found != nil {
			return found
		}
	}
	return nil
}

// attached finds functions that were assigned to an object in the file that made it, as in "function M.f()".
func attached(v *Value, name string) *Value {
	f := v.Symbol.File
	if f == nil || !f.Traits.AttachesFunctions {
		return nil
	}
	owner := v.Name
	if v.Kind == KindNamed {
		owner = v.Symbol.Name()
	}
	var found []*Value
	for s := range f.SymbolsNamed(name) {
		qualified := facts.Separator + s.Facts().Qualified
		if s.Facts().Owner != 0 && strings.HasSuffix(qualified, facts.Separator+owner+facts.Separator+name) {
			found = append(found, Named(s))
		}
	}
	return GroupOf(found)
}

func (x *Members) inRecord(v *Value, name string) *Value {
	for _, id := range slices.Backward(v.Table.At(v.Expr).List) {
		field := v.Table.At(id)
		if field.Name != name {
			continue
		}
		if declaredMember(v, field).Exists() {
			return declaredMembers(v, name)
		}
		// An object that gathers functions and classes gives them further names.
		if op := v.Table.At(field.X).Op; !v.Declared && (op == facts.OpSymbol || op == facts.OpName) {
			gathered := x.Exprs.Eval(v.Table, field.X, WantValue)
			s := gathered.Group()[0].Symbol
			if gathered.Kind != KindVariable && (s.Kind().IsCallable() || s.IsType()) {
				return gathered
			}
		}
		held := &Value{
			Kind: KindVariable, Name: name, Table: v.Table, Expr: field.X, Env: v.Env,
			Declared: v.Declared, Via: v, Virtual: v.Declared,
		}
		// A method that is handed out may be called so, but the key is no name of it: a rename must leave that.
		if !v.Declared && v.Table.At(field.X).Op == facts.OpMember {
			method := x.Exprs.Eval(v.Table, field.X, WantValue)
			if method.Kind == KindNamed && method.Symbol.Kind().IsCallable() {
				return Union(method, held)
			}
		}
		return held
	}
	return nil
}

// declaredMembers gives the symbols that a record has for a name, which are several if it has overloads.
func declaredMembers(record *Value, name string) *Value {
	var group []*Value
	for _, id := range record.Table.At(record.Expr).List {
		if field := record.Table.At(id); field.Name == name && declaredMember(record, field).Exists() {
			member := declaredMember(record, field)
			group = append(group, &Value{Kind: KindNamed, Symbol: member, Env: record.Env, Via: record, Virtual: true})
		}
	}
	return GroupOf(group)
}

// declaredMember gives the symbol of a member of a record that is a type, if it has one.
func declaredMember(record *Value, field *facts.Expr) Symbol {
	e := record.Table.At(field.X)
	if !record.Declared || e.Op != facts.OpSymbol || record.Table.File.Symbol(e.N).IsType() {
		return Symbol{}
	}
	return record.Table.File.Symbol(e.N)
}

func (x *Members) onSuper(self *Value, name string, m Mode) *Value {
	if self.Kind != KindInstance {
		return Unknown
	}
	return self.Symbol.File.Rules.SuperMember(self.Symbol, name, m)
}

// OnInstance finds a member of an instance, and notes how it was reached. It gives nil if there is none.
func (x *Members) OnInstance(instance *Value, name string, m Mode, virtual bool) *Value {
	found := x.OfType(instance.Symbol, name, m)
	if found == nil {
		return nil
	}
	return changeLeaves(found, func(leaf *Value) {
		leaf.Via, leaf.Virtual = instance, virtual
		leaf.Env = leaf.Env.Then(Bind(instance.Symbol, instance.Parts))
	})
}

// OfType finds a member of a type or of its supertypes, in terms of that type's own parameters, or gives nil.
func (x *Members) OfType(t Symbol, name string, m Mode) *Value {
	return x.Work.Remember(t.Key(lookupTypeMember, name, m), nil, func() *Value {
		traits := t.File.Traits
		own := x.Own(t, name, m)
		hidesInherited := own != nil && (m != WantCallee || !traits.InheritsOverloads)
		if hidesInherited || name == facts.ConstructorName && traits.Constructor == "" {
			return own
		}
		inherited := t.File.Rules.InheritedMember(t, name, m)
		if own == nil || inherited == nil || own.Kind == KindUnion || inherited.Kind == KindUnion {
			return own.Or(inherited)
		}
		return x.withInherited(own, inherited)
	})
}

// withInherited adds the inherited overloads that are not overridden.
func (x *Members) withInherited(own, inherited *Value) *Value {
	group := slices.Clone(own.Group())
	for _, candidate := range inherited.Group() {
		overrides := func(v *Value) bool {
			return v.Kind == KindNamed && x.Overloads.SameParameters(v.Symbol, candidate.Symbol)
		}
		isLibraryOverload := candidate.Kind == KindExternal
		if isLibraryOverload || candidate.Kind == KindNamed && !slices.ContainsFunc(group, overrides) {
			group = append(group, candidate)
		}
	}
	return GroupOf(group)
}

// Own finds a member that is not inherited, or gives nil.
func (x *Members) Own(t Symbol, name string, m Mode) *Value {
	if name == facts.ConstructorName {
		return GroupOf(t.File.Rules.Constructors(t))
	}
	return t.File.Rules.OwnMember(t, name, m)
}
