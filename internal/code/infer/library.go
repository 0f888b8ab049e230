package infer

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
)

// Words is a set of names with white space between them. As a constant it costs nothing at start-up.
type Words string

// Has reports whether word is in the set.
func (w Words) Has(word string) bool {
	for start := 0; word != ""; {
		at := strings.Index(string(w[start:]), word)
		if at < 0 {
			break
		}
		at += start
		start = at + len(word)
		if (at == 0 || w[at-1] <= ' ') && (start == len(w) || w[start] <= ' ') {
			return true
		}
	}
	return false
}

// Library is what is known of a language's libraries: enough to follow a value of the project's own
// through their containers. Of everything else outside the project, only its name is known.
type Library struct {
	// Namespaces are the starts, in lower case, of the standard library's dotted names, where imports spell those.
	Namespaces Words

	// Untyped are the types that say nothing of a value.
	Untyped Words
	// Wrappers are the types that stand in for their first type argument, as smart pointers do.
	Wrappers Words
	// Promises are the types that give their first type argument when they are awaited.
	Promises Words
	// Callbacks are the types of functions whose parameters are their type arguments.
	Callbacks Words
	// Maps are the types of keys and values that have neither "map" nor "dict" in their names.
	Maps Words

	// KeepsContainer are the methods that give a container of the same things.
	KeepsContainer Words
	// GivesElement are the methods that give one thing from a container, and MayGiveElement those that may fail to.
	GivesElement, MayGiveElement Words
	// VisitsElements are the methods that call a function on what is in a container.
	VisitsElements Words
	// MapKeys, MapValues and MapPairs are the methods that list those parts of a map.
	MapKeys, MapValues, MapPairs Words

	// MapLoop is what a loop over a map gives.
	MapLoop MapPart
	// UnwrapsOnlyWrappers is set when unwrapping a value never gives that value itself.
	UnwrapsOnlyWrappers bool
}

// MapPart is a part of a map.
type MapPart uint8

// The parts of a map.
const (
	Pairs MapPart = iota
	KeysOnly
	ValuesOnly
)

// commonLibrary has the names that mean much the same in the libraries of many languages.
var commonLibrary = Library{
	Untyped:   "dynamic mixed",
	Wrappers:  "Box Ref Lazy",
	Promises:  "Promise Future Task",
	Callbacks: "Action Func Consumer Predicate",
	KeepsContainer: `clone copy iter filter stream iterator slice concat sort sorted reverse take skip chain drain
		ok or context toList distinct limit catch finally`,
	GivesElement:   "unwrap expect orElse",
	MayGiveElement: "get pop find findLast first last next peek poll at shift remove lock read write",
	VisitsElements: "map forEach filter flatMap find findLast some every any all then",
	MapKeys:        "keys",
	MapValues:      "values",
	MapPairs:       "items entries",
}

// With gives more, with the names of l added.
func (l Library) With(more Library) Library {
	for _, pair := range [...][2]*Words{
		{&more.Namespaces, &l.Namespaces}, {&more.Untyped, &l.Untyped}, {&more.Wrappers, &l.Wrappers},
		{&more.Promises, &l.Promises}, {&more.Callbacks, &l.Callbacks}, {&more.Maps, &l.Maps},
		{&more.KeepsContainer, &l.KeepsContainer}, {&more.GivesElement, &l.GivesElement},
		{&more.MayGiveElement, &l.MayGiveElement}, {&more.VisitsElements, &l.VisitsElements},
		{&more.MapKeys, &l.MapKeys}, {&more.MapValues, &l.MapValues}, {&more.MapPairs, &l.MapPairs},
	} {
		if *pair[1] != "" {
			*pair[0] += " " + *pair[1]
		}
	}
	return more
}

// IsMap reports whether v has keys and values for its two parts.
func (l *Library) IsMap(v *Value) bool {
	if v.Kind == KindMap || len(v.Parts) != 2 {
		return v.Kind == KindMap
	}
	lower := strings.ToLower(v.Name)
	return strings.Contains(lower, "map") || strings.Contains(lower, "dict") || l.Maps.Has(v.Name)
}

