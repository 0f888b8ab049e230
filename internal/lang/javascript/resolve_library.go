package javascript

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

var library = infer.Library{
	Promises:       "PromiseLike Awaitable",
	Callbacks:      "FC FunctionComponent ComponentType",
	KeepsContainer: "toSorted toReversed toSpliced splice fill with drop toArray union intersection difference",
	MayGiveElement: "deref",
	VisitsElements: "findIndex findLastIndex",
}

// standardTypes are the classes that every runtime has.
const standardTypes infer.Words = `AbortController AbortSignal AggregateError Array ArrayBuffer Blob Buffer DataView
	Date Error Event EventTarget FormData Function Headers Intl Iterable Iterator Map Promise PropertyDescriptor
	RangeError RegExp Request Response Set SyntaxError TextDecoder TextEncoder TypeError URL URLSearchParams Uint8Array
	WeakMap WeakRef WeakSet`

// takesOwnOptions are the standard classes and functions whose arguments are of no type of the project's.
const takesOwnOptions infer.Words = `Blob Error File Headers Request Response TextDecoder URL URLSearchParams Worker
	fetch`

const (
	objectMembers   infer.Words = "constructor hasOwnProperty isPrototypeOf toLocaleString toString valueOf"
	functionMembers infer.Words = "apply bind call length name prototype"
	promiseMembers  infer.Words = "then catch finally"
	arrayMembers    infer.Words = `at concat copyWithin entries every fill filter find findIndex findLast findLastIndex
		flat flatMap forEach includes indexOf join keys lastIndexOf length map pop push reduce reduceRight reverse shift
		slice some sort splice toReversed toSorted toSpliced unshift values with next return throw take drop toArray`
	// scalarMethods give a string, a number or a truth value, whichever container has them.
	scalarMethods infer.Words = `every findIndex findLastIndex has includes indexOf join lastIndexOf push some toString
		unshift`
	// scalarFunctions give such a value too, and so does every function of the scalarNamespaces.
	scalarFunctions infer.Words = `atob btoa decodeURI decodeURIComponent encodeURI encodeURIComponent isFinite isNaN
		parseFloat parseInt BigInt Boolean Number String Symbol`
	scalarNamespaces infer.Words = "Math Date Number String Symbol path node:path"
)

var scalar = builtin("literal")

func builtin(name string) *infer.Value { return &infer.Value{Kind: infer.KindBuiltin, Name: name} }

func standard(name string, arguments ...*infer.Value) *infer.Value {
	return &infer.Value{Kind: infer.KindForeign, Name: name, Parts: arguments}
}

// ContainerResult follows the methods that make a container of what a callback returns.
func (r *rules) ContainerResult(call infer.Call, container *infer.Value, method string) *infer.Value {
	from := call.From
	returned := func() *infer.Value { return r.Calls.Result(infer.ImpliedCall(from), r.Calls.Argument(call, 0)) }
	isArray := container.Kind == infer.KindList || container.Kind == infer.KindTuple
	switch {
	case scalarMethods.Has(method):
		return scalar
	case method == "map" && isArray:
		return infer.ListOf(returned())
	case (method == "flatMap" || method == "flat") && isArray:
		return infer.ListOf(infer.Unknown)
	case method == "then" && call.Count == 1:
		return standard("Promise", r.Values.Unwrap(from, returned()))
	case method == "then":
		return standard("Promise", infer.Unknown)
	case container.Kind == infer.KindTuple:
		container = infer.ListOf(infer.Union(container.Parts...))
	}
	return r.Base.ContainerResult(call, container, method)
}

