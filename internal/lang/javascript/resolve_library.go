package javascript

import "codetree/internal/code/infer"

var library = infer.Library{
	Promises:       "PromiseLike Awaitable",
	KeepsContainer: "toSorted toReversed toSpliced splice fill with drop toArray union intersection difference",
	MayGiveElement: "deref",
	VisitsElements: "findIndex findLastIndex",
}

// standardTypes are the classes that every runtime has.
const standardTypes infer.Words = `AbortController AbortSignal AggregateError Array ArrayBuffer Blob Buffer DataView Date
	Error Event EventTarget FormData Headers Intl Iterable Iterator Map Promise RangeError RegExp Request Response Set
	SyntaxError TextDecoder TextEncoder TypeError URL URLSearchParams Uint8Array WeakMap WeakRef WeakSet`

func (r *rules) MayHoldAnything(external *infer.Value) bool {
	if external.Via == nil {
		return globalObjects.Has(external.Name)
	}
	return infer.IsContainerMember(external) || external.Via.Kind == infer.KindInstance
}

// LibraryParameter knows that Map.forEach passes the value before the key.
func (r *rules) LibraryParameter(from *infer.File, callee *infer.Value) *infer.Value {
	if visited := from.Library.VisitedBy(callee); visited != nil && from.Library.IsMap(visited) {
		return infer.CallbackOf(visited.Part(1), visited.Part(0))
	}
	return r.Base.LibraryParameter(from, callee)
}
