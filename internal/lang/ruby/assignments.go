package ruby

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func assign(x *kit.Extractor, n kit.Node) kit.Expr {
	left, right := n.Field("left"), n.Field("right")
	if left.Kind() != "constant" {
		if left.Is("instance_variable", "class_variable") {
			// It comes before whatever its value defines.
			x.DefineAttribute(assigned(left, facts.Field))
		}
		value := x.Visit(right)
		if n.Kind() == "operator_assignment" && !n.Has("||=") {
			value = kit.Unknown
		}
		visitTarget(x, left, value)
		return value
	}
	d := kit.Definition{Node: n, Name: left, Kind: facts.Const, Exported: true, Body: kit.Multiline(right)}
	switch maker := right.Field("receiver").Text() + "." + right.Field("method").Text(); maker {
	case "Struct.new", "Class.new", "Data.define", "Module.new":
		d.Kind, d.Body = facts.Class, right.Field("block")
		x.Enter(d)
		for argument := range right.Field("arguments").Children() {
			if maker == "Class.new" {
				x.Extends(x.Typed(argument))
			} else {
				x.Visit(argument)
			}
		}
		members(x, d.Body.Field("body"))
		x.Leave()
	default:
		symbol := x.Define(d)
		x.SetValue(symbol, x.Initializer(symbol, right, kit.Unknown))
	}
	return kit.Unknown
}

func visitTarget(x *kit.Extractor, n kit.Node, value kit.Expr) {
	switch n.Kind() {
	case "identifier":
		if x.IsVisibleLocal(n.Text()) {
			x.Store(n, value)
		} else if x.IsLocal() {
			x.Assign(n, value)
		}
	case "instance_variable", "class_variable":
		x.DefineAttribute(assigned(n, facts.Field))
		x.BindField(n.Text(), value)
		x.Write(x.Visit(n), value)
	case "global_variable":
		if x.Frame().Innermost < 0 {
			x.DefineVariable(assigned(n, facts.Var))
		}
		x.Write(x.Visit(n), value)
	case "call":
		method := n.Field("method")
		x.CallWith(x.Refer(x.Dot(x.Visit(n.Field("receiver")), method.Text()+"="), method), value)
	case "left_assignment_list", "destructured_left_assignment", "rest_assignment":
		for part := range n.Children() {
			visitTarget(x, part, kit.Unknown)
		}
	default:
		x.Visit(n)
	}
}

// assigned describes the variable that an assignment to name makes.
func assigned(name kit.Node, kind facts.Kind) kit.Definition {
	d := kit.Definition{Node: name, Name: name, Kind: kind, Exported: kind == facts.Var}
	if statement := name.Parent(); statement.Is("assignment", "operator_assignment") {
		d.Node, d.Body = statement, kit.Multiline(statement.Field("right"))
	}
	return d
}
