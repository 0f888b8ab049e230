package lang

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
)

func goDefinition(n node, kind facts.Kind) definition {
	d := definition{node: n, name: n.Field("name"), kind: kind, body: n.Field("body")}
	d.exported = words.StartsUpper(d.name.Text())
	// A declaration of one thing takes in its keyword and its doc comment.
	if parent := n.Parent(); strings.HasSuffix(parent.Kind(), "_declaration") && !kind.IsCallable() && !parent.Has("(") {
		d.first, d.header = parent, parent
	}
	return d
}

// goImport leaves an unnamed import unbound: only the imported package knows its name.
func goImport(x *extractor, n node) {
	module := x.imports(unquote(n.Field("path")), n)
	switch name := n.Field("name").Text(); name {
	case ".":
		x.alias(facts.Wildcard, module)
	case "", "_":
	default:
		x.alias(name, module)
	}
}

func goMethod(x *extractor, n node) {
	receiver := n.Field("receiver").First()
	typeName := receiver.Field("type")
	var typeArguments node
	for typeName.First().Exists() {
		typeArguments = typeName.Field("type_arguments").Or(typeArguments)
		typeName = typeName.First()
	}
	d := goDefinition(n, facts.Method)
	owner := x.global(typeName.Text())
	d.owner, d.ownerType = typeName.Text(), x.instance(owner)
	x.enter(d)
	x.as(facts.RoleType, x.refer(owner, typeName))
	position := 0
	for argument := range typeArguments.Children() {
		x.typeParam(argument, position, unknown)
		position++
	}
	x.bind(receiver.Field("name"), d.ownerType)
	goFunction(x, n)
}

// goFunction visits the parts of a function that has been entered, and leaves it.
func goFunction(x *extractor, n node) expr {
	goTypeParameters(x, n)
	// A parameter's name does not hide a package or a type from the rest of the signature.
	params := goParameters(x, n.Field("parameters"))
	var results []goParameter
	if result := n.Field("result"); result.Kind() == "parameter_list" {
		results = goParameters(x, result)
	} else if result.Exists() {
		results = []goParameter{{value: x.typed(result)}}
	}
	for _, p := range params {
		x.param(p.name, p.value, p.how)
	}
	types := make([]expr, len(results))
	for i, r := range results {
		types[i] = r.value
		x.bind(r.name, r.value)
	}
	if len(types) == 1 {
		x.result(types[0])
	} else {
		x.result(x.tuple(types...))
	}
	x.children(n.Field("body"))
	return x.leave()
}

type goParameter struct {
	name  node
	value expr
	how   need
}

func goParameters(x *extractor, list node) []goParameter {
	var params []goParameter
	for declaration := range list.Children() {
		p := goParameter{value: x.typed(declaration.Field("type"))}
		if declaration.Kind() == "variadic_parameter_declaration" {
			p.how = variadic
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

func goTypeParameters(x *extractor, n node) {
	position := 0
	for declaration := range n.Field("type_parameters").Children() {
		bound := x.typed(declaration.Field("type"))
		for name := range declaration.Children() {
			if name.FieldName() == "name" {
				x.typeParam(name, position, bound)
				position++
			}
		}
	}
}

func goType(x *extractor, n node) {
	d, t := goDefinition(n, facts.TypeAlias), n.Field("type")
	switch t.Kind() {
	case "struct_type":
		d.kind, d.body = facts.Struct, t.First()
	case "interface_type":
		d.kind, d.body = facts.Interface, t.Token("{")
	}
	symbol := x.enter(d)
	goTypeParameters(x, n)
	if d.kind == facts.TypeAlias {
		x.setValue(symbol, x.typed(t))
	} else {
		goMembers(x, t, x.bindName, x.extends, func(method node) {
			d := goDefinition(method, facts.Method)
			d.declaration = true
			x.enter(d)
			goFunction(x, method)
		})
	}
	x.leave()
}

// goMembers visits the fields, embedded types and methods of a struct or an interface.
func goMembers(x *extractor, t node, field func(string, expr), embed func(expr), method func(node)) {
	for member := range t.Child("field_declaration_list").Or(t).Children() {
		switch member.Kind() {
		case "method_elem":
			method(member)
		case "field_declaration":
			fieldType := member.Field("type")
			value := x.typed(fieldType)
			for name := range member.Children() {
				if name.FieldName() == "name" {
					field(name.Text(), value)
				}
			}
			if !member.Field("name").Exists() {
				name := fieldType.Field("type").Or(fieldType)
				field(name.Field("name").Or(name).Text(), value)
				embed(value)
			}
		default:
			embed(x.typed(member))
		}
	}
}

func goUnnamedType(x *extractor, n node) expr {
	var fields, embedded []expr
	goMembers(x, n,
		func(name string, value expr) { fields = append(fields, x.field(name, value)) },
		func(value expr) { embedded = append(embedded, value) },
		func(method node) {
			// Any type with such a method may be behind it.
			x.enterFunc()
			goFunction(x, method)
			embedded = append(embedded, unknown)
		})
	return x.all(append([]expr{x.record(fields...)}, embedded...)...)
}

// goConstants passes a constant's type on to those after it that repeat its expression.
func goConstants(x *extractor, n node) {
	repeated := unknown
	for spec := range n.Children() {
		if spec.Kind() == "const_spec" {
			repeated = goValues(x, spec, facts.Const, repeated)
		} else {
			x.visit(spec)
		}
	}
}

func goValues(x *extractor, spec node, kind facts.Kind, repeated expr) expr {
	var names []node
	for name := range spec.Children() {
		if name.FieldName() == "name" {
			names = append(names, name)
		}
	}
	values := spec.Field("value")
	symbols := make([]int32, len(names))
	for i, name := range names {
		symbols[i] = -1
		if !x.local() && name.Text() != "_" {
			d := goDefinition(spec, kind)
			d.name, d.exported, d.body = name, words.StartsUpper(name.Text()), multiline(values.First().Field("body").Or(values))
			symbols[i] = x.define(d)
		}
	}
	entered := len(symbols) > 0 && symbols[0] >= 0
	if entered {
		x.enterValue(symbols[0])
	}
	declared, given := x.typed(spec.Field("type")), x.values(values)
	if entered {
		x.leave()
	}
	for i, name := range names {
		if spec.Field("type").Exists() || values.Exists() {
			repeated = known(declared, goValueAt(x, given, i, len(names)))
		}
		x.setValue(symbols[i], repeated)
		if symbols[i] < 0 && x.local() {
			x.bind(name, repeated)
		}
	}
	return repeated
}
