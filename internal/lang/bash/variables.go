package bash

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// variable records a use of the variable whose name starts at offset, unless that is local.
// Locals are bound with their dollar sign, so that they hide no function.
func variable(x *kit.Extractor, offset int) kit.Expr {
	name := x.Source[offset:scan.WordEnd(x.Source, offset)]
	if name == "" || scan.IsDigit(name[0]) || x.IsVisibleLocal("$"+name) {
		return kit.Unknown
	}
	return x.ReferAt(x.Global(name), offset, x.Frame().Innermost)
}

func declaresLocals(x *kit.Extractor, n kit.Node) bool {
	return n.Is("declaration_command") && x.IsLocal() && !n.Has("export") && !n.Has("readonly")
}

func assign(x *kit.Extractor, n kit.Node) {
	name := n.Field("name")
	// Before a command, an assignment only sets that command's environment.
	if name.Is("variable_name") && !x.IsLocal() && !n.Parent().Is("command") {
		x.DefineVariable(kit.Definition{
			Node: n, Name: name, Kind: facts.Var, Exported: true, Body: kit.Multiline(n.Field("value")),
		})
	}
	x.Visit(n.Field("value"))
	switch {
	case !name.Is("variable_name"):
		x.Visit(name)
	case declaresLocals(x, n.Parent()):
		x.BindName("$"+name.Text(), kit.Unknown)
	default:
		x.Write(variable(x, name.Start()), kit.Unknown)
	}
}
