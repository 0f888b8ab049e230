package rust

import (
	"slices"
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/infer"
)

var library = infer.Library{
	Wrappers: `Rc Arc Pin Cow RefMut MutexGuard RwLockReadGuard RwLockWriteGuard LazyLock LazyCell ManuallyDrop
		Future BoxFuture`,
	KeepsContainer: `cloned copied iter_mut into_iter as_ref as_mut as_deref as_slice to_vec to_owned rev take_while
		skip_while peekable by_ref map_err ok_or ok_or_else or_else with_context lock_owned as_deref_mut
		as_mut_slice step_by fuse cycle inspect inspect_err into_boxed_slice into_vec split_off xor upgrade`,
	GivesElement: `unwrap_or unwrap_or_else unwrap_or_default borrow borrow_mut get_or_insert get_or_insert_with
		or_insert or_insert_with or_default get_or_init get_unchecked get_unchecked_mut`,
	MayGiveElement: `get_mut pop_front pop_back first_mut last_mut front front_mut back back_mut nth nth_back next_back
		peek_mut next_if rfind min_by max_by min_by_key max_by_key reduce recv try_recv`,
	VisitsElements: `for_each filter_map flat_map position take_while skip_while and_then map_or map_or_else
		is_some_and is_ok_and is_none_or retain retain_mut sort_by_key sort_unstable_by_key dedup_by_key
		inspect find_map map_while min_by_key max_by_key partition partition_point rfind rposition try_for_each
		binary_search_by next_if`,
	MapValues:           "values_mut into_values",
	MapPairs:            "iter iter_mut",
	UnwrapsOnlyWrappers: true,
}

const (
	// standardCrates need no manifest, and neither do the primitive types, which start paths as crates do.
	standardCrates infer.Words = "std core alloc"
	otherRoots     infer.Words = "proc_macro test bool char str " + numberTypes
	numberTypes    infer.Words = "f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize"
	standardMacros infer.Words = `assert assert_eq assert_ne dbg eprint eprintln format matches panic print println
		try vec write writeln`
	// derivedMethods give their own type, and are mostly derived rather than written.
	derivedMethods infer.Words = "clone default from"
	// constructors give an instance of the library's type that they are called on.
	constructors infer.Words = "new from with_capacity"

	// plainTypes cannot hold a value of the project's.
	plainTypes infer.Words = `String Path PathBuf OsStr OsString CStr CString Formatter Duration Instant Metadata
		Output Command File NonZeroU8 NonZeroU16 NonZeroU32 NonZeroU64 NonZeroUsize DebugList DebugStruct`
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
	plainResults infer.Words = "to_string len is_empty count is_some is_none is_ok is_err"
	// numberMethods give a number of the type that they are called on.
	numberMethods infer.Words = `abs min max clamp pow powf powi sqrt cbrt exp exp2 ln log log2 log10 recip signum
		copysign floor ceil round trunc fract sin cos tan asin acos atan atan2 sinh cosh tanh hypot mul_add
		to_radians to_degrees
		saturating_add saturating_sub saturating_mul wrapping_add wrapping_sub wrapping_mul rem_euclid div_euclid
		div_ceil rotate_left rotate_right swap_bytes clone`
	// handsOn are the functions of smart pointers and of std::mem that give what their first argument is or holds.
	handsOn infer.Words = "clone make_mut leak unwrap_or_clone into_pin as_ref as_mut take replace"
)

func plainResult(method string) *infer.Value {
	if method == "len" || method == "count" {
		return builtin("usize")
	}
	return infer.Opaque
}

