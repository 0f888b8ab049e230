package cpp

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/lang/c"
)

// Library is what the languages that take in C++ know of its standard library.
var Library = infer.Library{Untyped: c.Untyped, Wrappers: "unique_ptr shared_ptr"}

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: c.Family, Namespaces: true, Global: true, MembersInScope: true,
		Reopens: true, OneDefinition: true, MembersApart: infer.Anywhere, NestedTypesApart: true,
		CapitalFunctions: true, IncludesText: true, Overloaded: true, FindsByArguments: true,
	},
	Library: infer.Library{Untyped: c.Untyped},
	New: func(base infer.Base) infer.Rules {
		return &rules{c.Rules{Base: base}, map[infer.Symbol]*header{}, map[*infer.File][]region{}}
	},
}

type rules struct {
	c.Rules
	headers map[infer.Symbol]*header
	regions map[*infer.File][]region
}

// OwnMember takes a class's own name for the class, and not for the constructors that bear it.
func (r *rules) OwnMember(t infer.Symbol, name string, m infer.Mode) *infer.Value {
	if name == t.Name() && t.Kind() != facts.TypeAlias {
		if found := r.Names.DeclaredIn(t, name, m); found == nil {
			return infer.Named(t)
		}
	}
	own := r.Rules.OwnMember(t, name, m)
	if own == nil || m != infer.WantCallee || own.Kind == infer.KindUnion {
		return own
	}
	for range t.Bindings(inheritsOverloads + name) {
		inherited := r.InheritedMember(t, name, m)
		if inherited == nil || inherited.Kind == infer.KindUnion {
			break
		}
		isVisible := func(v *infer.Value) bool {
			hides := func(method *infer.Value) bool { return r.hides(method.Symbol, v.Symbol) }
			return !slices.ContainsFunc(own.Group(), hides)
		}
		return infer.GroupOf(slices.Concat(own.Group(), infer.Keep(inherited.Group(), isVisible)))
	}
	return own
}

// hides reports whether a class's own method surely takes the place of an inherited one.
func (r *rules) hides(own, inherited infer.Symbol) bool {
	return own.Signature() != nil && inherited.Signature() != nil && r.TakeSame(own, inherited) &&
		r.areSameTypes(r.Overloads.ParameterTypes(own), r.Overloads.ParameterTypes(inherited)) == infer.Yes
}

// Suits knows that a function has no members, and that a macro with a class's name only guards its use.
func (r *rules) Suits(s infer.Symbol, m infer.Mode) infer.Suitability {
	if s.Kind() == facts.Macro && m != infer.WantMacro {
		for namesake := range s.File.SymbolsNamed(s.Name()) {
			if namesake.Kind() == facts.Class && namesake.Index < s.Index {
				return infer.Unsuited
			}
		}
	} else if s.Kind().IsCallable() && m == infer.WantReceiver {
		return infer.Unsuited
	}
	return r.Rules.Suits(s, m)
}

// aroundApart looks in the class around one that is defined outside it, as in "class Table::Rep {}".
func (r *rules) aroundApart(s infer.Symbol, name string, m infer.Mode) *infer.Value {
	around := s.Parent().FullName()
	for outer := s.FullName(); ; {
		outer = outer[:max(0, strings.LastIndexByte(outer, '.'))]
		if len(outer) <= len(around) {
			return nil
		}
		own := infer.LastName(outer)
		namespace := strings.TrimSuffix(strings.TrimSuffix(outer, own), ".")
		if class := r.Namespaces.Find(s.File, namespace, own, infer.WantType); class != nil {
			if found := r.Members.Find(r.Values.Instantiate(s.File, class), name, m); found != nil {
				return found
			}
		}
	}
}

// StaticMember does not know whether the object of "Base::f()" is const.
func (r *rules) StaticMember(t *infer.Value, name string, m infer.Mode) *infer.Value {
	if m == infer.WantCallee {
		object := &infer.Value{Kind: infer.KindInstance, Symbol: t.Symbol, Parts: t.Parts, Marks: c.MaybeConst}
		if found := r.Members.OnInstance(object, name, m, false); found != nil {
			return found
		}
	}
	return r.Rules.StaticMember(t, name, m)
}

// Reached looks in the specialisation of a class that its type arguments select.
func (r *rules) Reached(receiver, member *infer.Value) *infer.Value {
	return r.inItsObject(r.inSpecialisations(receiver, member))
}

// inItsObject makes a field const, or a temporary, if its object is. It passes nil through.
func (r *rules) inItsObject(member *infer.Value) *infer.Value {
	switch {
	case member == nil:
	case member.Kind == infer.KindUnion:
		return r.Values.Each(member, r.inItsObject)
	case member.Kind == infer.KindVariable && member.Via != nil && member.Via.Marks != 0:
		if r.declared(member).Alternatives()[0].Marks&c.Reference == 0 {
			return partOf(member.Via, member)
		}
	}
	return member
}

// InEnclosing lets a member that is defined outside its class see namespaces as its own file does.
func (r *rules) InEnclosing(s infer.Symbol, name string, m infer.Mode) *infer.Value {
	if s.Kind() == facts.Method && s.Parent().IsType() && m != infer.WantType && r.headerOf(s).object&c.Const != 0 {
		object := infer.Marked(infer.InstanceOf(s.Parent()), c.Const)
		return r.inItsObject(r.Members.Find(object, name, m))
	}
	found := r.inItsObject(r.Rules.InEnclosing(s, name, m))
	if found == nil && s.IsType() && !s.Parent().Kind().IsCallable() {
		return r.aroundApart(s, name, m)
	}
	if found == nil && s.IsApart() {
		if class := r.Types.OwnerOf(s).Symbol; class.IsType() && !class.Parent().Kind().IsCallable() {
			return r.aroundApart(class, name, m)
		}
	}
	if found == nil || s.Facts().Owner == 0 {
		return found
	}
	first := found.Alternatives()[0].Group()[0].Symbol
	if !first.Exists() || first.IsMember() || !first.IsTopLevel() {
		return found
	}
	return r.Namespaces.Find(s.File, namespaceOf(first), name, m).Or(found)
}
