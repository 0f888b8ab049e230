package python

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

const (
	standardContainers infer.Words = `list List set Set frozenset FrozenSet deque Deque dict Dict defaultdict
		DefaultDict OrderedDict UserDict UserList Mapping MutableMapping Sequence MutableSequence MutableSet AbstractSet
		Collection Iterable Iterator`
	scalarTypes infer.Words = "str bytes bytearray int float complex bool literal"
	// scalarMembers are the public members of those types.
	scalarMembers infer.Words = `capitalize casefold center count decode encode endswith expandtabs find format
		format_map hex index isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable
		isspace istitle isupper join ljust lower lstrip maketrans partition removeprefix removesuffix replace rfind
		rindex rjust rpartition rsplit rstrip split splitlines startswith strip swapcase title translate upper zfill
		fromhex
		as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag is_integer numerator real to_bytes`
	// scalarFunctions are built in, and give a value of one of those types.
	scalarFunctions infer.Words = `repr ascii len hash id chr ord hex oct bin format round
		input isinstance issubclass callable hasattr any all`
	// plainModules have only functions whose results hold nothing of their caller's.
	plainModules infer.Words = `base64 binascii codecs datetime fnmatch glob gzip hashlib hmac html io math mimetypes
		os os.path pathlib platform re secrets shlex shutil socket string struct subprocess tempfile textwrap time
		unicodedata urllib.parse uuid zlib`
)

func isScalar(v *infer.Value) bool { return v.IsOutside() && scalarTypes.Has(v.Name) }

// plainClasses are those of the plainModules that are mostly imported by name.
const plainClasses infer.Words = "Path PurePath PurePosixPath PureWindowsPath Pattern Match StringIO BytesIO Decimal"

func isPlain(v *infer.Value) bool {
	if v.Kind == infer.KindExternal && v.Via != nil {
		return isPlain(v.Via)
	}
	return v.Kind == infer.KindForeign && (v.Name == plainType || plainClasses.Has(v.Name))
}

func (r *rules) MayHoldAnything(external *infer.Value) bool {
	return !isPlain(external) && r.Base.MayHoldAnything(external)
}

func isStandardContainer(v *infer.Value) bool {
	return v.Kind == infer.KindForeign && standardContainers.Has(v.Name)
}

func builtin(name string) *infer.Value { return &infer.Value{Kind: infer.KindBuiltin, Name: name} }

func (r *rules) ResultOf(call infer.Call, callee *infer.Value) *infer.Value {
	switch {
	case callee.Kind == infer.KindBuiltin && callee.Name == operatorBuiltin:
		return r.operate(call)
	case callee.Kind == infer.KindExternal && callee.Name == "__new__":
		return r.Values.Instantiate(call.From, r.Values.Plain(r.Calls.Argument(call, 0)))
	case callee.Kind == infer.KindGroup:
		return r.overloadedResult(call, callee)
	case callee.Kind == infer.KindBuiltin && callee.Name == assignedBuiltin:
		return r.afterAssignment(r.Calls.Argument(call, 0), r.Calls.Argument(call, 1))
	case callee.Kind == infer.KindBuiltin:
		return r.Values.Narrowed(call, callee.Name, r.isOfType).Or(infer.Unknown)
	case callee.Kind == infer.KindFunc:
		return r.withTypeVariables(call, callee, r.Base.ResultOf(call, callee))
	}
	return r.Base.ResultOf(call, callee)
}

// afterAssignment gives the value, if it is known to be of the project's classes, and otherwise the declared type.
func (r *rules) afterAssignment(declared, value *infer.Value) *infer.Value {
	isVague := func(v *infer.Value) bool { return v.Kind != infer.KindInstance && !isScalar(v) }
	value, declared = r.Values.Bare(value), r.Values.Bare(declared)
	if slices.ContainsFunc(value.Alternatives(), isVague) {
		return declared
	}
	if value.Kind == declared.Kind && value.Symbol == declared.Symbol && len(value.Parts) == 0 {
		return declared // It has the type arguments.
	}
	return value
}

func typeName(v *infer.Value) string {
	switch v.Kind {
	case infer.KindTuple:
		return "tuple"
	case infer.KindMap:
		return "dict"
	}
	return strings.ToLower(v.Name)
}

func isConcrete(v *infer.Value) bool {
	const containers infer.Words = "list tuple dict set frozenset"
	return isScalar(v) || containers.Has(typeName(v)) && v.Kind != infer.KindInstance
}

// isOfType tells the built-in types apart. Any other class of a library may be abstract, and so have any instance.
func (r *rules) isOfType(v, t *infer.Value) infer.Certainty {
	switch {
	case t.Kind == infer.KindInstance:
		return infer.No
	case typeName(v) == typeName(t) && v.Kind != infer.KindInstance:
		return infer.Yes
	case !isConcrete(t):
		return infer.Maybe
	case v.Kind == infer.KindInstance:
		return infer.MaybeIf(r.Types.HasExternalAncestor(v.Symbol))
	}
	return infer.MaybeIf(!isConcrete(v) || v.Name == "literal")
}

