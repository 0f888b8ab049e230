package python

import (
	"slices"
	"strings"
	"unicode"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/kit"
)

// visitAnnotation gives a value of the type that n spells.
func visitAnnotation(x *kit.Extractor, n kit.Node) kit.Expr {
	if t := visitType(x, n); t != kit.Null {
		return x.Instance(t)
	}
	return x.Builtin(facts.Null)
}

func visitType(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "type", "parenthesized_expression":
		return visitType(x, n.First())
	case "identifier", "attribute":
		if n.Text() == "Self" {
			return x.Self()
		}
		switch t := x.As(facts.RoleType, x.Visit(n)); {
		case isFromTyping(n, "Self"):
			return x.Self()
		case !isFromTyping(n, "Any") && n.Text() != "object":
			return t
		}
		return kit.Unknown
	case "binary_operator", "union_type":
		return x.Union(visitType(x, n.First()), visitType(x, n.Last()))
	case "member_type":
		return x.As(facts.RoleType, x.Member(visitType(x, n.First()), n.Last()))
	case "generic_type":
		return visitGeneric(x, n.First(), n.Last().First())
	case "subscript":
		return visitGeneric(x, n.First(), n.First().Next())
	case "string":
		return quotedType(x, n.Child("string_content"))
	case "none":
		return kit.Null
	case "list":
		var items []kit.Expr
		for item := range n.Children() {
			items = append(items, visitType(x, item))
		}
		return x.Tuple(items...)
	}
	x.Visit(n)
	return kit.Unknown
}

// isFromTyping reports whether n is a name of the typing module, by itself or after a usual name for that module.
func isFromTyping(n kit.Node, name string) bool {
	const modules infer.Words = "typing typing_extensions t te tp ty _t _typing"
	return n.Text() == name || lastName(n) == name && modules.Has(n.First().Text())
}

// visitGeneric reads a type with arguments, which start at first.
func visitGeneric(x *kit.Extractor, generic, first kit.Node) kit.Expr {
	t := visitType(x, generic)
	name := lastName(generic)
	var arguments []kit.Expr
	for argument := first; argument.Exists(); argument = argument.Next() {
		if isValue := name == "Literal" || name == "Annotated" && argument != first; !isValue {
			arguments = append(arguments, visitType(x, argument))
		} else if argument.Kind() == "type" {
			x.Visit(argument.First())
		} else {
			x.Visit(argument)
		}
	}
	return applied(x, t, name, arguments, first.Next().Text() == "...")
}

// applied gives the generic t, called name, with its arguments. repeats is set for tuple[T, ...].
func applied(x *kit.Extractor, t kit.Expr, name string, arguments []kit.Expr, repeats bool) kit.Expr {
	if len(arguments) == 0 {
		return t
	}
	switch name {
	case "Optional", "Union":
		return x.Union(arguments...)
	case "Annotated", "Final", "ClassVar", "Required", "NotRequired", "ReadOnly", "InitVar":
		return arguments[0]
	case "type", "Type":
		return x.Wrap(facts.OpValueOf, arguments[0])
	case "tuple", "Tuple":
		if repeats {
			return x.ListOf(arguments[0])
		}
		return x.Tuple(arguments...)
	case "TypeGuard", "TypeIs":
		return x.Guard(arguments[0], name == "TypeIs")
	case "Callable":
		if x.Op(arguments[0]) == facts.OpTuple {
			return x.Function(arguments[len(arguments)-1], 0, slices.Clone(x.List(arguments[0]))...)
		}
		return x.Function(arguments[len(arguments)-1], 0)
	}
	return x.Apply(t, arguments...)
}

// Marks that make a tuple stand for what a variable says of types: its bound, or the type that it names.
const (
	typeVariableMark = "(type variable)"
	aliasMark        = "(alias)"
)

func typeVariable(x *kit.Extractor, function, arguments kit.Node) kit.Expr {
	x.CallAny(x.Visit(function))
	var bounds []kit.Expr
	for argument := arguments.First().Next(); argument.Exists(); argument = argument.Next() {
		switch argument.Field("name").Text() {
		case "", "bound":
			bounds = append(bounds, visitAnnotation(x, argument.Field("value").Or(argument)))
		default:
			x.Visit(argument)
		}
	}
	return x.Tuple(x.Builtin(typeVariableMark), x.Union(bounds...))
}

// spellsType reports whether a value can only be a type, as Optional[Cart] is.
func spellsType(value kit.Node) bool {
	switch lastName(value.First()) {
	case "Union", "Optional", "Callable", "Annotated", "List", "Dict", "Tuple", "Set", "Iterable", "Sequence",
		"Mapping", "list", "dict", "tuple", "set":
		return value.Kind() == "subscript"
	}
	return false
}

// quotedType reads a forward reference, such as "list[Cart] | None".
func quotedType(x *kit.Extractor, content kit.Node) kit.Expr {
	const maxBytes = 512
	isOdd := func(r rune) bool { return isOutsideName(r) && !strings.ContainsRune("[]|, ", r) }
	if text := content.Text(); len(text) > maxBytes || strings.ContainsFunc(text, isOdd) {
		return kit.Unknown
	}
	// Two words in a row are prose.
	if words := strings.Fields(content.Text()); len(words) > 1 && isName(words[0]) && isName(words[1]) {
		return kit.Unknown
	}
	reader := quotedReader{x, content.Text(), content.End()}
	return reader.union()
}

// quotedReader reads the rest of a quoted type, which ends at the offset end.
type quotedReader struct {
	x    *kit.Extractor
	rest string
	end  int
}

func (r *quotedReader) takes(token string) (found bool) {
	r.rest, found = strings.CutPrefix(strings.TrimLeft(r.rest, " "), token)
	return found
}

func (r *quotedReader) union() kit.Expr {
	alternatives := []kit.Expr{r.single()}
	for r.takes("|") {
		alternatives = append(alternatives, r.single())
	}
	return r.x.Union(alternatives...)
}

func (r *quotedReader) single() kit.Expr {
	if r.takes("...") {
		return kit.Unknown
	}
	t, name := r.dotted()
	var arguments []kit.Expr
	repeats := false
	for more := r.takes("["); more; more = r.takes(",") {
		repeats = strings.HasPrefix(strings.TrimLeft(r.rest, " "), "...")
		arguments = append(arguments, r.union())
	}
	if len(arguments) > 0 {
		r.takes("]")
	}
	switch name {
	case "None":
		return kit.Null
	case "Any", "object":
		return kit.Unknown
	case "Self":
		return r.x.Self()
	}
	return applied(r.x, t, name, arguments, repeats)
}

// dotted reads a name such as shop.Cart, and also gives its last part.
func (r *quotedReader) dotted() (t kit.Expr, name string) {
	for more := true; more; more = r.takes(".") {
		name = r.rest[:strings.IndexAny(r.rest+" ", "[]|,. ")]
		if name == "" {
			return kit.Unknown, ""
		}
		if t == kit.Unknown {
			t = r.x.Named(name)
		} else {
			t = r.x.Dot(t, name)
		}
		if name != "None" {
			r.x.As(facts.RoleType, r.x.ReferAt(t, r.end-len(r.rest), r.x.Frame().Innermost))
		}
		r.rest = r.rest[len(name):]
	}
	return t, name
}

func isName(text string) bool { return text != "" && !strings.ContainsFunc(text, isOutsideName) }

func isOutsideName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' && r != '_'
}
