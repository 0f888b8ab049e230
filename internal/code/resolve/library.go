package resolve

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
)

// This file holds what is known of standard libraries: enough to follow a value of the project's own
// through their containers. Of everything else outside the project, only its name is known.

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	smartPointers = setOf(`Box Rc Arc Pin Cow Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard Lazy LazyLock
		unique_ptr shared_ptr`)
	promises             = setOf("Promise PromiseLike Awaitable Coroutine Future Task ValueTask")
	functionalInterfaces = setOf("Consumer BiConsumer Function BiFunction Predicate BiPredicate UnaryOperator Action Func")
	// goGenericPackages can return the project's own types.
	goGenericPackages = setOf("slices maps cmp atomic sync errors iter unique weak reflect lo")

	// keepsContainer are methods that give a container of the same things.
	keepsContainer = setOf(`clone cloned copied copy iter iter_mut into_iter as_ref as_mut as_deref as_slice to_vec to_owned
		filter stream iterator slice concat sort sorted toSorted reverse rev take take_while skip skip_while peekable by_ref chain drain
		ok map_err ok_or ok_or_else or or_else context with_context lock_owned toList distinct limit findFirst findAny catch finally`)
	// givesElement are methods that give one thing from a container.
	givesElement = setOf(`unwrap expect unwrap_or unwrap_or_else unwrap_or_default borrow borrow_mut orElse orElseThrow
		getOrDefault computeIfAbsent setdefault Load`)
	// mayGiveElement are the same, except that in Rust the thing is wrapped.
	mayGiveElement = setOf(`get get_mut pop popleft find findLast first last next peek poll at shift remove lock read write
		pop_front pop_back getFirst getLast`)
	// visitsElements are methods that call a function on what is in a container.
	visitsElements = setOf(`map forEach for_each filter filter_map flat_map flatMap find findLast findIndex some every any all
		position take_while skip_while then and_then map_or map_or_else is_some_and retain sort_by_key ifPresent anyMatch allMatch removeIf`)
)

// goInterfaces lists the methods of standard interfaces, so that a call through one is possible
// for the project's types that have them.
var goInterfaces = map[string][]string{
	"error": {"Error"}, "Stringer": {"String"}, "Handler": {"ServeHTTP"}, "RoundTripper": {"RoundTrip"},
	"Reader": {"Read"}, "Writer": {"Write"}, "Closer": {"Close"}, "Seeker": {"Seek"}, "Flusher": {"Flush"},
	"ReadCloser": {"Read", "Close"}, "WriteCloser": {"Write", "Close"}, "ReadWriter": {"Read", "Write"},
	"ReadSeeker": {"Read", "Seek"}, "ReadWriteCloser": {"Read", "Write", "Close"}, "ReaderAt": {"ReadAt"},
	"ReaderFrom": {"ReadFrom"}, "WriterTo": {"WriteTo"}, "StringWriter": {"WriteString"}, "Hijacker": {"Hijack"},
	"CloseNotifier": {"CloseNotify"}, "ResponseWriter": {"Header", "Write", "WriteHeader"}, "Locker": {"Lock", "Unlock"},
	"Context": {"Deadline", "Done", "Err", "Value"}, "Interface": {"Len", "Less", "Swap"}, "FS": {"Open"}, "FileSystem": {"Open"},
	"Listener": {"Accept", "Close", "Addr"}, "Conn": {"Read", "Write", "Close", "LocalAddr", "RemoteAddr"},
	"Marshaler": {"MarshalJSON"}, "Unmarshaler": {"UnmarshalJSON"},
	"TextMarshaler": {"MarshalText"}, "TextUnmarshaler": {"UnmarshalText"},
}

func lastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

// foreign gives an instance of an external type.
func foreign(from *file, t *value) *value {
	name := lastName(t.name)
	if from.is(familyC) && (name == "id" || name == "instancetype" || name == "auto") || name == "dynamic" || name == "mixed" {
		return unknown
	}
	return &value{kind: kindForeign, name: name, parts: t.parts}
}

func isMap(v *value) bool {
	lower := strings.ToLower(v.name)
	return v.kind == kindMap || len(v.parts) == 2 && (strings.Contains(lower, "map") || strings.Contains(lower, "dict") || v.name == "Seq2")
}

