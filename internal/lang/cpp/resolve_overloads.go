package cpp

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// header is what a function's signature says that its facts do not.
type header struct {
	parameters                      []string
	isTemplate, isExplicit, isConst bool
}

func headerOf(function infer.Symbol) header {
	before, rest, _ := strings.Cut(function.Facts().Signature, function.Name()+"(")
	h := header{isTemplate: strings.Contains(before, "template"), isExplicit: infer.Words(before).Has("explicit")}
	depth, start := 0, 0
	for i, char := range rest {
		switch {
		case depth == 0 && (char == ',' || char == ')'):
			h.parameters, start = append(h.parameters, rest[start:i]), i+1
			if char == ')' {
				h.isConst = strings.HasPrefix(strings.TrimSpace(rest[start:]), "const")
				return h
			}
		case strings.ContainsRune("(<{", char):
			depth++
		case strings.ContainsRune(")>}", char):
			depth--
		}
	}
	return h
}

// isEllipsis reports whether argument i goes to the "..." of C.
func (h header) isEllipsis(i int) bool {
	last := len(h.parameters) - 1
	return last >= 0 && i >= last && strings.TrimSpace(h.parameters[last]) == "..."
}

// mayRefuse reports whether parameter i takes only some values of its type: no constant, or only a temporary.
func (h header) mayRefuse(i int) bool {
	if i >= len(h.parameters) {
		return true
	}
	text := h.parameters[i]
	isMutable := strings.ContainsAny(text, "&*") && !strings.Contains(text, "const")
	return h.isTemplate || isMutable || strings.Contains(text, "&&")
}

// candidate is an overload, with what each argument costs it.
type candidate struct {
	function   *infer.Value
	header     header
	parameters []*infer.Value
	costs      []cost
}

// implicitCopy stands for the copy constructor that the compiler gives a class.
const implicitCopy = "(copy)"

// Constructors adds the implicit copy constructor to a class that has others.
func (r *rules) Constructors(t infer.Symbol) []*infer.Value {
	declared := r.Rules.Constructors(t)
	copies := func(v *infer.Value) bool {
		if v.Symbol.Signature() == nil || !v.Symbol.Accepts(1) {
			return false
		}
		return r.Types.IsInstanceOf(infer.TupleOf(r.Overloads.ParameterTypes(v.Symbol)...).Part(0), t)
	}
	if len(declared) == 0 || slices.ContainsFunc(declared, copies) {
		return declared
	}
	parameters := []*infer.Value{infer.InstanceOf(t)}
	return append(declared, &infer.Value{Kind: infer.KindExternal, Name: implicitCopy, Parts: parameters})
}

func (r *rules) candidateOf(function *infer.Value, arguments []*infer.Value) candidate {
	c := candidate{function: function, header: headerOf(function.Symbol)}
	declared := infer.TupleOf()
	isCopy := function.Name == implicitCopy
	if signature := function.Symbol.Signature(); function.Kind == infer.KindNamed && signature != nil {
		declared = infer.Substitute(infer.TupleOf(r.Overloads.ParameterTypes(function.Symbol)...), function.Env)
	} else if isCopy {
		declared.Parts = function.Parts
	}
	for i, argument := range arguments {
		c.parameters = append(c.parameters, declared.Part(i))
		if c.header.isEllipsis(i) {
			c.costs = append(c.costs, exactly(ellipsis))
			continue
		}
		// A constructor that takes the argument itself is better than a copy of what it makes.
		c.costs = append(c.costs, r.costOf(argument, declared.Part(i), !isCopy))
	}
	return c
}

// Choose keeps each overload that the compiler could pick. It picks none that is worse for any argument than another
// that can be called.
func (r *rules) Choose(call infer.Call, overloads []*infer.Value) []*infer.Value {
	if call.Count != 1 {
		written := infer.Keep(overloads, func(v *infer.Value) bool { return v.Name != implicitCopy })
		if len(written) > 0 {
			overloads = written
		}
	}
	if len(overloads) == 1 || len(call.Arguments) == 0 {
		return overloads
	}
	var viable []candidate
	for _, v := range overloads {
		if c := r.candidateOf(v, call.Arguments); !slices.Contains(c.costs, refused) {
			viable = append(viable, c)
		}
	}
	var kept []*infer.Value
	for _, c := range viable {
		r.Work.Tick()
		if !slices.ContainsFunc(viable, func(rival candidate) bool { return r.excludes(rival, c) }) {
			kept = append(kept, c.function)
		}
	}
	if len(kept) == 0 {
		return overloads
	}
	return kept
}

