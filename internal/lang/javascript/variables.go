package javascript

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func variable(x *kit.Extractor, n kit.Node) {
	name, value, annotation := n.Field("name"), n.Field("value"), n.Field("type")
	d := kit.Definition{Node: n, Name: name}
	if !x.IsLocal() || value.Exists() {
		d = Definition(n, facts.Var)
	}
	isConst := strings.HasPrefix(n.Parent().Text(), "const")
	if isConst {
		d.Kind = facts.Const
	}
	declared := x.Typed(annotation)
	if !annotation.Exists() {
		declared = docAbove(x, n).typeOf(x, "@type")
	}
	if name.Kind() == "identifier" {
		if _, ok := defineValue(x, d, value, declared); ok {
			return
		}
	}
	isNamedConstant := isConst && name.Is("identifier") && !isRequire(value)
	listed := !x.IsLocal() && (d.Exported || d.Declaration || isNamedConstant)
	d.Body = kit.Multiline(value)
	if listed && name.Kind() == "identifier" {
		symbol := x.Define(d)
		x.EnterValue(symbol)
		given := x.VisitAs(value, declared)
		x.Leave()
		x.StoreIn(x.SymbolExpr(symbol), given)
		if isConst && unwrap(value).Kind() == "string" && len(value.Text()) < maxExactBytes {
			given = Exactly(x, kit.Unquote(unwrap(value)))
		}
		x.SetValue(symbol, declaredOr(annotation, declared, given))
		return
	}
	symbol, given := int32(-1), kit.Null
	if !x.IsLocal() && name.Kind() == "identifier" && !isRequire(value) {
		symbol = x.DefineOnce(d)
	}
	if value.Exists() {
		given = x.VisitAs(value, declared)
	}
	x.StoreIn(x.SymbolExpr(symbol), given)
	x.SetValue(symbol, declaredOr(annotation, declared, given))
	visitPattern(x, name, declaredOr(annotation, declared, given), func(name kit.Node, value kit.Expr) {
		switch {
		case listed:
			d.Name = name
			x.SetValue(x.Define(d), value)
		case x.Op(value) == facts.OpImport && x.IsLocal() && words.StartsUpper(name.Text()):
			// A module has no name for a call to be filed under, so the class that it may be needs one in the outline.
			x.Declare(name.Text(), kit.Variable{Value: value, Alias: true, Member: true, Parent: x.Frame().Namespace})
		case isImported(x, value):
			x.Alias(name.Text(), value)
		case isConst && isDestructured(name):
			x.TakeOut(name, value)
		case isConst && selects(n.Field("value"), name):
			x.TakeOut(name, x.Dot(kit.Unknown, name.Text()))
		case annotation.Exists():
			x.Declare(name.Text(), kit.Variable{Value: value})
			if x.IsLocal() && name == n.First() && n.Field("value").Is("new_expression", "call_expression") {
				x.ReassignWithin(name, given, assigned)
			}
		default:
			x.Assign(name, value)
			if !isConst && given != kit.Null && x.IsLocal() {
				x.Reassign(name, value)
			}
		}
	})
}

// selects reports whether a value is like use((state) => state.run), which a store answers with its member name.
func selects(value, name kit.Node) bool {
	selector := value.Field("arguments").First()
	parameter, body := selector.Field("parameter").Or(selector.Field("parameters").First()), selector.Field("body")
	return selector == value.Field("arguments").Last() && body.Kind() == "member_expression" &&
		body.Last().Text() == name.Text() && body.First().Text() == parameter.Field("pattern").Or(parameter).Text()
}

// isDestructured reports whether a name is taken out of an object, and so stands for that object's member.
func isDestructured(name kit.Node) bool {
	return name.Kind() == "shorthand_property_identifier_pattern" || name.Parent().Kind() == "pair_pattern"
}

func declaredOr(annotation kit.Node, declared, given kit.Expr) kit.Expr {
	if annotation.Exists() {
		return declared
	}
	return kit.Known(declared, given)
}

func isRequire(n kit.Node) bool {
	for n.Is("member_expression", "await_expression") {
		n = n.First()
	}
	callee := n.Field("function")
	return callee.Kind() == "import" || callee.Text() == "require"
}

// visitPattern calls declare for each name that a pattern takes out of value.
func visitPattern(x *kit.Extractor, n kit.Node, value kit.Expr, declare func(name kit.Node, value kit.Expr)) {
	switch n.Kind() {
	case "identifier":
		declare(n, value)
	case "shorthand_property_identifier_pattern":
		member := visitProperty(x, value, n)
		// An imported name changes with what it imports. Any other stays.
		if !isImported(x, value) {
			x.Shorthand(member, kit.Unknown)
		}
		declare(n, member)
	case "object_pattern":
		for part := range n.Children() {
			visitPattern(x, part, value, declare)
		}
	case "pair_pattern":
		visitPattern(x, n.Field("value"), visitProperty(x, value, n.Field("key")), declare)
	case "array_pattern":
		position := 0
		for part := range n.Tokens() {
			if part.Text() == "," {
				position++
			} else if part.Kind() != "" {
				visitPattern(x, part, x.Item(value, position), declare)
			}
		}
	case "assignment_pattern", "object_assignment_pattern":
		x.Visit(n.Field("right"))
		visitPattern(x, n.Field("left"), value, declare)
	case "rest_pattern":
		rest := kit.Unknown
		if n.Parent().Kind() == "object_pattern" {
			rest = x.Detach(value)
		}
		visitPattern(x, n.First(), rest, declare)
	default:
		write(x, n, value)
	}
}

func visitProperty(x *kit.Extractor, object kit.Expr, key kit.Node) kit.Expr {
	if key.Kind() == "computed_property_name" {
		return x.Children(key)
	}
	if key.Kind() == "string" {
		return x.Refer(x.Dot(object, kit.Unquote(key)), key)
	}
	property := x.Member(object, key)
	if isImported(x, object) {
		x.As(facts.RoleImport, property)
	}
	return property
}

// isImported reports whether a value comes straight from require() or import().
func isImported(x *kit.Extractor, value kit.Expr) bool {
	for x.Op(value) == facts.OpMember || x.Op(value) == facts.OpUnwrap {
		value = x.Operand(value)
	}
	return x.Op(value) == facts.OpImport
}
