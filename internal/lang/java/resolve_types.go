package java

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/lang/java/jdk"
)

// This file says which types convert to which, as chapter 5 of the language specification does.

var boxes = map[string]string{
	"boolean": "Boolean", "char": "Character", "byte": "Byte", "short": "Short", "int": "Integer", "long": "Long",
	"float": "Float", "double": "Double",
}

// numbers widen from left to right. A char widens to int and beyond.
var numbers = []string{"byte", "short", "int", "long", "float", "double"}

var object = libraryType("Object")

func libraryType(name string, arguments ...*infer.Value) *infer.Value {
	if boxes[name] != "" {
		return &infer.Value{Kind: infer.KindBuiltin, Name: name}
	}
	return &infer.Value{Kind: infer.KindForeign, Name: name, Parts: arguments}
}

func isPrimitive(v *infer.Value) bool { return v.IsOutside() && boxes[v.Name] != "" }

func isObject(v *infer.Value) bool { return v.IsOutside() && v.Name == "Object" }

func isClass(v *infer.Value) bool {
	return v.Kind == infer.KindInstance || v.IsOutside() && v.Name != ""
}

func boxed(v *infer.Value) *infer.Value {
	if isPrimitive(v) {
		return libraryType(boxes[v.Name])
	}
	return v
}

// primitiveOf names the primitive type that v is or unboxes to, if there is one.
func primitiveOf(v *infer.Value) string {
	for primitive, box := range boxes {
		if v.IsOutside() && (v.Name == primitive || v.Name == box) {
			return primitive
		}
	}
	return ""
}

func widens(from, to string) bool {
	if from == "char" && to != "char" {
		from = "int"
	}
	rank := slices.Index(numbers, from)
	return from == to || rank >= 0 && rank < slices.Index(numbers, to)
}

func yesIf(holds bool) infer.Certainty {
	if holds {
		return infer.Yes
	}
	return infer.No
}

// typeOf looks through variables. Unlike Values.Through it keeps type parameters.
func (r *rules) typeOf(v *infer.Value) *infer.Value {
	return r.Values.Each(v, func(v *infer.Value) *infer.Value {
		if v.Kind == infer.KindGroup {
			return infer.Unknown
		}
		if held := r.Values.Underlying(v); held != nil && v.Kind != infer.KindTypeVar {
			return r.typeOf(held)
		}
		return v
	})
}

// sameClass compares two types without their type arguments.
func sameClass(a, b *infer.Value) bool {
	if a.IsOutside() {
		return b.IsOutside() && a.Name == b.Name && a.Name != ""
	}
	return a.Kind == infer.KindInstance && b.Kind == a.Kind && a.Symbol == b.Symbol
}

// sameErasure reports whether two types surely differ in nothing but their type arguments.
func sameErasure(a, b *infer.Value) bool {
	switch {
	case a.Kind == infer.KindList && b.Kind == a.Kind:
		return sameErasure(a.Part(0), b.Part(0))
	case a.Kind == infer.KindTypeVar && b.Kind == a.Kind:
		return a.Symbol == b.Symbol && a.Expr == b.Expr
	}
	return sameClass(a, b)
}

// lineage gives a class and all its supertypes, the nearest first, with the type arguments that it gives them.
func (r *rules) lineage(class *infer.Value) []*infer.Value {
	found := []*infer.Value{class}
	for i := 0; i < len(found); i++ {
		r.Work.Tick()
		for _, super := range r.directSupertypes(found[i]) {
			if !slices.ContainsFunc(found, func(seen *infer.Value) bool { return sameClass(seen, super) }) {
				found = append(found, super)
			}
		}
	}
	if isObject(class) {
		return found
	}
	return append(found, object)
}

func (r *rules) directSupertypes(class *infer.Value) (supers []*infer.Value) {
	if known := listed(class); known != nil {
		for _, spelling := range known.Supers {
			supers = append(supers, spelled(spelling, class))
		}
	}
	if class.Kind != infer.KindInstance {
		return supers
	}
	for _, super := range r.Types.Supertypes(class.Symbol) {
		supers = append(supers, infer.Substitute(super, infer.Bind(class.Symbol, class.Parts)))
	}
	switch class.Symbol.Kind() {
	case facts.Enum:
		supers = append(supers, libraryType("Enum", class))
	case facts.Record:
		supers = append(supers, libraryType("Record"))
	}
	return supers
}

// listed gives what the JDK's table has on the type of a value, or nil.
func listed(v *infer.Value) *jdk.Type {
	if !v.IsOutside() {
		return nil
	}
	return jdk.Named(v.Name)
}

// asSuper gives a value's type as one of its supertypes, or nil.
func (r *rules) asSuper(v, super *infer.Value) *infer.Value {
	for _, t := range r.lineage(v) {
		if sameClass(t, super) {
			return t
		}
	}
	return nil
}

// conversion is the passing of arguments to one method.
type conversion struct {
	*rules
	// from is the calling file, and method the symbol whose type parameters are still to be inferred.
	from   *infer.File
	method infer.Symbol
	boxing bool
}

