package c

import (
	"strconv"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

// byPosition starts the name of a member that only its place in a list gives, as in "#2".
const byPosition = "#"

// anyPosition is the member that an argument of a macro in a list sets, as "set" does in "{COMMAND(1, set)}".
const anyPosition = byPosition + "?"

// initializers visits a braced list that gives a value of the type t. A designator writes its field.
func initializers(x *kit.Extractor, list kit.Node, t kit.Expr) kit.Expr {
	isArray := x.Op(x.Unmarked(t)) == facts.OpList
	var elements []kit.Expr
	position, inOrder := 0, t != kit.Unknown
	for item := range list.Children() {
		target, value := kit.Unknown, item
		switch {
		case item.Kind() == "initializer_pair":
			target, value, inOrder = designated(x, item, t), item.Field("value"), false
		case isArray:
			target = x.Operand(x.Unmarked(t))
		case inOrder && item.Is("identifier", "initializer_list", "pointer_expression", "cast_expression"):
			target = x.Dot(t, byPosition+strconv.Itoa(position))
		}
		position++
		if item.Kind() == "call_expression" && LooksLikeMacro(item.First().Text()) && t != kit.Unknown {
			macroItem(x, item, kit.Known(target, t))
			continue
		}
		held := x.VisitAs(value, target)
		if x.Op(target) == facts.OpMember {
			x.Write(target, held)
		} else {
			elements = append(elements, held)
		}
	}
	if t == kit.Unknown {
		return t
	}
	return x.Holding(t, elements...)
}

// macroItem visits a macro that may stand for any of the fields of a row.
func macroItem(x *kit.Extractor, call kit.Node, row kit.Expr) {
	macro, arguments := x.Visit(call.First()), x.Values(call.Field("arguments"))
	for _, argument := range arguments {
		if name := x.NameOf(argument); x.Op(argument) == facts.OpName && !LooksLikeMacro(name) {
			x.StoreIn(x.Dot(row, anyPosition), argument)
		}
	}
	x.CallWith(macro, arguments...)
}

// designated follows designators such as ".rows[2].size" from a value of the type t.
func designated(x *kit.Extractor, pair kit.Node, t kit.Expr) kit.Expr {
	for part := range pair.Children() {
		switch {
		case part.FieldName() == "value":
		case part.Kind() == "field_designator":
			t = x.Member(t, part.First())
		case part.Kind() == "field_identifier":
			t = x.Member(t, part)
		default:
			x.Children(part)
			t = x.Index(t)
		}
	}
	return t
}

// HasDesignators reports whether n is a braced list that names what it sets.
func HasDesignators(n kit.Node) bool { return n.Child("initializer_pair").Exists() }
