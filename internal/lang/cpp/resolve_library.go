package cpp

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/lang/c"
)

// This file follows values through pointers and through the standard library.

// The standard library's classes, by what they hold.
const (
	texts     infer.Words = "string string_view"
	sequences infer.Words = `vector deque list forward_list array span set multiset unordered_set unordered_multiset
		queue stack priority_queue initializer_list inplace_vector flat_set`
	maps     infer.Words = "map multimap unordered_map unordered_multimap flat_map"
	pointers infer.Words = "unique_ptr shared_ptr optional expected " + iterator
	// iterator stands for the iterators of all containers.
	iterator = "(iterator)"
)

func isStandardClass(v *infer.Value) bool {
	isTemplate := sequences.Has(v.Name) || maps.Has(v.Name) || infer.Words("unique_ptr shared_ptr pair").Has(v.Name)
	return v.Kind == infer.KindForeign && (texts.Has(v.Name) || isTemplate && len(v.Parts) > 0)
}

func isStream(v *infer.Value) bool {
	const streams infer.Words = `istream ostream iostream ifstream ofstream fstream istringstream ostringstream
		stringstream`
	return v.Kind == infer.KindForeign && streams.Has(strings.TrimPrefix(v.Name, "basic_"))
}

// byUsualName calls a std::basic_string of char a string.
func byUsualName(v *infer.Value) *infer.Value {
	name, isBasic := strings.CutPrefix(v.Name, "basic_")
	if v.Kind == infer.KindForeign && isBasic && texts.Has(name) && v.Part(0).Name == "char" {
		return infer.Marked(foreign(name), v.Marks)
	}
	return v
}

func foreign(name string, arguments ...*infer.Value) *infer.Value {
	return &infer.Value{Kind: infer.KindForeign, Name: name, Parts: arguments}
}

func builtin(name string) *infer.Value { return &infer.Value{Kind: infer.KindBuiltin, Name: name} }

// libraryCost is that of a conversion to a standard class. pointee is what given points to, if anything.
func libraryCost(given, pointee, wanted *infer.Value) cost {
	isCharacters := given.Kind == infer.KindList && pointee.Name == "char"
	switch {
	case isArithmetic(given) && given.Name != c.Zero, isEnum(given):
		return refused
	case !texts.Has(wanted.Name), given == infer.None, given.Name == c.Zero:
		return cost{userDefined, impossible}
	case isCharacters, given.Name == "string":
		return exactly(userDefined)
	case given.Kind == infer.KindList && !isKnown(pointee):
		return cost{userDefined, impossible}
	}
	return refused
}

// elementOf gives what a loop over a standard container gives, or nil if v is none.
func elementOf(v *infer.Value) *infer.Value {
	switch {
	case v.Kind != infer.KindForeign && v.Kind != infer.KindExternal:
	case texts.Has(byUsualName(v).Name):
		return elementIn(v, builtin("char"))
	case v.Name == "span":
		return v.Part(0)
	case strings.HasSuffix(v.Name, "set") && sequences.Has(v.Name), v.Name == "initializer_list":
		return infer.Marked(v.Part(0), c.Const)
	case sequences.Has(v.Name):
		return elementIn(v, v.Part(0))
	case maps.Has(v.Name):
		return elementIn(v, foreign("pair", infer.Marked(v.Part(0), c.Const), v.Part(1)))
	}
	return nil
}

// callOn gives the result of a class's method that takes count arguments, or nil if it has no such method.
func (r *rules) callOn(from *infer.File, instance *infer.Value, method string, count int) *infer.Value {
	if found := r.Members.Find(instance, method, infer.WantCallee); found != nil {
		return r.Calls.Result(infer.Call{From: from, Count: count}, found)
	}
	return nil
}