func foreignContents(from *file, v *value, op facts.Op) *value {
	switch {
	case isMap(v):
		return mapContents(from, v, op)
	case len(v.parts) == 0 && from.is(familyGo):
		return opaque
	}
	return v.part(0)
}

// holdsAnything reports whether an external value may be one of the project's own objects.
func holdsAnything(from *file, v *value) bool {
	switch {
	case v.via == nil:
		return from.is(familyJS) && (v.name == "globalThis" || v.name == "window" || v.name == "self" || v.name == "global")
	case len(v.via.parts) > 0 && v.via.kind != kindInstance:
		return true
	case from.is(familyGo) || v.via.kind == kindBuiltin:
		return false
	case from.is(familyJS):
		return v.via.kind == kindInstance
	}
	return v.via.kind != kindExternal
}

// libraryResult gives what calling an external function, method or type returns.
func (r *worker) libraryResult(from *file, callee *value) *value {
	receiver := callee.via
	switch {
	case receiver != nil && len(receiver.parts) > 0 && receiver.kind != kindInstance && receiver.kind != kindExternal:
		return r.containerResult(from, receiver, callee.name)
	case from.is(familyGo):
		if len(callee.parts) > 0 || receiver != nil && receiver.kind == kindExternal && goGenericPackages[receiver.name] ||
			callee.name == "min" || callee.name == "max" {
			return unknown
		}
		return opaque
	case receiver != nil && receiver.kind == kindForeign && receiver.name == "StringBuilder" && strings.EqualFold(callee.name, "append"):
		return receiver
	case from.is(familyJVM) && callee.name == "toString":
		return &value{kind: kindBuiltin, name: "String"}
	case receiver != nil && receiver.kind == kindBuiltin && from.rules.overloads:
		return opaque
	case receiver != nil && receiver.kind == kindBuiltin && !from.is(familyRust):
		return receiver
	case from.is(familyRust) && receiver != nil && receiver.kind == kindExternal && words.StartsUpper(receiver.name):
		if isConstructor := callee.name == "new" || callee.name == "from" || callee.name == "with_capacity"; isConstructor &&
			!smartPointers[receiver.name] && receiver.name != "From" {
			return foreign(from, receiver)
		}
	case from.is(familyRust) && receiver != nil && receiver.kind == kindForeign && (callee.name == "clone" || callee.name == "as_ref"):
		return receiver
	case words.StartsUpper(callee.name) && !from.is(familyRust) && !from.is(familyCSharp) && !from.is(familyC) && !strings.Contains(callee.name, "Mock"):
		return foreign(from, callee)
	}
	return unknown
}

func (r *worker) containerResult(from *file, container *value, method string) *value {
	element := container.part(0)
	if isMap(container) {
		element = container.part(1)
	}
	switch {
	case isMap(container) && (method == "values" || method == "values_mut" || method == "into_values"):
		return listOf(element)
	case isMap(container) && (method == "keys" || method == "keySet"):
		return listOf(container.part(0))
	case isMap(container) && (method == "items" || method == "entries" || method == "iter" || method == "iter_mut"):
		return listOf(tupleOf(container.parts...))
	case method == "enumerate" || method == "entries":
		return listOf(tupleOf(opaque, element))
	case keepsContainer[method] || method == "values":
		return container
	case mayGiveElement[method] && from.is(familyRust):
		return &value{kind: kindForeign, name: "Option", parts: []*value{element}}
	case givesElement[method] || mayGiveElement[method]:
		return element
	}
	return unknown
}

// libraryParameter gives the type of an argument to an external function.
func (r *worker) libraryParameter(from *file, callee *value) *value {
	switch container := callee.via; {
	case container == nil || len(container.parts) == 0 || container.kind == kindInstance || !visitsElements[callee.name]:
		return unknown
	case container.kind == kindTuple:
		return &value{kind: kindCallback, parts: []*value{union(container.parts...)}}
	case !isMap(container):
		return &value{kind: kindCallback, parts: container.parts[:1]}
	case from.is(familyJS):
		return &value{kind: kindCallback, parts: []*value{container.part(1), container.part(0)}}
	case from.is(familyJVM):
		return &value{kind: kindCallback, parts: container.parts}
	}
	return unknown
}