// allows tells whether a value of one type can be passed as another.
func (c conversion) allows(given, wanted *infer.Value) infer.Certainty {
	c.Work.Tick()
	switch {
	case given.Kind == infer.KindUnion:
		return c.allowsEach(given.Parts, wanted)
	case given == infer.None && !infer.IsVague(wanted):
		return yesIf(!isPrimitive(wanted))
	case sameErasure(given, wanted) && len(wanted.Parts) == 0:
		return infer.Yes
	case wanted.Kind == infer.KindTypeVar:
		return c.allowsAsVariable(given, wanted)
	case given.Kind == infer.KindTypeVar:
		return c.allowsBound(given, wanted)
	case wanted.Kind == infer.KindAll:
		return min(c.allows(given, wanted.Part(0)), c.allows(given, wanted.Part(1)))
	case given.Kind == infer.KindAll:
		others := infer.MaybeIf(len(given.Parts) > 2)
		return max(c.allows(given.Part(0), wanted), c.allows(given.Part(1), wanted), others)
	case !isClass(wanted) && wanted.Kind != infer.KindList:
		return infer.Maybe
	case given.Kind == infer.KindFunc:
		return c.allowsLambda(given, wanted)
	case given.Kind == infer.KindList:
		return c.allowsArray(given, wanted)
	case !isClass(given):
		return infer.Maybe
	case isPrimitive(wanted):
		return yesIf((c.boxing || isPrimitive(given)) && widens(primitiveOf(given), wanted.Name))
	case wanted.Kind == infer.KindList, isPrimitive(given) && !c.boxing:
		return infer.No
	}
	return c.allowsClass(boxed(given), wanted)
}

func (c conversion) allowsEach(alternatives []*infer.Value, wanted *infer.Value) infer.Certainty {
	verdict := c.allows(alternatives[0], wanted)
	for _, given := range alternatives[1:] {
		if c.allows(given, wanted) != verdict {
			return infer.Maybe
		}
	}
	return verdict
}

func (c conversion) allowsAsVariable(given, variable *infer.Value) infer.Certainty {
	if sameErasure(given, variable) || given == infer.None {
		return infer.Yes
	}
	verdict := c.allows(given, variable.Part(0))
	if variable.Symbol != c.method {
		return min(verdict, infer.Maybe)
	}
	return verdict
}

// allowsBound does not refuse another file's type parameter, which stands for an argument that is not known.
func (c conversion) allowsBound(variable, wanted *infer.Value) infer.Certainty {
	isUnknownArgument := c.from != nil && variable.Symbol.File != c.from
	return max(c.allows(variable.Part(0), wanted), infer.MaybeIf(isUnknownArgument))
}

func (c conversion) allowsLambda(lambda, wanted *infer.Value) infer.Certainty {
	if wanted.Kind == infer.KindForeign && listed(wanted) == nil {
		return infer.Maybe
	}
	method, isFunctional := c.functionOf(wanted)
	shape := lambda.Table.At(lambda.Expr)
	_, isReference := shape.Arity()
	if !isFunctional {
		return infer.MaybeIf(wanted.Symbol.IsInterface())
	}
	return infer.MaybeIf(isReference || len(shape.List) == len(method.parameters))
}

func (c conversion) allowsArray(array, wanted *infer.Value) infer.Certainty {
	if wanted.Kind != infer.KindList {
		return yesIf(infer.Words("Object Cloneable Serializable").Has(wanted.Name))
	}
	given, element := array.Part(0), wanted.Part(0)
	if isPrimitive(given) && isPrimitive(element) {
		return yesIf(given.Name == element.Name)
	}
	c.boxing = false
	return c.allows(given, element)
}

// finalTypes have no subtypes, so a class whose supertypes are not all known is still none of them.
const finalTypes infer.Words = "String Class Boolean Character Byte Short Integer Long Float Double StringBuilder"

func (c conversion) allowsClass(given, wanted *infer.Value) infer.Certainty {
	verdict := infer.No
	for _, super := range c.lineage(given) {
		switch {
		case sameClass(super, wanted):
			return c.allowsArguments(super, wanted)
		case !isClass(super), areTwins(super.Symbol, wanted.Symbol):
			verdict = infer.Maybe
		case super.IsOutside() && wanted.IsOutside() && !finalTypes.Has(wanted.Name):
			// The sequenced collections are newer than the table.
			verdict = max(verdict, infer.MaybeIf(listed(super) == nil || strings.HasPrefix(wanted.Name, "Sequenced")))
		}
	}
	return verdict
}

// areTwins reports whether two classes have one full name, as the variants of a class in two builds do.
func areTwins(a, b infer.Symbol) bool {
	return a.Exists() && b.Exists() && a.Name() == b.Name() && a.FullName() == b.FullName()
}

// allowsArguments never refuses, since the facts do not tell a wildcard from its bound.
func (c conversion) allowsArguments(given, wanted *infer.Value) infer.Certainty {
	c.boxing = false
	for i, argument := range wanted.Parts {
		isOpen := argument == infer.Unknown || given.Part(i) == infer.Unknown
		if !isOpen && c.allows(given.Part(i), argument) != infer.Yes {
			return infer.Maybe
		}
	}
	return infer.Yes
}

// ContentsOf gives an element of an array or of an Iterable, or the value of an operation.
func (r *rules) ContentsOf(from *infer.File, v *infer.Value, op facts.Op, position int) *infer.Value {
	if v.Kind == infer.KindTuple {
		return operate(v.Part(0).Name, r.typeOf(v.Part(1)), r.typeOf(v.Part(2)))
	}
	if isClass(v) {
		if iterable := r.asSuper(v, libraryType("Iterable")); iterable != nil {
			return iterable.Part(0)
		}
	}
	return r.Rules.ContentsOf(from, v, op, position)
}

// operate gives the type of an arithmetic or a bitwise operation, by numeric promotion.
func operate(operator string, left, right *infer.Value) *infer.Value {
	a, b := primitiveOf(left), primitiveOf(right)
	switch {
	case operator == "+" && (left.Name == "String" && left.IsOutside() || right.Name == "String" && right.IsOutside()):
		return libraryType("String")
	case a == "" || b == "":
		return infer.Unknown
	case a == "boolean":
		return libraryType(a)
	}
	return libraryType(numbers[max(slices.Index(numbers, "int"), slices.Index(numbers, a), slices.Index(numbers, b))])
}