func (r *rules) ResultOf(call infer.Call, callee *infer.Value) *infer.Value {
	if callee.Kind == infer.KindMissing && derivedMethods.Has(callee.Name) {
		return r.Values.Instantiate(call.From, callee.Via)
	}
	if made := r.collected(call, callee); made != nil {
		return made
	}
	if callee.Kind == infer.KindFunc && callee.Env != nil {
		callee = r.withAssociatedTypes(callee)
	}
	if callee.Kind == infer.KindExternal && callee.Via != nil && call.From.Library.KeepsContainer.Has(callee.Name) {
		return r.orOfOwnTrait(call, callee, r.Base.ResultOf(call, callee))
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

// withAssociatedTypes lets the type arguments of a method's receiver reach into a result such as Option<Self::Item>.
func (r *rules) withAssociatedTypes(function *infer.Value) *infer.Value {
	var env *infer.Environment
	var visit func(v *infer.Value, depth int)
	visit = func(v *infer.Value, depth int) {
		if isAssociatedType(v) {
			env = env.Then(infer.Replace(v.Symbol, r.expanded(v, maxExpansion)))
		}
		for i := 0; i < len(v.Parts) && depth > 0; i++ {
			visit(v.Parts[i], depth-1)
		}
	}
	visit(r.Exprs.Eval(function.Table, function.Table.At(function.Expr).X, infer.WantValue), maxExpansion)
	return function.With(func(v *infer.Value) { v.Env = env.Then(v.Env) })
}

func (r *rules) LibraryResult(call infer.Call, callee *infer.Value) *infer.Value {
	switch receiver := callee.Via; {
	case callee.Name == "black_box":
		return r.Calls.Argument(call, 0)
	case strings.HasSuffix(callee.Name, "channel") && len(callee.Parts) == 1:
		end := &infer.Value{Kind: infer.KindForeign, Name: "Receiver", Parts: callee.Parts}
		return infer.TupleOf(infer.Opaque, end)
	case receiver == nil:
	case plainResults.Has(callee.Name):
		return plainResult(callee.Name)
	case isNumber(receiver) && numberMethods.Has(callee.Name):
		return receiver
	case isNumber(receiver) && strings.HasPrefix(callee.Name, "checked_"):
		return optionOf(receiver)
	case isText(receiver) && (callee.Name == "chars" || callee.Name == "bytes" || callee.Name == "as_bytes"):
		if callee.Name == "chars" {
			return infer.ListOf(builtin("char"))
		}
		return infer.ListOf(builtin("u8"))
	case isPlain(receiver) && plainMethods.Has(callee.Name):
		return infer.Opaque
	case receiver == infer.Opaque && transforms.Has(callee.Name):
		return r.transformed(call, receiver, callee.Name)
	case receiver.Kind != infer.KindExternal && receiver.Kind != infer.KindForeign:
	case receiver.Kind == infer.KindExternal && (numberTypes.Has(receiver.Name) || receiver.Name == "char"):
		return primitiveResult(receiver.Name, callee.Name)
	case receiver.Kind == infer.KindExternal && handsOn.Has(callee.Name) &&
		(receiver.Name == "mem" || call.From.Library.Wrappers.Has(receiver.Name)):
		return r.Calls.Argument(call, 0)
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

// primitiveResult gives what a function such as usize::from returns.
func primitiveResult(t, function string) *infer.Value {
	switch {
	case function == "try_from" || function == "from_str_radix" || t == "char" && strings.HasPrefix(function, "from_"):
		return optionOf(builtin(t))
	case strings.HasPrefix(function, "from") || numberMethods.Has(function):
		return builtin(t)
	}
	return infer.Unknown
}

func isText(v *infer.Value) bool { return v.IsOutside() && (v.Name == "str" || v.Name == "String") }

// isPlain reports whether a value is of a library's type that holds none of the project's.
func isPlain(v *infer.Value) bool {
	if v.Kind == infer.KindForeign && len(v.Parts) == 0 {
		return v.Name == "" || plainTypes.Has(v.Name)
	}
	return v.Kind == infer.KindBuiltin
}

// AbsentMember gives the project's iterators the methods of Iterator, a library's type those of the project's traits,
// and any type those of blanket blocks.
func (r *rules) AbsentMember(from *infer.File, v *infer.Value, name string, m infer.Mode) *infer.Value {
	isOurs := v.Kind == infer.KindInstance || v.Kind == infer.KindNamed || v.Kind == infer.KindRecord
	if isOurs && isIteratorMethod(from.Library, name) {
		if item := r.itemOf(from, v); item != infer.Unknown {
			return &infer.Value{Kind: infer.KindExternal, Name: name, Via: infer.ListOf(item)}
		}
	}
	var added *infer.Value
	switch {
	case m != infer.WantCallee:
	case v.Kind == infer.KindInstance && !v.Symbol.IsInterface():
		added = r.blanketMember(from, v, name)
	case v.Kind == infer.KindAll:
		// Of "impl Iterator<Item = T> + Clone", the first says what it holds.
		if i := slices.IndexFunc(traitsIn(v), holdsValues); i >= 0 && isIteratorMethod(from.Library, name) {
			return r.Members.Of(from, traitsIn(v)[i], name, m)
		}
	case v.IsOutside() || v.Kind == infer.KindExternal:
		added = r.extensionMember(from, v, name)
	}
	if added != nil {
		return added
	}
	return r.Base.AbsentMember(from, v, name, m)
}
