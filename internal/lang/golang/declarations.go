package golang

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func definition(n kit.Node, kind facts.Kind) kit.Definition {
	d := kit.Definition{Node: n, Name: n.Field("name"), Kind: kind, Body: n.Field("body")}
	d.Exported = words.StartsUpper(d.Name.Text())
	// A declaration of one thing takes in its keyword and its doc comment.
	parent := n.Parent()
	if strings.HasSuffix(parent.Kind(), "_declaration") && !kind.IsCallable() && !parent.Has("(") {
		d.First, d.Header = parent, parent
	}
	return d
}

// visitImport leaves an unnamed import unbound: only the imported package knows its name.
func visitImport(x *kit.Extractor, n kit.Node) {
	module := x.Imports(kit.Unquote(n.Field("path")), n)
	switch name := n.Field("name").Text(); name {
	case ".":
		x.Alias(facts.Wildcard, module)
	case "", "_":
	default:
		x.Alias(name, module)
	}
}

func visitMethod(x *kit.Extractor, n kit.Node) {
	receiver := n.Field("receiver").First()
	typeName := receiver.Field("type")
	var typeArguments kit.Node
	for typeName.First().Exists() {
		typeArguments = typeName.Field("type_arguments").Or(typeArguments)
		typeName = typeName.First()
	}
	d := definition(n, facts.Method)
	owner := x.Global(typeName.Text())
	d.Owner, d.OwnerType = typeName.Text(), x.Instance(owner)
	x.Enter(d)
	x.As(facts.RoleType, x.Refer(owner, typeName))
	position := 0
	for argument := range typeArguments.Children() {
		x.TypeParam(argument, position, kit.Unknown)
		position++
	}
	x.Bind(receiver.Field("name"), d.OwnerType)
	visitFunction(x, n)
}

// visitFunction visits the parts of a function that has been entered, and leaves it.
func visitFunction(x *kit.Extractor, n kit.Node) kit.Expr {
	typeParameters(x, n)
	// A parameter's name does not hide a package or a type from the rest of the signature.
	params := parameters(x, n.Field("parameters"))
	var results []parameter
	if result := n.Field("result"); result.Kind() == "parameter_list" {
		results = parameters(x, result)
	} else if result.Exists() {
		results = []parameter{{value: x.Typed(result)}}
	}
	for _, p := range params {
		x.Param(p.name, p.value, p.how)
	}
	types := make([]kit.Expr, len(results))
	for i, r := range results {
		types[i] = r.value
		x.Bind(r.name, r.value)
	}
	if len(types) == 1 {
		x.Result(types[0])
	} else {
		x.Result(x.Tuple(types...))
	}
	x.Children(n.Field("body"))
	return x.Leave()
}

type parameter struct {
	name  kit.Node
	value kit.Expr
	how   kit.Need
}

func parameters(x *kit.Extractor, list kit.Node) []parameter {
	var params []parameter
	for declaration := range list.Children() {
		p := parameter{value: x.Typed(declaration.Field("type"))}
		if declaration.Kind() == "variadic_parameter_declaration" {
			p.how = kit.Variadic
		}
		for name := range declaration.Children() {
			if name.FieldName() == "name" {
				p.name = name
				params = append(params, p)
			}
		}
		if !p.name.Exists() {
			params = append(params, p)
		}
	}
	return params
}

func typeParameters(x *kit.Extractor, n kit.Node) {
	position := 0
	for declaration := range n.Field("type_parameters").Children() {
		bound := x.Typed(declaration.Field("type"))
		for name := range declaration.Children() {
			if name.FieldName() == "name" {
				x.TypeParam(name, position, bound)
				position++
			}
		}
	}
}