// Unwrapped is what "->" and "*" give.
func (r *rules) Unwrapped(from *infer.File, v *infer.Value) *infer.Value {
	switch {
	case v.Kind == infer.KindList:
		return pointee(v)
	case v.Kind == infer.KindForeign && (v.Name == "optional" || v.Name == "expected"):
		return partOf(v, v.Part(0))
	case v.Kind == infer.KindForeign && pointers.Has(v.Name):
		return v.Part(0)
	case v.Kind == infer.KindGroup:
		return r.Values.Unwrap(from, r.plain(v.Parts[0]))
	case v.Kind != infer.KindInstance:
		return infer.Unknown
	}
	if pointer := r.callOn(from, v, "operator->", 0); pointer != nil {
		return r.Values.Unwrap(from, pointer)
	}
	return r.callOn(from, v, "operator*", 0).Or(infer.Unknown)
}

// ContentsOf gives what a loop, a subscript or a structured binding takes out of a value, or an operation's value.
func (r *rules) ContentsOf(from *infer.File, v *infer.Value, op facts.Op, position int) *infer.Value {
	switch element := elementOf(v); {
	case v.Kind == infer.KindTuple:
		return r.operation(from, v)
	case v.Kind == infer.KindList:
		return pointee(v)
	case v.Kind == infer.KindGroup:
		return r.Rules.ContentsOf(from, v, op, position)
	case op == facts.OpItem && (v.Name == "pair" || v.Name == "tuple"):
		return partOf(v, v.Part(position))
	case op == facts.OpItem:
	case op == facts.OpIndex && maps.Has(v.Name):
		return v.Part(1)
	case op == facts.OpIndex && (v.Name == "unique_ptr" || v.Name == "shared_ptr"):
		return r.Values.Contents(from, v.Part(0), op, position)
	case element != nil:
		return element
	case v.Kind == infer.KindInstance && op == facts.OpIndex:
		return r.callOn(from, v, "operator[]", 1).Or(infer.Unknown)
	case v.Kind == infer.KindInstance:
		return r.Values.Unwrap(from, r.callOn(from, v, "begin", 0).Or(infer.Unknown))
	}
	return infer.Unknown
}

// AbsentMember knows the halves of a pair, and the iterators that containers name.
func (r *rules) AbsentMember(from *infer.File, v *infer.Value, name string, m infer.Mode) *infer.Value {
	if v.IsType() && v.Symbol.Kind() == facts.TypeAlias {
		if aliased := r.plain(r.Values.Instantiate(from, v)); aliased.Kind != infer.KindInstance {
			return r.AbsentMember(from, aliased, name, m)
		}
	}
	if container := r.containerBase(v); container != nil {
		return r.AbsentMember(from, container, name, m)
	}
	switch element := elementOf(v); {
	case v.Kind == infer.KindNamespace && v.Name == "std":
		// The project may open this namespace, but what it does not add there is the library's.
		return &infer.Value{Kind: infer.KindExternal, Name: name, Via: infer.External("std")}
	case v.Kind == infer.KindNamespace:
		return r.absentFromNamespace(from, v, name, m)
	case v.Kind == infer.KindForeign && v.Name == "pair" && (name == "first" || name == "second"):
		half := v.Part(strings.Count(name, "second"))
		// What is not known must not be taken for a field of the project's.
		if half == infer.Unknown {
			return infer.External(name).With(func(half *infer.Value) { half.Via = v })
		}
		return partOf(v, half)
	case element != nil && m == infer.WantType && strings.HasSuffix(name, "iterator"):
		if strings.HasPrefix(name, "const_") {
			element = infer.Marked(element, c.Const)
		}
		return infer.External(iterator).With(func(t *infer.Value) { t.Parts = []*infer.Value{element} })
	case element != nil && m == infer.WantType && name == "value_type":
		return element
	}
	return r.Rules.AbsentMember(from, v, name, m)
}

// containerBase gives the standard container that is the only base of a class or its instance, or nil.
func (r *rules) containerBase(v *infer.Value) *infer.Value {
	if v.Kind != infer.KindInstance && !v.IsType() {
		return nil
	}
	if bases := r.Types.Supertypes(v.Symbol); len(bases) == 1 && elementOf(bases[0]) != nil {
		return infer.Substitute(bases[0], infer.Bind(v.Symbol, v.Parts))
	}
	return nil
}