// excludes reports whether a can be called if b can, and takes some argument better.
func (r *rules) excludes(a, b candidate) bool {
	isBetter := false
	for i := range a.costs {
		isBetter = isBetter || a.costs[i].worst < b.costs[i].best
	}
	if !isBetter || b.header.isConst && !a.header.isConst {
		return false
	}
	for i, own := range a.costs {
		mayRefuse := a.header.mayRefuse(i)
		if own.worst < impossible && !mayRefuse {
			continue
		}
		isAlike := r.isSameType(a.parameters[i], b.parameters[i], maxTypeDepth) == infer.Yes
		if !isAlike || a.header.isTemplate || mayRefuse && !b.header.mayRefuse(i) {
			return false
		}
	}
	return true
}

// TakeSame tells a const method from its twin, and a parameter "T&&" from "const T&".
func (r *rules) TakeSame(a, b infer.Symbol) bool {
	one, other := headerOf(a), headerOf(b)
	if len(one.parameters) > 0 && len(one.parameters) == len(other.parameters) {
		bindAlike := func(a, b string) bool { return strings.Contains(a, "&&") == strings.Contains(b, "&&") }
		if one.isConst != other.isConst || !slices.EqualFunc(one.parameters, other.parameters, bindAlike) {
			return false
		}
	}
	return r.Rules.TakeSame(a, b) &&
		slices.EqualFunc(r.Overloads.ParameterTypes(a), r.Overloads.ParameterTypes(b), r.agreeInAliases)
}

// agreeInAliases takes an alias for another name only if the two are surely one type. Otherwise the prototype that
// takes an alias would be paired with the body of every overload.
func (r *rules) agreeInAliases(a, b *infer.Value) bool {
	if a.Kind == infer.KindList && b.Kind == infer.KindList {
		return r.agreeInAliases(a.Part(0), b.Part(0))
	}
	one, other := a.Alternatives()[0].Group()[0], b.Alternatives()[0].Group()[0]
	isAlias := func(v *infer.Value) bool { return v.Kind == infer.KindInstance && v.Symbol.Kind() == facts.TypeAlias }
	isOpen := func(v *infer.Value) bool { return infer.IsVague(v) && !isAlias(v) }
	nameOf := func(v *infer.Value) string {
		if v.Kind == infer.KindInstance {
			return v.Symbol.Name()
		}
		return v.Name
	}
	if !isAlias(one) && !isAlias(other) || isOpen(one) || isOpen(other) || nameOf(one) == nameOf(other) {
		return true
	}
	return r.isSameType(a, b, maxTypeDepth) == infer.Yes
}

// ByArguments is argument-dependent lookup. It does not happen if the name is a member's, or no function's.
func (r *rules) ByArguments(call infer.Call, name string, found *infer.Value) *infer.Value {
	var group []*infer.Value
	isGuess := found.Kind == infer.KindUnion && slices.Contains(found.Parts, infer.Unknown)
	if !isGuess && found.Kind != infer.KindExternal {
		group = slices.Clone(found.Group())
	}
	isOther := func(v *infer.Value) bool { return v.Kind != infer.KindNamed || v.Symbol.Kind() != facts.Function }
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
	if !slices.ContainsFunc(group[before:], func(v *infer.Value) bool { return v.Symbol.Accepts(call.Count) }) {
		return found
	}
	return infer.GroupOf(group)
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
			around := class.Symbol
			for around.Exists() && !around.IsNamespace() {
				around = around.Parent()
			}
			if around.Exists() && !slices.Contains(names, around.FullName()) {
				names = append(names, around.FullName())
			}
		}
	}
	return names
}
