package rust

import (
	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

var library = infer.Library{
	Wrappers: "Rc Arc Pin Cow RefMut MutexGuard RwLockReadGuard RwLockWriteGuard LazyLock",
	KeepsContainer: `cloned copied iter_mut into_iter as_ref as_mut as_deref as_slice to_vec to_owned rev take_while
		skip_while peekable by_ref map_err ok_or ok_or_else or_else with_context lock_owned`,
	GivesElement:   "unwrap_or unwrap_or_else unwrap_or_default borrow borrow_mut",
	MayGiveElement: "get_mut pop_front pop_back",
	VisitsElements: `for_each filter_map flat_map position take_while skip_while and_then map_or map_or_else
		is_some_and retain sort_by_key`,
	MapValues:           "values_mut into_values",
	MapPairs:            "iter iter_mut",
	UnwrapsOnlyWrappers: true,
}

const (
	// standardCrates need no manifest, and neither do the primitive types, which start paths as crates do.
	standardCrates infer.Words = "std core alloc"
	otherRoots     infer.Words = `proc_macro test bool char str f32 f64
		i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize`
	standardMacros infer.Words = `assert assert_eq assert_ne dbg eprint eprintln format matches panic print println
		try vec write writeln`
	// derivedMethods give their own type, and are mostly derived rather than written.
	derivedMethods infer.Words = "clone default from"
	// constructors give an instance of the library's type that they are called on.
	constructors infer.Words = "new from with_capacity"
)

func (r *rules) ResultOf(call infer.Call, callee *infer.Value) *infer.Value {
	if callee.Kind == infer.KindMissing && derivedMethods.Has(callee.Name) {
		return r.Values.Instantiate(call.From, callee.Via)
	}
	return r.Base.ResultOf(call, callee)
}

func (r *rules) LibraryResult(call infer.Call, callee *infer.Value) *infer.Value {
	switch receiver := callee.Via; {
	case receiver == nil:
	case receiver.Kind == infer.KindExternal && words.StartsUpper(receiver.Name):
		isOwnType := !call.From.Library.Wrappers.Has(receiver.Name) && receiver.Name != "From"
		if isOwnType && constructors.Has(callee.Name) {
			return infer.Foreign(call.From, receiver)
		}
	case receiver.Kind == infer.KindForeign && (callee.Name == "clone" || callee.Name == "as_ref"):
		return receiver
	}
	return infer.Unknown
}

// ContainerResult wraps what may be absent in an Option.
func (r *rules) ContainerResult(call infer.Call, container *infer.Value, method string) *infer.Value {
	result := r.Base.ContainerResult(call, container, method)
	if call.From.Library.MayGiveElement.Has(method) {
		return &infer.Value{Kind: infer.KindForeign, Name: "Option", Parts: []*infer.Value{result}}
	}
	return result
}

// Unwrapped takes any library's type for an Option, a Result or a Future.
func (r *rules) Unwrapped(from *infer.File, v *infer.Value) *infer.Value {
	if v.Kind == infer.KindForeign {
		return v.Part(0)
	}
	return r.Base.Unwrapped(from, v)
}

func (r *rules) ContentsOf(from *infer.File, v *infer.Value, op facts.Op, position int) *infer.Value {
	if v.Kind == infer.KindInstance && op == facts.OpElement {
		return r.itemOf(from, v)
	}
	return r.Base.ContentsOf(from, v, op, position)
}

// itemOf gives what one of the project's iterators yields.
func (r *rules) itemOf(from *infer.File, iterator *infer.Value) *infer.Value {
	if item := r.Members.Find(iterator, "Item", infer.WantType); item != nil {
		return r.Values.Instantiate(from, item)
	}
	return infer.Unknown
}

// AbsentMember gives the project's iterators the methods of Iterator.
func (r *rules) AbsentMember(from *infer.File, v *infer.Value, name string, m infer.Mode) *infer.Value {
	isOurs := v.Kind == infer.KindInstance || v.Kind == infer.KindNamed || v.Kind == infer.KindRecord
	if isOurs && isIteratorMethod(from.Library, name) {
		if item := r.itemOf(from, v); item != infer.Unknown {
			return &infer.Value{Kind: infer.KindExternal, Name: name, Via: infer.ListOf(item)}
		}
	}
	return r.Base.AbsentMember(from, v, name, m)
}

func isIteratorMethod(l *infer.Library, name string) bool {
	return l.KeepsContainer.Has(name) || l.MayGiveElement.Has(name) || l.VisitsElements.Has(name) || name == "enumerate"
}