func visitType(x *kit.Extractor, n kit.Node) {
	d, t := definition(n, facts.TypeAlias), n.Field("type")
	switch t.Kind() {
	case "struct_type":
		d.Kind, d.Body = facts.Struct, t.First()
	case "interface_type":
		d.Kind, d.Body = facts.Interface, t.Token("{")
	}
	symbol := x.Enter(d)
	typeParameters(x, n)
	if d.Kind == facts.TypeAlias {
		x.SetValue(symbol, x.Typed(t))
	} else {
		field := func(declaration, name kit.Node, value kit.Expr) { defineField(x, declaration, name, value) }
		members(x, t, field, x.Extends, func(method kit.Node) {
			d := definition(method, facts.Method)
			d.Declaration = true
			x.Enter(d)
			visitFunction(x, method)
		})
	}
	x.Leave()
}

func defineField(x *kit.Extractor, declaration, name kit.Node, value kit.Expr) {
	if name.Text() != "_" {
		x.DefineValue(kit.Definition{
			Node: declaration, Name: name, Kind: facts.Field, Exported: words.StartsUpper(name.Text()),
			Body: kit.Multiline(declaration.Field("type").Child("field_declaration_list")),
		}, value)
	}
	x.Bind(name, value)
}

type fieldVisitor func(declaration, name kit.Node, value kit.Expr)

// members visits the fields, embedded types and methods of a struct or an interface.
func members(x *kit.Extractor, t kit.Node, field fieldVisitor, embed func(kit.Expr), method func(kit.Node)) {
	for member := range t.Child("field_declaration_list").Or(t).Children() {
		switch member.Kind() {
		case "method_elem":
			method(member)
		case "field_declaration":
			fieldType := member.Field("type")
			value := x.Typed(fieldType)
			for name := range member.Children() {
				if name.FieldName() == "name" {
					field(member, name, value)
				}
			}
			if !member.Field("name").Exists() {
				name := fieldType.Field("type").Or(fieldType)
				field(member, name.Field("name").Or(name), value)
				embed(value)
			}
		default:
			embed(x.Typed(member))
		}
	}
}

func unnamedType(x *kit.Extractor, n kit.Node) kit.Expr {
	var fields, embedded []kit.Expr
	members(x, n,
		func(_, name kit.Node, value kit.Expr) { fields = append(fields, x.Field(name.Text(), value)) },
		func(value kit.Expr) { embedded = append(embedded, value) },
		func(method kit.Node) {
			// Any type with such a method may be behind it.
			x.EnterFunc()
			visitFunction(x, method)
			embedded = append(embedded, kit.Unknown)
		})
	return x.All(append([]kit.Expr{x.Record(fields...)}, embedded...)...)
}

// constants passes a constant's type on to those after it that repeat its expression.
func constants(x *kit.Extractor, n kit.Node) {
	repeated := kit.Unknown
	for spec := range n.Children() {
		if spec.Kind() == "const_spec" {
			repeated = visitValues(x, spec, facts.Const, repeated)
		} else {
			x.Visit(spec)
		}
	}
}

func visitValues(x *kit.Extractor, spec kit.Node, kind facts.Kind, repeated kit.Expr) kit.Expr {
	var names []kit.Node
	for name := range spec.Children() {
		if name.FieldName() == "name" {
			names = append(names, name)
		}
	}
	values := spec.Field("value")
	symbols := make([]int32, len(names))
	for i, name := range names {
		symbols[i] = -1
		if !x.IsLocal() && name.Text() != "_" {
			d := definition(spec, kind)
			d.Name, d.Exported = name, words.StartsUpper(name.Text())
			d.Body = kit.Multiline(values.First().Field("body").Or(values))
			symbols[i] = x.Define(d)
		}
	}
	entered := len(symbols) > 0 && symbols[0] >= 0
	if entered {
		x.EnterValue(symbols[0])
	}
	declared, given := x.Typed(spec.Field("type")), x.Values(values)
	if entered {
		x.Leave()
	}
	for i, name := range names {
		if spec.Field("type").Exists() || values.Exists() {
			repeated = kit.Known(declared, valueAt(x, given, i, len(names)))
		}
		x.SetValue(symbols[i], repeated)
		x.StoreIn(x.SymbolExpr(symbols[i]), valueAt(x, given, i, len(names)))
		if symbols[i] < 0 && x.IsLocal() {
			x.Bind(name, repeated)
		}
	}
	return repeated
}
