package rust

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file follows the project's values through the standard collections, iterators, Option and Result.

const (
	// cells give what they hold as it is, and locks give it in a Result.
	cells infer.Words = "Cell RefCell UnsafeCell"
	locks infer.Words = "Mutex RwLock"
	// adapters are the iterators whose first type argument is another, which has the same items.
	adapters infer.Words = "Chain Cloned Copied Cycle Filter Fuse Peekable Rev Skip SkipWhile StepBy Take TakeWhile"
	// transforms are the methods whose results follow from their arguments.
	transforms infer.Words = `map and_then filter_map find_map flat_map map_while map_or map_or_else zip flatten
		enumerate collect`
)

func optionOf(v *infer.Value) *infer.Value {
	return &infer.Value{Kind: infer.KindForeign, Name: "Option", Parts: []*infer.Value{v}}
}

func holdsValues(v *infer.Value) bool { return v.Kind == infer.KindForeign && len(v.Parts) > 0 }

func isIteratorMethod(l *infer.Library, name string) bool {
	// These give the iterator itself.
	if name == "clone" || name == "to_owned" {
		return false
	}
	return l.KeepsContainer.Has(name) || l.MayGiveElement.Has(name) || l.VisitsElements.Has(name) ||
		transforms.Has(name)
}

// asSequence gives a standard iterator whose type arguments are not its items as a list of those, and else v.
func (r *rules) asSequence(from *infer.File, v *infer.Value) *infer.Value {
	if !holdsValues(v) {
		return v
	}
	itemsOf := func(i int) *infer.Value { return r.Values.Contents(from, v.Part(i), facts.OpElement, 0) }
	isPair := len(v.Parts) == 2
	switch name := strings.TrimSuffix(strings.TrimPrefix(v.Name, "Into"), "Mut"); {
	case adapters.Has(v.Name):
		return infer.ListOf(itemsOf(0))
	case name == "Enumerate":
		return infer.ListOf(infer.TupleOf(builtin("usize"), itemsOf(0)))
	case name == "Zip":
		return infer.ListOf(infer.TupleOf(itemsOf(0), itemsOf(1)))
	case name == "Values" && isPair:
		return infer.ListOf(v.Part(1))
	case name == "Iter" && isPair && v.Name != "IntoIter":
		return infer.ListOf(infer.TupleOf(v.Parts...))
	case name == "Chunks" || name == "ChunksExact" || name == "Windows":
		return infer.ListOf(infer.ListOf(v.Part(0)))
	case name == "Flatten" || name == "FilterMap" || name == "FlatMap":
		return infer.ListOf(infer.Unknown)
	}
	return v
}

// ContainerResult wraps what may be absent in an Option, which also stands for a Result.
func (r *rules) ContainerResult(call infer.Call, container *infer.Value, method string) *infer.Value {
	const opensCell infer.Words = "get get_mut into_inner replace take"
	const slicesUp infer.Words = "chunks chunks_mut chunks_exact chunks_exact_mut windows"
	container = r.asSequence(call.From, container)
	isVector := container.Kind == infer.KindList || container.Name == "Vec"
	switch {
	case plainResults.Has(method):
		return plainResult(method)
	case cells.Has(container.Name) && opensCell.Has(method), isVector && strings.HasSuffix(method, "remove"),
		container.Name == "Into" && method == "into", container.Name == "AsRef" && method == "as_ref":
		return container.Part(0)
	case locks.Has(container.Name) && opensCell.Has(method), container.Name == "TryInto" && method == "try_into":
		return optionOf(container.Part(0))
	case method == "unwrap_err" || method == "expect_err":
		return container.Part(1)
	case method == "entry" && call.From.Library.IsMap(container):
		return optionOf(container.Part(1))
	case slicesUp.Has(method):
		return infer.ListOf(container)
	case method == "split_at" || method == "split_at_mut":
		return infer.TupleOf(container, container)
	case method == "split_first" || method == "split_last":
		return optionOf(infer.TupleOf(container.Part(0), container))
	case method == "get" && isVector && r.Calls.Argument(call, 0).Name == rangeType:
		return optionOf(container)
	case transforms.Has(method):
		return r.transformed(call, container, method)
	}
	result := r.Base.ContainerResult(call, container, method)
	if call.From.Library.MayGiveElement.Has(method) {
		return optionOf(result)
	}
	return result
}

func (r *rules) transformed(call infer.Call, container *infer.Value, method string) *infer.Value {
	from := call.From
	itemsOf := func(v *infer.Value) *infer.Value { return r.Values.Contents(from, v, facts.OpElement, 0) }
	returned := func() *infer.Value {
		return r.Calls.Result(infer.ImpliedCall(from), r.Calls.Argument(call, max(0, call.Count-1)))
	}
	items := infer.Unknown
	switch method {
	case "map":
		items = returned()
	case "map_or", "map_or_else", "and_then", "find_map":
		return returned()
	case "filter_map", "flat_map", "map_while":
		items = itemsOf(returned())
	case "collect":
		items = itemsOf(container)
	case "flatten":
		items = itemsOf(itemsOf(container))
	case "zip":
		items = infer.TupleOf(itemsOf(container), itemsOf(r.Calls.Argument(call, 0)))
	case "enumerate":
		items = infer.TupleOf(builtin("usize"), itemsOf(container))
	}
	if container.Name == "Result" || container.Name == "Option" || container == infer.Opaque {
		return optionOf(items)
	}
	return infer.ListOf(items)
}