// ContainerResult knows the methods of the standard containers and pointers.
func (r *rules) ContainerResult(_ infer.Call, container *infer.Value, method string) *infer.Value {
	const positions infer.Words = "begin end cbegin cend rbegin rend crbegin crend find lower_bound upper_bound"
	element := elementOf(container)
	switch {
	case element == nil:
		return pointerResult(container, method)
	case method == "size" || method == "length" || method == "count" || method == "capacity":
		return builtin("size_t")
	case method == "empty" || method == "contains":
		return builtin("bool")
	case method == "c_str", method == "data" && container.Name == "string_view":
		return infer.ListOf(infer.Marked(element, c.Const))
	case method == "data":
		return infer.ListOf(element)
	case method == "at" && maps.Has(container.Name):
		return elementIn(container, container.Part(1))
	case method == "at" || method == "front" || method == "back" || method == "top" || method == "emplace_back":
		return element
	case texts.Has(container.Name):
		if method == "substr" {
			return infer.Marked(foreign(container.Name), c.Temporary)
		}
		if infer.Words("append assign replace").Has(method) {
			return infer.Marked(container, c.Reference)
		}
	case positions.Has(method) && strings.HasPrefix(method, "c"):
		return foreign(iterator, infer.Marked(element, c.Const))
	case positions.Has(method):
		return foreign(iterator, element)
	}
	return infer.Unknown
}

func pointerResult(holder *infer.Value, method string) *infer.Value {
	switch holder.Name + "." + method {
	case "unique_ptr.get", "unique_ptr.release", "shared_ptr.get":
		return infer.ListOf(holder.Part(0))
	case "optional.value", "optional.value_or", "expected.value", "atomic.load", "atomic.exchange", "future.get",
		"reference_wrapper.get":
		return holder.Part(0)
	case "weak_ptr.lock":
		return foreign("shared_ptr", holder.Part(0))
	}
	return infer.Unknown
}

// LibraryResult knows the methods of strings, and the commonest functions.
func (r *rules) LibraryResult(call infer.Call, callee *infer.Value) *infer.Value {
	if receiver := callee.Via; receiver != nil && receiver.Kind == infer.KindForeign {
		return r.ContainerResult(call, byUsualName(receiver), callee.Name)
	}
	isStandard := callee.Via == nil || callee.Via.Name == "std"
	switch name := callee.Name; {
	case callee.Via != nil && callee.Via.Name == "numeric_limits":
		return infer.Marked(callee.Via.Part(0), c.Temporary)
	case name == "unsigned":
		return builtin(name)
	case !isStandard:
	case name == "move" && call.Count == 1:
		return infer.Remark(r.plain(r.Calls.Argument(call, 0)), c.Temporary|c.RvalueReference, c.Reference)
	case name == "as_const", (name == "min" || name == "max") && len(callee.Parts) == 0:
		return infer.Marked(r.Calls.Argument(call, 0), c.Const|c.Reference)
	case name == "strlen":
		return builtin("size_t")
	case name == "to_string":
		return infer.Marked(foreign("string"), c.Temporary)
	case elementOf(callee) != nil, name == "unique_ptr", name == "shared_ptr", name == "pair", aliasTypes.Has(name):
		return infer.Marked(foreign(name, callee.Parts...), c.Temporary)
	}
	return infer.Unknown
}

// CallMethod gives the call operator.
func (r *rules) CallMethod(instance *infer.Value) *infer.Value {
	return r.Members.Find(instance, "operator()", infer.WantCallee)
}

// ResultOf takes the call of a built-in type for a cast. What is not returned by reference is a temporary.
func (r *rules) ResultOf(call infer.Call, callee *infer.Value) *infer.Value {
	if callee.Kind == infer.KindBuiltin {
		return infer.Marked(callee, c.Temporary)
	}
	result := r.Rules.ResultOf(call, callee)
	if callee.Kind == infer.KindFunc && !c.IsMacroValue(callee) || callee.Kind == infer.KindNamed {
		return infer.Marked(result, c.Temporary)
	}
	return result
}
