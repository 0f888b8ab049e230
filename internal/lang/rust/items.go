package rust

import (
	"slices"
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func visitItem(x *kit.Extractor, n kit.Node) {
	switch n.Kind() {
	case "function_item", "function_signature_item":
		d := definition(x, n, x.FunctionOrMethod())
		d.Declaration = !d.Body.Exists()
		x.Enter(d)
		visitFunction(x, n)
	case "struct_item", "union_item":
		d := definition(x, n, facts.Struct)
		body := d.Body
		if body.Kind() != "field_declaration_list" {
			d.Body = kit.Node{}
		}
		x.Enter(d)
		typeParameters(x, n)
		structFields(x, body)
		x.Leave()
	case "enum_item":
		enum(x, n)
	case "trait_item":
		x.Enter(definition(x, n, facts.Trait))
		typeParameters(x, n)
		for _, bound := range visitTypes(x, n.Field("bounds")) {
			x.Extends(x.Instance(bound))
		}
		x.Children(n.Field("body"))
		x.Leave()
	case "impl_item":
		impl(x, n)
	case "mod_item":
		mod(x, n)
	case "const_item", "static_item", "type_item", "associated_type":
		namedValue(x, n)
	case "macro_definition":
		d := definition(x, n, facts.Macro)
		d.Body = n.Token("{").Or(n.Token("("))
		d.Exported = attribute(n, "macro_export").Exists()
		symbol := x.Enter(d)
		for rule := range n.Children() {
			tokens(x, rule.Field("right"))
		}
		x.Leave()
		x.SetValue(symbol, kit.Unknown)
	case "use_declaration":
		use(x, n.Field("argument"), kit.Unknown, "", attribute(n, "cfg").Field("arguments").Text())
	case "extern_crate_declaration":
		x.Imports(n.Field("name").Text(), n)
		x.Alias(n.Field("alias").Text(), x.Global(n.Field("name").Text()))
	default:
		x.Children(n)
	}
}

func definition(x *kit.Extractor, n kit.Node, kind facts.Kind) kit.Definition {
	d := kit.Definition{Node: n, Name: n.Field("name"), Kind: kind, Body: n.Field("body")}
	for before := n.Previous(); before.Kind() == "attribute_item"; before = before.Previous() {
		d.First = before
	}
	if d.First.Exists() && x.CommentAbove(d.First.Start()).Text == "" {
		d.Doc = x.CommentAbove(n.Start())
	}
	// A trait's methods are as visible as the trait.
	d.Exported = n.Child("visibility_modifier").Exists() || x.EnclosingKind() == facts.Trait ||
		n.Parent().Parent().Field("trait").Exists()
	return d
}

func attribute(item kit.Node, name string) kit.Node {
	for before := item.Previous(); before.Kind() == "attribute_item"; before = before.Previous() {
		if before.First().First().Text() == name {
			return before.First()
		}
	}
	return kit.Node{}
}

// visitFunction visits the parts of a function that has been entered, and leaves it.
func visitFunction(x *kit.Extractor, n kit.Node) kit.Expr {
	typeParameters(x, n)
	for parameter := range n.Field("parameters").Children() {
		switch parameter.Kind() {
		case "self_parameter", "attribute_item":
		case "parameter":
			value, pattern := x.Typed(parameter.Field("type")), parameter.Field("pattern")
			if pattern.Kind() != "self" {
				x.Param(kit.Node{}, value, kit.Required)
				visitPattern(x, pattern, value)
			}
		default:
			x.Param(kit.Node{}, x.Typed(parameter), kit.Required)
		}
	}
	x.Result(x.Typed(n.Field("return_type")))
	lastAs(x, n.Field("body"), x.Frame().Result)
	return x.Leave()
}

func typeParameters(x *kit.Extractor, n kit.Node) {
	var names []kit.Node
	bounds := map[string][]kit.Expr{}
	for parameter := range n.Field("type_parameters").Children() {
		x.Visit(parameter.Field("default_type"))
		if name := parameter.Field("name"); name.Exists() && name.Kind() != "lifetime" {
			names = append(names, name)
			bounds[name.Text()] = visitTypes(x, parameter.Field("bounds"))
		}
	}
	for predicate := range n.Child("where_clause").Children() {
		name := predicate.Field("left").Text()
		bounds[name] = append(bounds[name], visitTypes(x, predicate.Field("bounds"))...)
	}
	for position, name := range names {
		bound := kit.Unknown
		if all := bounds[name.Text()]; len(all) > 0 {
			bound = x.Instance(x.All(all...))
		}
		x.TypeParam(name, position, bound)
	}
}

// impl names the block after its type, so that a method is Type::method.
func impl(x *kit.Extractor, n kit.Node) {
	d, subject := definition(x, n, facts.Impl), n.Field("type")
	d.Name = subject
	for inner := subject; inner.Exists(); inner = inner.Field("type").Or(inner.Field("name")).Or(inner.Field("trait")) {
		d.Name = inner
	}
	d.Text = strings.Join(strings.Fields(d.Name.Text()), " ")
	symbol := x.Enter(d)
	typeParameters(x, n)
	if owner := x.Typed(subject); symbol >= 0 {
		x.Symbol(symbol).Owner = facts.ExprID(max(owner, 0))
	}
	x.Extends(x.Typed(n.Field("trait")))
	x.Children(d.Body)
	x.Leave()
}

func mod(x *kit.Extractor, n kit.Node) {
	d := definition(x, n, facts.Mod)
	d.Declaration = !d.Body.Exists()
	symbol := x.Enter(d)
	x.Children(d.Body)
	x.Leave()
	if d.Declaration {
		x.SetValue(symbol, x.Imports(kit.Unquote(attribute(n, "path").Field("value").Or(d.Name)), n))
	}
}

func namedValue(x *kit.Extractor, n kit.Node) {
	d := definition(x, n, facts.Const)
	d.Body = kit.Multiline(n.Field("value"))
	if n.Has("type") {
		d.Kind, d.Declaration = facts.TypeAlias, n.Kind() == "associated_type"
	}
	symbol := x.Define(d)
	x.EnterValue(symbol)
	typeParameters(x, n)
	declared := x.Typed(n.Field("type").Or(n.Field("bounds")))
	x.SetValue(symbol, declared)
	x.StoreIn(x.SymbolExpr(symbol), x.VisitAs(n.Field("value"), declared))
	x.Leave()
}

// use reads one branch of a use declaration, below the path prefix, which is spelt written.
// condition is that of its cfg, in brackets, if it has one.
func use(x *kit.Extractor, n kit.Node, prefix kit.Expr, written, condition string) {
	switch n.Kind() {
	case "use_list":
		for item := range n.Children() {
			use(x, item, prefix, written, condition)
		}
	case "scoped_use_list":
		path := n.Field("path")
		use(x, n.Field("list"), usePath(x, path, prefix), written+path.Text()+"::", condition)
	case "use_wildcard":
		x.Imports(written+n.Text(), n)
		x.Alias(facts.Wildcard, usePath(x, n.First(), prefix))
	default:
		path := n
		if n.Kind() == "use_as_clause" {
			path = n.Field("path")
		}
		full := strings.TrimSuffix(written+path.Text(), "::self")
		x.Imports(full, n)
		name := full[strings.LastIndex(full, ":")+1:]
		if alias := n.Field("alias"); alias.Exists() {
			name = alias.Text()
		}
		target := usePath(x, path, prefix)
		x.Alias(name, target)
		if condition != "" && condition != "(test)" && !x.IsLocal() {
			x.Alias(name, x.Global(throughGlobs))
			noteCustomFlag(x, condition, target)
		}
		if x.IsLocal() && !words.StartsUpper(name) {
			// The first part of a path is looked up outside functions.
			x.Declare(name, kit.Variable{Value: target, Alias: true, Member: true, Parent: x.Frame().Namespace})
		}
	}
}

func usePath(x *kit.Extractor, path kit.Node, prefix kit.Expr) kit.Expr {
	var parts []kit.Node
	for ; path.Kind() == "scoped_identifier"; path = path.Field("path") {
		parts = append(parts, path.Field("name"))
	}
	if path.Exists() {
		parts = append(parts, path)
	} else if last := len(parts) - 1; last > 0 || last == 0 && prefix == kit.Unknown {
		prefix, parts = x.Global(fromOutside+parts[last].Text()), parts[:last]
	}
	for _, part := range slices.Backward(parts) {
		switch {
		case prefix == kit.Unknown && part.Kind() == "identifier":
			prefix = x.As(facts.RoleImport, x.UseGlobal(part))
		case prefix == kit.Unknown:
			prefix = pathHead(x, part)
		case part.Kind() == "super":
			prefix = x.Dot(prefix, "super")
		case part.Kind() != "self":
			prefix = x.As(facts.RoleImport, x.Member(prefix, part))
		}
	}
	return prefix
}