// AbsentMember gives the members that the extractor makes up, and those that a class has from a standard container.
func (r *rules) AbsentMember(from *infer.File, v *infer.Value, name string, m infer.Mode) *infer.Value {
	switch {
	case name == fixturesMember || name == outerFixturesMember:
		return fixturesOf(from, v, name)
	case name == keywordsMember && (v.Kind == infer.KindUnknown || v.Kind == infer.KindLost):
		return infer.Unknown
	case name == keywordsMember:
		return infer.External(name)
	case v.Kind == infer.KindTuple && v.Part(0).Name == typeVariableMark:
		return r.Members.Of(from, v.Part(1), name, m) // The value is of the type type[T].
	case name == "__new__" && v.IsType():
		return &infer.Value{Kind: infer.KindExternal, Name: name, Via: v}
	case name == "__class__" && v.Kind == infer.KindInstance:
		return &infer.Value{Kind: infer.KindNamed, Symbol: v.Symbol, Parts: v.Parts}
	case isScalar(v) && !scalarMembers.Has(name):
		return &infer.Value{Kind: infer.KindExternal, Name: name, Via: &infer.Value{Kind: infer.KindBuiltin}}
	}
	return r.Base.AbsentMember(from, v, name, m)
}

// ImplicitStatic lets the keywords of a call set the fields of a class that has no constructor of its own.
func (r *rules) ImplicitStatic(class *infer.Value, name string, _ infer.Mode) *infer.Value {
	if name != keywordsMember || r.Members.OfType(class.Symbol, facts.ConstructorName, infer.WantCallee) != nil {
		return nil
	}
	return infer.InstanceOf(class.Symbol)
}

func (r *rules) ContainerResult(call infer.Call, container *infer.Value, method string) *infer.Value {
	switch {
	case method == "__enter__" || method == "__aenter__":
		return container.Part(0) // A generator that contextmanager has decorated, or a ContextManager[T].
	case (method == "get" || method == "pop") && call.Count == 2:
		return infer.Union(r.Base.ContainerResult(call, container, method), r.Calls.Argument(call, 1))
	}
	return r.Base.ContainerResult(call, container, method)
}

// LibraryResult knows the built-in functions, and the standard ones that pass a value on.
func (r *rules) LibraryResult(call infer.Call, callee *infer.Value) *infer.Value {
	via := callee.Via.Or(infer.External(""))
	switch {
	case via.Kind == infer.KindInstance && r.containerBase(via) != nil:
		return r.ContainerResult(call, r.containerBase(via), callee.Name)
	case isScalar(via):
		return builtin("literal")
	case isPlain(via), via.Kind == infer.KindExternal && plainModules.Has(via.Name):
		return &infer.Value{Kind: infer.KindForeign, Name: plainType}
	case via.Kind == infer.KindExternal && via.Via == nil:
		if result := r.standardResult(call, infer.JoinNames(via.Name, callee.Name)); result != nil {
			return result
		}
	}
	return r.Base.LibraryResult(call, callee)
}

// plainType stands for any type that the plainModules give.
const plainType = "(plain)"

// standardResult gives nil for a function that it does not know.
func (r *rules) standardResult(call infer.Call, function string) *infer.Value {
	element := func(i int) *infer.Value {
		return r.Values.Contents(call.From, r.Calls.Argument(call, i), facts.OpElement, 0)
	}
	switch function {
	case "list", "set", "frozenset", "tuple", "sorted", "reversed", "iter", "collections.deque", "itertools.islice",
		"itertools.cycle":
		return infer.ListOf(element(0))
	case "filter":
		return infer.ListOf(element(1))
	case "map":
		return infer.ListOf(r.Calls.Result(infer.ImpliedCall(call.From), r.Calls.Argument(call, 0)))
	case "enumerate":
		return infer.ListOf(infer.TupleOf(infer.Opaque, element(0)))
	case "zip", "itertools.zip_longest":
		var items []*infer.Value
		for i := range call.Count {
			items = append(items, element(i))
		}
		return infer.ListOf(infer.TupleOf(items...))
	case "min", "max", "random.choice", "heapq.heappop":
		if call.Count == 1 || r.Values.Bare(r.Calls.Argument(call, 0)).Kind == infer.KindList {
			return element(0)
		}
	case "next":
		if call.Count == 2 {
			return infer.Union(element(0), r.Calls.Argument(call, 1))
		}
		return element(0)
	case "copy.copy", "copy.deepcopy", "copy.replace", "dataclasses.replace":
		return r.Values.Bare(r.Calls.Argument(call, 0))
	case "type":
		return r.Members.Of(call.From, r.Calls.Argument(call, 0), "__class__", infer.WantValue)
	case "dict", "collections.defaultdict":
		return &infer.Value{Kind: infer.KindMap, Parts: []*infer.Value{infer.Unknown, infer.Unknown}}
	case "open":
		return &infer.Value{Kind: infer.KindForeign, Name: plainType}
	case "range":
		return infer.ListOf(infer.Opaque)
	}
	if scalarTypes.Has(function) {
		return builtin(function)
	}
	if scalarFunctions.Has(function) {
		return builtin("literal")
	}
	return nil
}
