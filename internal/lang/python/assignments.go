package python

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func assignment(x *kit.Extractor, n kit.Node) kit.Expr {
	left, right, annotation := n.Field("left"), n.Field("right"), n.Field("type")
	name := left.Text()
	isGlobal := left.Is("identifier") && x.Frame().Innermost < 0 && !x.IsLocal()
	d := kit.Definition{Node: n, Name: left, Exported: public(left), Body: kit.Multiline(right)}
	switch {
	case isGlobal && name == strings.ToUpper(name) && name != strings.ToLower(name):
		d.Kind = facts.Const
		symbol := x.Define(d)
		x.EnterValue(symbol)
		declared, value := visitAssigned(x, n)
		x.Leave()
		x.SetValue(symbol, kit.Known(declared, value))
		x.StoreIn(x.SymbolExpr(symbol), value)
		return value
	case isGlobal && right.Kind() == "lambda":
		d.Kind, d.Body = facts.Function, right.Field("body")
		x.Enter(d)
		visitAnnotation(x, annotation)
		return lambda(x, right, kit.Unknown)
	case isGlobal && name == "__all__":
		referToExports(x, right)
	}
	symbol := defineTarget(x, d)
	declared, value := visitAssigned(x, n)
	x.StoreIn(x.SymbolExpr(symbol), value)
	if symbol >= 0 && x.Symbol(symbol).Kind == facts.Variant {
		declared = x.Self()
	}
	x.SetValue(symbol, kit.Known(declared, value))
	switch isTyped := declared != kit.Unknown || isFromTyping(annotation.First(), "Any"); {
	case left.Kind() == "identifier" && isTyped:
		x.Bind(left, declared)
		bindName(x, left, value, symbol >= 0, right.Exists())
	case symbol >= 0:
		x.Assign(left, value)
		bindName(x, left, value, true, true)
	case isTyped && left.First().Text() == "self":
		assignAttribute(x, left, value)
		x.DeclareField(left.Last().Text(), declared)
	default:
		visitTarget(x, left, value)
	}
	return value
}

// visitAssigned visits the annotation and the value of an assignment, which may give a type another name.
func visitAssigned(x *kit.Extractor, n kit.Node) (declared, value kit.Expr) {
	right, annotation := n.Field("right"), n.Field("type")
	declared = visitAnnotation(x, annotation)
	isAlias := lastName(annotation.First()) == "TypeAlias"
	if isAlias || lastName(annotation.First()) == "Final" || lastName(annotation.First()) == "ClassVar" {
		declared = kit.Unknown
	}
	if !x.IsLocal() && (isAlias && !right.Is("identifier", "attribute") || spellsType(right)) {
		return declared, x.Tuple(x.Builtin(aliasMark), visitAnnotation(x, right))
	}
	return declared, x.Visit(right)
}

// defineTarget makes a symbol of the first assignment to a name of a file or a class, or to an attribute of self.
func defineTarget(x *kit.Extractor, d kit.Definition) int32 {
	switch target := d.Name; {
	case target.Kind() == "attribute" && target.First().Text() == "self" && x.IsLocal():
		d.Name = target.Last()
		d.Exported = public(d.Name)
		x.DefineAttribute(d)
	case target.Kind() != "identifier" || x.IsLocal():
	case x.Frame().Symbol < 0:
		d.Kind = facts.Var
		return x.DefineOnce(d)
	case x.EnclosingKind() == facts.Class:
		d.Kind = facts.Field
		if isEnum(x.Symbol(x.Frame().Symbol)) && d.Node.Field("right").Exists() && public(target) {
			d.Kind = facts.Variant
		}
		return x.DefineOnce(d)
	}
	return -1
}

// isEnum goes by the names of a class's bases.
func isEnum(class *facts.Symbol) bool {
	_, bases, _ := strings.Cut(class.Signature, "(")
	for base := range strings.SplitSeq(strings.TrimRight(bases, "):"), ",") {
		if strings.HasSuffix(base, "Enum") || strings.HasSuffix(base, "Flag") {
			return true
		}
	}
	return false
}

// declareOuter reads a global or a nonlocal statement. It leaves a mark for each name, for assignName to find.
func declareOuter(x *kit.Extractor, n kit.Node) {
	for name := range n.Children() {
		x.Use(name)
		if x.IsLocal() {
			x.BindName(outerMark+name.Text(), kit.Unknown)
		}
	}
}