// LibraryResult knows the functions of the standard objects.
func (r *rules) LibraryResult(call infer.Call, callee *infer.Value) *infer.Value {
	from, name := call.From, callee.Name
	if array := r.arrayBase(callee.Via); array != nil && arrayMembers.Has(name) {
		return r.ContainerResult(call, array, name)
	}
	first := func() *infer.Value { return r.Calls.Argument(call, 0) }
	if via := callee.Via; via != nil && via.Kind == infer.KindExternal && via.Via == nil {
		if scalarNamespaces.Has(via.Name) {
			return scalar
		}
		name = via.Name + "." + name
	} else if via != nil {
		name = "." + name
	}
	switch name {
	case "Object.freeze", "Object.seal", "Object.preventExtensions", "structuredClone":
		return first()
	case "Object.assign":
		var sources []*infer.Value
		for i := call.Count - 1; i >= 0; i-- {
			sources = append(sources, r.Calls.Argument(call, i))
		}
		return &infer.Value{Kind: infer.KindAll, Parts: sources}
	case "Object.keys", "Object.getOwnPropertyNames":
		return infer.ListOf(scalar)
	case "Object.values":
		return infer.ListOf(r.Values.Contents(from, first(), facts.OpIndex, 0))
	case "Object.entries":
		return infer.ListOf(infer.TupleOf(scalar, r.Values.Contents(from, first(), facts.OpIndex, 0)))
	case "Array.from":
		if call.Count != 1 {
			return infer.ListOf(r.Calls.Result(infer.ImpliedCall(from), r.Calls.Argument(call, 1)))
		}
		return infer.ListOf(r.Values.Contents(from, first(), facts.OpElement, 0))
	case "Promise.resolve":
		return standard("Promise", r.Values.Unwrap(from, first()))
	case "Promise.all":
		promises := r.Values.Contents(from, first(), facts.OpElement, 0)
		return standard("Promise", infer.ListOf(r.Values.Unwrap(from, promises)))
	case "Promise.reject", "Promise.race", "Promise.any", "Promise.allSettled", "Promise.try":
		return standard("Promise", infer.Unknown)
	case "Array.isArray":
		return infer.TupleOf(builtin(facts.NarrowTo), infer.ListOf(infer.Unknown), builtin(facts.NarrowAway))
	case "fetch":
		return standard("Promise", standard("Response"))
	case "JSON.stringify", ".toString":
		return scalar
	}
	if scalarFunctions.Has(name) {
		return scalar
	}
	return r.Base.LibraryResult(call, callee)
}

// arrayBase gives the array that an instance extends, or nil. v may be nil.
func (r *rules) arrayBase(v *infer.Value) *infer.Value {
	if v == nil || v.Kind != infer.KindInstance {
		return nil
	}
	for _, super := range r.Types.Supertypes(v.Symbol) {
		if super.Kind == infer.KindList || super.Kind == infer.KindForeign && super.Name == "Array" {
			return infer.ListOf(infer.Substitute(super, infer.Bind(v.Symbol, v.Parts)).Part(0))
		}
	}
	return nil
}

func (r *rules) MayHoldAnything(external *infer.Value) bool {
	if external.Via == nil {
		return globalObjects.Has(external.Name)
	}
	isAssigned := external.Via.Kind == infer.KindFunc && !functionMembers.Has(external.Name)
	return isAssigned || infer.IsContainerMember(external) || external.Via.Kind == infer.KindInstance
}

// LibraryParameter knows that Map.forEach passes the value before the key, and what some standard functions take.
func (r *rules) LibraryParameter(from *infer.File, callee *infer.Value) *infer.Value {
	if array := r.arrayBase(callee.Via); array != nil {
		callee = callee.With(func(method *infer.Value) { method.Via = array })
	}
	switch via := callee.Via.Or(infer.Unknown); {
	case callee.Via == nil && takesOwnOptions.Has(callee.Name):
		return infer.Opaque
	case via.Kind == infer.KindExternal && callee.Name == "defineProperty":
		return standard("PropertyDescriptor")
	case via.Kind == infer.KindList && (callee.Name == "push" || callee.Name == "unshift"):
		return via.Part(0)
	case via.Kind == infer.KindList && (callee.Name == "sort" || callee.Name == "toSorted"):
		return infer.CallbackOf(via.Part(0), via.Part(0))
	case via.Kind == infer.KindList && (callee.Name == "reduce" || callee.Name == "reduceRight"):
		return infer.CallbackOf(infer.Unknown, via.Part(0))
	}
	if visited := from.Library.VisitedBy(callee); visited != nil && from.Library.IsMap(visited) {
		return infer.CallbackOf(visited.Part(1), visited.Part(0))
	}
	return r.Base.LibraryParameter(from, callee)
}
