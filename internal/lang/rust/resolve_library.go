package rust

import (
	"strings"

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

	// plainTypes cannot hold a value of the project's.
	plainTypes infer.Words = `String Path PathBuf OsStr OsString CStr CString Formatter Duration Instant Metadata
		Output Command File`
	// plainMethods give another such value, or an Option, a Result or an iterator of one, when called on one.
	plainMethods infer.Words = `as_str as_bytes as_os_str as_path as_ref to_str to_owned to_vec to_os_string to_path_buf
		to_string_lossy into_owned into_bytes into_string into_os_string clone cloned copied
		trim trim_start trim_end trim_matches trim_start_matches trim_end_matches strip_prefix strip_suffix
		to_lowercase to_uppercase to_ascii_lowercase to_ascii_uppercase replace replacen repeat encode_utf8
		chars char_indices bytes lines split splitn rsplit rsplitn split_once split_at split_whitespace find rfind
		join parent file_name file_stem extension components display canonicalize with_extension
		iter next last first get nth peek peekable rev skip take filter enumerate
		unwrap expect unwrap_or unwrap_or_default unwrap_or_else ok
		abs min max pow checked_add checked_sub checked_mul checked_div saturating_add saturating_sub
		wrapping_add wrapping_sub rem_euclid div_euclid
		debug_struct debug_tuple debug_list debug_map field entry entries arg args output elapsed metadata`
	// plainResults are the methods that give a plain value whatever they are called on.
	plainResults infer.Words = "to_string len is_empty count"
	// cells give what they hold as it is, and locks give it in a Result.
	cells infer.Words = "Cell RefCell UnsafeCell"
	locks infer.Words = "Mutex RwLock"
)

func (r *rules) ResultOf(call infer.Call, callee *infer.Value) *infer.Value {
	if callee.Kind == infer.KindMissing && derivedMethods.Has(callee.Name) {
		return r.Values.Instantiate(call.From, callee.Via)
	}
	if callee.Kind != infer.KindBuiltin {
		return r.Base.ResultOf(call, callee)
	}
	switch parts := r.Calls.Argument(call, 0); callee.Name {
	case operatorBuiltin:
		return r.operate(call.From, parts.Part(0).Name, parts.Part(1), parts.Part(2))
	case wrapperBuiltin:
		return r.wrappedBy(call.From, parts.Part(0), parts.Part(1))
	}
	return infer.Unknown
}

func (r *rules) LibraryResult(call infer.Call, callee *infer.Value) *infer.Value {
	switch receiver := callee.Via; {
	case callee.Name == "black_box":
		return r.Calls.Argument(call, 0)
	case receiver == nil:
	case plainResults.Has(callee.Name), isPlain(receiver) && plainMethods.Has(callee.Name):
		return infer.Opaque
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

// isPlain reports whether a value is of a library's type that holds none of the project's.
func isPlain(v *infer.Value) bool {
	if v.Kind == infer.KindForeign && len(v.Parts) == 0 {
		return v.Name == "" || plainTypes.Has(v.Name)
	}
	return v.Kind == infer.KindBuiltin
}

func optionOf(v *infer.Value) *infer.Value {
	return &infer.Value{Kind: infer.KindForeign, Name: "Option", Parts: []*infer.Value{v}}
}

// ContainerResult wraps what may be absent in an Option, which also stands for a Result.
func (r *rules) ContainerResult(call infer.Call, container *infer.Value, method string) *infer.Value {
	const opensCell infer.Words = "get get_mut into_inner replace take"
	isVector := container.Kind == infer.KindList || container.Name == "Vec"
	switch {
	case plainResults.Has(method):
		return infer.Opaque
	case cells.Has(container.Name) && opensCell.Has(method), isVector && strings.HasSuffix(method, "remove"):
		return container.Part(0)
	case locks.Has(container.Name) && opensCell.Has(method):
		return optionOf(container.Part(0))
	case method == "unwrap_err" || method == "expect_err":
		return container.Part(1)
	}
	result := r.Base.ContainerResult(call, container, method)
	if call.From.Library.MayGiveElement.Has(method) {
		return optionOf(result)
	}
	return result
}

// LibraryParameter knows what map_err and the comparing closures are given.
func (r *rules) LibraryParameter(from *infer.File, callee *infer.Value) *infer.Value {
	const compares infer.Words = "sort_by sort_unstable_by max_by min_by dedup_by"
	switch container := callee.Via; {
	case container == nil:
	case isPlain(container) && from.Library.VisitsElements.Has(callee.Name):
		return infer.CallbackOf(infer.Opaque)
	case container.Name == "Result" && callee.Name == "map_err":
		return infer.CallbackOf(container.Part(1))
	case infer.IsContainerMember(callee) && compares.Has(callee.Name):
		return infer.CallbackOf(container.Part(0), container.Part(0))
	}
	return r.Base.LibraryParameter(from, callee)
}

// Unwrapped takes any library's type for an Option, a Result or a Future.
func (r *rules) Unwrapped(from *infer.File, v *infer.Value) *infer.Value {
	switch {
	case v == infer.Opaque:
		return v
	case v.Kind == infer.KindForeign:
		return v.Part(0)
	}
	return r.Base.Unwrapped(from, v)
}

func (r *rules) ContentsOf(from *infer.File, v *infer.Value, op facts.Op, position int) *infer.Value {
	if v.Kind == infer.KindInstance && op == facts.OpElement {
		return r.itemOf(from, v)
	}
	if v.Kind == infer.KindForeign && isPlain(v) {
		return infer.Opaque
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

// AbsentMember gives the project's iterators the methods of Iterator, and any type those of blanket blocks.
func (r *rules) AbsentMember(from *infer.File, v *infer.Value, name string, m infer.Mode) *infer.Value {
	isOurs := v.Kind == infer.KindInstance || v.Kind == infer.KindNamed || v.Kind == infer.KindRecord
	if isOurs && isIteratorMethod(from.Library, name) {
		if item := r.itemOf(from, v); item != infer.Unknown {
			return &infer.Value{Kind: infer.KindExternal, Name: name, Via: infer.ListOf(item)}
		}
	}
	if v.Kind == infer.KindInstance && m == infer.WantCallee && !v.Symbol.IsInterface() {
		if added := r.blanketMember(from, v, name); added != nil {
			return added
		}
	}
	return r.Base.AbsentMember(from, v, name, m)
}

func isIteratorMethod(l *infer.Library, name string) bool {
	return l.KeepsContainer.Has(name) || l.MayGiveElement.Has(name) || l.VisitsElements.Has(name) || name == "enumerate"
}