const outerMark = "(outer) "

// assignName gives a value to a name in a statement that does not define a symbol.
func assignName(x *kit.Extractor, name kit.Node, value kit.Expr) {
	if !x.IsVisibleLocal(outerMark + name.Text()) {
		x.Assign(name, value)
	}
	bindName(x, name, value, false, true)
}

// bindName records what an assignment does to a name that has been declared.
func bindName(x *kit.Extractor, name kit.Node, value kit.Expr, isDefinition, hasValue bool) {
	isInClass := !x.IsLocal() && x.Frame().Symbol >= 0
	switch {
	case isDefinition:
	case isInClass:
		x.Write(x.Member(x.Self(), name), value)
	case !x.IsLocal():
		x.Write(x.UseGlobal(name), value)
	case x.IsVisibleLocal(outerMark + name.Text()):
		x.Write(x.Store(name, value), value)
	}
	// Until it is assigned again, a variable of the file is known by its name, which annotations need.
	if hasValue && !isInClass && !isDefinition {
		x.ReassignWithin(name, value, assigned)
	}
}

// assignedBuiltin gives what a variable of a declared type holds after an assignment.
const assignedBuiltin = "(assigned)"

func assigned(x *kit.Extractor, declared, value kit.Expr) kit.Expr {
	return x.CallWith(x.Builtin(assignedBuiltin), declared, value)
}

func assignAttribute(x *kit.Extractor, target kit.Node, value kit.Expr) {
	member := x.Write(x.Member(x.Visit(target.First()), target.Last()), value)
	place := placeOf(target)
	if place == "" {
		return
	}
	x.Forget(place)
	// An attribute of self has all its values already.
	if x.Op(value) == facts.OpCall && target.First().Text() != "self" {
		x.Narrow(place, assigned(x, member, value))
	}
}

func visitTarget(x *kit.Extractor, target kit.Node, value kit.Expr) {
	switch target.Kind() {
	case "identifier":
		assignName(x, target, value)
	case "attribute":
		assignAttribute(x, target, value)
		if target.First().Text() == "self" {
			x.BindField(target.Last().Text(), value)
		}
	case "pattern_list", "tuple_pattern", "list_pattern", "tuple", "list":
		position := 0
		for part := range target.Children() {
			item := x.Item(value, position)
			if part.Kind() == "list_splat_pattern" {
				value = x.ListOf(x.Element(value)) // The items after it have no fixed position.
			}
			position++
			if symbol := definePart(x, part); symbol >= 0 {
				x.SetValue(symbol, item)
				x.Assign(part, item)
				bindName(x, part, item, true, true)
			} else {
				visitTarget(x, part, item)
			}
		}
	case "list_splat_pattern":
		visitTarget(x, target.First(), x.ListOf(kit.Unknown))
	default:
		x.Write(x.Visit(target), value)
	}
}

// definePart is defineTarget for one of the targets of "a, b = pair".
func definePart(x *kit.Extractor, part kit.Node) int32 {
	statement := part.Parent().Parent()
	if statement.Kind() != "assignment" {
		return -1
	}
	body := kit.Multiline(statement.Field("right"))
	return defineTarget(x, kit.Definition{Node: statement, Name: part, Exported: public(part), Body: body})
}

// update visits what is changed in place or deleted. It keeps its type.
func update(x *kit.Extractor, target kit.Node, value kit.Expr) {
	switch {
	case target.Kind() == "expression_list":
		for part := range target.Children() {
			update(x, part, value)
		}
	case target.Text() == "__all__":
		referToExports(x, target.Next())
		fallthrough
	default:
		x.Write(x.Visit(target), value)
	}
}

func as(x *kit.Extractor, n kit.Node) {
	value, target := x.Visit(n.First()), n.Last()
	switch statement := n.Parent().Parent().Parent(); {
	case n.Parent().Kind() == "except_clause":
		value = x.Instance(value)
		if n.First().Kind() == "tuple" {
			value = x.Element(value)
		}
	case statement.Has("async"):
		value = x.CallAny(x.Dot(value, "__aenter__"))
	default:
		value = x.CallAny(x.Dot(value, "__enter__"))
	}
	visitTarget(x, target.First().Or(target), value)
}