// collected gives what a method such as collect or parse makes if it is told the type, or nil.
func (r *rules) collected(call infer.Call, method *infer.Value) *infer.Value {
	const makers infer.Words = "collect parse sum product into try_into"
	if method.Kind != infer.KindExternal || method.Via == nil || !makers.Has(method.Name) || len(method.Parts) != 1 {
		return nil
	}
	made := method.Parts[0]
	switch {
	case method.Name == "parse" || method.Name == "try_into":
		return optionOf(made)
	case made.Name == "Vec" && made.Part(0) == infer.Unknown:
		return infer.ListOf(r.Values.Contents(call.From, method.Via, facts.OpElement, 0))
	}
	return made
}

// LibraryParameter knows what map_err, fold and the comparing closures are given.
func (r *rules) LibraryParameter(from *infer.File, callee *infer.Value) *infer.Value {
	const compares infer.Words = "sort_by sort_unstable_by max_by min_by dedup_by reduce"
	if callee.Via == nil {
		return infer.Unknown
	}
	container := r.asSequence(from, callee.Via)
	callee = callee.With(func(method *infer.Value) { method.Via = container })
	switch {
	case isPlain(container) && from.Library.VisitsElements.Has(callee.Name):
		return infer.CallbackOf(infer.Opaque)
	case container.Name == "Result" && callee.Name == "map_err":
		return infer.CallbackOf(container.Part(1))
	case !infer.IsContainerMember(callee):
	case compares.Has(callee.Name):
		return infer.CallbackOf(container.Part(0), container.Part(0))
	case callee.Name == "fold" || callee.Name == "try_fold":
		return infer.CallbackOf(infer.Unknown, container.Part(0))
	}
	return r.Base.LibraryParameter(from, callee)
}

// Unwrapped takes any library's type for an Option, a Result or a Future.
func (r *rules) Unwrapped(from *infer.File, v *infer.Value) *infer.Value {
	switch {
	case v == infer.Opaque:
		return v
	case v.Kind == infer.KindForeign, v.Kind == infer.KindList:
		return v.Part(0)
	}
	return r.Base.Unwrapped(from, v)
}

func (r *rules) ContentsOf(from *infer.File, v *infer.Value, op facts.Op, position int) *infer.Value {
	switch {
	case v.Kind == infer.KindInstance && op == facts.OpElement:
		return r.itemOf(from, v)
	case v.Kind == infer.KindInstance && op == facts.OpIndex:
		return r.indexed(from, v)
	case v.Kind == infer.KindForeign && isPlain(v):
		return infer.Opaque
	}
	return r.Base.ContentsOf(from, r.asSequence(from, v), op, position)
}

// indexed gives what a subscript takes from one of the project's types, if that implements Index once.
func (r *rules) indexed(from *infer.File, v *infer.Value) *infer.Value {
	method := r.Members.Find(v, "index", infer.WantCallee)
	if method == nil || method.Kind != infer.KindNamed || r.libraryTraitOf(method.Symbol) == nil {
		return infer.Unknown
	}
	return r.Calls.Result(infer.ImpliedCall(from), method)
}

// itemOf gives what one of the project's iterators yields.
func (r *rules) itemOf(from *infer.File, iterator *infer.Value) *infer.Value {
	item := r.Members.Find(iterator, "Item", infer.WantType)
	if item == nil {
		return infer.Unknown
	}
	// A type that can be looped over by value and by reference has an Item for each.
	items := infer.Transform(item.Alternatives(), func(alias *infer.Value) *infer.Value {
		return infer.Substitute(r.expanded(r.Values.Instantiate(from, alias), maxExpansion), alias.Env)
	})
	if slices.Contains(items, infer.Unknown) {
		return infer.Unknown
	}
	return infer.Union(items...)
}

const maxExpansion = 3

func isAssociatedType(v *infer.Value) bool {
	return v.Kind == infer.KindInstance && v.Symbol.Kind() == facts.TypeAlias && v.Symbol.Parent().Kind() == facts.Impl
}

// expanded replaces the associated types of impl blocks by what they stand for, so that the block's type parameters
// in them can be given their arguments.
func (r *rules) expanded(v *infer.Value, depth int) *infer.Value {
	switch {
	case depth == 0 || v.Kind == infer.KindTypeVar:
		return v
	case isAssociatedType(v):
		return r.expanded(r.Values.Underlying(v), depth-1)
	}
	parts := infer.Transform(v.Parts, func(part *infer.Value) *infer.Value { return r.expanded(part, depth-1) })
	if slices.Equal(parts, v.Parts) {
		return v
	}
	return v.With(func(v *infer.Value) { v.Parts = parts })
}