func (l *Library) mapContents(v *Value, op facts.Op) *Value {
	switch {
	case op == facts.OpKey, op == facts.OpElement && l.MapLoop == KeysOnly:
		return v.Part(0)
	case op == facts.OpElement && l.MapLoop == Pairs:
		return TupleOf(v.Parts...)
	}
	return v.Part(1)
}

// VisitedBy gives the container on whose elements an external method calls its argument, or nil.
func (l *Library) VisitedBy(method *Value) *Value {
	if container := method.Via; isContainer(container) && l.VisitsElements.Has(method.Name) {
		return container
	}
	return nil
}

// isContainer reports whether v, which may be nil, is not of the project's own types but may hold them.
func isContainer(v *Value) bool { return v != nil && len(v.Parts) > 0 && v.Kind != KindInstance }

// Foreign gives an instance of an external type.
func Foreign(from *File, t *Value) *Value {
	name := LastName(t.Name)
	if from.Library.Untyped.Has(name) {
		return Unknown
	}
	return &Value{Kind: KindForeign, Name: name, Parts: t.Parts, wraps: from.Library.Wrappers.Has(name)}
}

// LibraryRules say what a Library's tables cannot. They are asked of the calling file.
type LibraryRules interface {
	// ContainerResult gives what a method of a library's container returns.
	ContainerResult(call Call, container *Value, method string) *Value
	// LibraryResult gives what calling any other external function, method or type returns.
	LibraryResult(call Call, callee *Value) *Value
	// LibraryParameter gives the type of an argument to an external function.
	LibraryParameter(from *File, callee *Value) *Value
	// MayHoldAnything reports whether an external value may be one of the project's own objects.
	MayHoldAnything(external *Value) bool
}

func externalResult(call Call, callee *Value) *Value {
	if receiver := callee.Via; isContainer(receiver) && receiver.Kind != KindExternal {
		return call.From.Rules.ContainerResult(call, receiver, callee.Name)
	}
	return call.From.Rules.LibraryResult(call, callee)
}

// IsWrapper reports whether v is an instance of one of a Library's Wrappers.
func (v *Value) IsWrapper() bool { return v.wraps }

// IsContainerMember reports whether an external value was taken from a library's container.
func IsContainerMember(external *Value) bool { return isContainer(external.Via) }

type baseLibrary struct{ *World }

func (baseLibrary) ContainerResult(call Call, container *Value, method string) *Value {
	l := call.From.Library
	element, isMap := container.Part(0), l.IsMap(container)
	if isMap {
		element = container.Part(1)
	}
	switch {
	case isMap && l.MapValues.Has(method):
		return ListOf(element)
	case isMap && l.MapKeys.Has(method):
		return ListOf(container.Part(0))
	case isMap && l.MapPairs.Has(method):
		return ListOf(TupleOf(container.Parts...))
	case method == "enumerate" || method == "entries":
		return ListOf(TupleOf(Opaque, element))
	case l.KeepsContainer.Has(method) || method == "values":
		return container
	case l.GivesElement.Has(method) || l.MayGiveElement.Has(method):
		return element
	}
	return Unknown
}

func (baseLibrary) LibraryResult(call Call, callee *Value) *Value {
	traits := call.From.Traits
	onBuiltin := callee.Via != nil && callee.Via.Kind == KindBuiltin
	isConstructor := words.StartsUpper(callee.Name) && !traits.CapitalFunctions
	switch {
	case onBuiltin && traits.Overloaded:
		return Opaque // A wrong guess at its type would pick a wrong overload.
	case onBuiltin:
		return callee.Via
	case isConstructor && !strings.Contains(callee.Name, "Mock"):
		return Foreign(call.From, callee)
	}
	return Unknown
}

func (baseLibrary) LibraryParameter(from *File, callee *Value) *Value {
	switch container := from.Library.VisitedBy(callee); {
	case container == nil:
	case container.Kind == KindTuple:
		return CallbackOf(Union(container.Parts...))
	case !from.Library.IsMap(container):
		return CallbackOf(container.Parts[0])
	}
	return Unknown
}

func (baseLibrary) MayHoldAnything(external *Value) bool {
	via := external.Via
	return isContainer(via) || via != nil && via.Kind != KindBuiltin && via.Kind != KindExternal
}
