package python

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

const lookupOrder = infer.LookupByRules

// resolutionOrder gives instances of a class's ancestors in the order that Python searches them, which is their C3
// linearization. Their type arguments are in terms of the class's own parameters.
func (r *rules) resolutionOrder(class infer.Symbol) []*infer.Value {
	return r.Work.Remember(class.Key(lookupOrder, "", 0), infer.TupleOf(), func() *infer.Value {
		var lines [][]*infer.Value
		bases := infer.Transform(r.Types.Supertypes(class), func(base *infer.Value) *infer.Value {
			return infer.Substitute(r.Values.Bare(base), r.classParameters(class))
		})
		for _, base := range bases {
			line := []*infer.Value{base}
			if base.Kind == infer.KindInstance {
				for _, ancestor := range r.resolutionOrder(base.Symbol) {
					line = append(line, infer.Substitute(ancestor, infer.Bind(base.Symbol, base.Parts)))
				}
			}
			lines = append(lines, line)
		}
		if len(lines) == 1 {
			return infer.TupleOf(lines[0]...)
		}
		return infer.TupleOf(r.merge(append(lines, bases))...)
	}).Parts
}

// containerBase gives the standard container that an instance's class extends, with its type arguments, or nil.
func (r *rules) containerBase(instance *infer.Value) *infer.Value {
	for _, base := range r.resolutionOrder(instance.Symbol) {
		if base.Kind == infer.KindForeign && len(base.Parts) > 0 && standardContainers.Has(base.Name) {
			return infer.Substitute(base, infer.Bind(instance.Symbol, instance.Parts))
		}
	}
	return nil
}

// merge takes, again and again, the first head of a line that is in no line's tail.
func (r *rules) merge(lines [][]*infer.Value) (order []*infer.Value) {
	for {
		lines = slices.DeleteFunc(lines, func(line []*infer.Value) bool { return len(line) == 0 })
		if len(lines) == 0 {
			return order
		}
		r.Work.Tick()
		isFree := func(line []*infer.Value) bool {
			return !slices.ContainsFunc(lines, func(other []*infer.Value) bool {
				return slices.ContainsFunc(other[1:], sameClassAs(line[0]))
			})
		}
		// Python refuses a class that has no such order, so any will do.
		next := lines[max(0, slices.IndexFunc(lines, isFree))][0]
		order = append(order, next)
		for i, line := range lines {
			lines[i] = slices.DeleteFunc(slices.Clone(line), sameClassAs(next))
		}
	}
}

func sameClassAs(a *infer.Value) func(*infer.Value) bool {
	return func(b *infer.Value) bool { return a.Kind == b.Kind && a.Symbol == b.Symbol && a.Name == b.Name }
}

// InheritedMember follows the resolution order. A library's class that comes before the project's may have the
// member too, and would then win.
func (r *rules) InheritedMember(class infer.Symbol, name string, m infer.Mode) *infer.Value {
	return r.inOrder(class, name, m, true)
}

func (r *rules) SuperMember(class infer.Symbol, name string, m infer.Mode) *infer.Value {
	return r.inOrder(class, name, m, false)
}

func (r *rules) inOrder(class infer.Symbol, name string, m infer.Mode, virtual bool) *infer.Value {
	var rival *infer.Value
	for _, ancestor := range r.resolutionOrder(class) {
		if ancestor.Kind != infer.KindInstance {
			switch libraryHas(ancestor, name) {
			case infer.Yes:
				return nil
			case infer.Maybe:
				rival = &infer.Value{Kind: infer.KindExternal, Name: name, Via: infer.Opaque}
			}
			continue
		}
		if r.Members.Own(ancestor.Symbol, name, m) == nil {
			continue
		}
		found := r.Members.OnInstance(ancestor, name, m, virtual)
		if rival != nil && found != nil && name != facts.ConstructorName {
			return infer.Union(found, rival)
		}
		return found
	}
	return nil
}

// emptyBases give a class no members that a later base could also have.
const emptyBases infer.Words = "object Generic Protocol ABC TypedDict"

// libraryHas tells whether a base class from outside the project has a member.
func libraryHas(base *infer.Value, name string) infer.Certainty {
	members, isKnown := standardMembers(base.Name)
	switch {
	case base.Kind != infer.KindForeign:
		return infer.Maybe
	case emptyBases.Has(base.Name):
		return infer.No
	case !isKnown, strings.HasPrefix(name, "__"):
		return infer.Maybe
	case members.Has(name):
		return infer.Yes
	}
	return infer.MaybeIf(strings.HasSuffix(base.Name, "TestCase") && strings.HasPrefix(name, "assert"))
}

// standardMembers lists the public members of the standard classes that are often mixed with others.
func standardMembers(class string) (members infer.Words, isKnown bool) {
	switch class {
	case "TestCase":
		return `setUp tearDown setUpClass tearDownClass run skipTest subTest debug fail failureException longMessage
			maxDiff countTestCases defaultTestResult id shortDescription addCleanup enterContext doCleanups
			addClassCleanup enterClassContext doClassCleanups addTypeEqualityFunc`, true
	case "Thread":
		return "start run join name getName setName ident native_id is_alive daemon isDaemon setDaemon", true
	case "BaseException", "Exception", "ValueError", "TypeError", "KeyError", "IndexError", "LookupError",
		"RuntimeError":
		return "args with_traceback add_note", true
	case "dict", "Dict":
		return "clear copy fromkeys get items keys pop popitem setdefault update values", true
	case "list", "List":
		return "append clear copy count extend index insert pop remove reverse sort", true
	case "tuple", "Tuple":
		return "count index", true
	}
	return "", false
}
