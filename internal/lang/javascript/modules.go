package javascript

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func visitImport(x *kit.Extractor, n kit.Node) {
	if clause := n.Child("import_require_clause"); clause.Exists() {
		x.Alias(clause.First().Text(), x.Imports(kit.Unquote(clause.Field("source")), n))
		return
	}
	module := x.Imports(kit.Unquote(n.Field("source")), n)
	for part := range n.Child("import_clause").Children() {
		switch part.Kind() {
		case "identifier":
			x.Alias(part.Text(), x.As(facts.RoleImport, x.Refer(x.Dot(module, facts.Default), part)))
		case "namespace_import":
			x.Alias(part.First().Text(), module)
		case "named_imports":
			for specifier := range part.Children() {
				name := specifier.Field("name")
				x.Alias(specifier.Field("alias").Or(name).Text(), x.As(facts.RoleImport, x.Member(module, name)))
			}
		}
	}
}

func export(x *kit.Extractor, n kit.Node) {
	source := n.Field("source")
	module := x.Imports(kit.Unquote(source), n)
	switch clause := n.Child("export_clause"); {
	case clause.Exists():
		for specifier := range clause.Children() {
			name := specifier.Field("name")
			var target kit.Expr
			if source.Exists() {
				target = x.Member(module, name)
			} else {
				target = x.Use(name)
			}
			x.Export(specifier.Field("alias").Or(name).Text(), x.As(facts.RoleImport, target))
		}
	case n.Child("namespace_export").Exists():
		x.Export(n.Child("namespace_export").First().Text(), module)
	case source.Exists():
		x.Export(facts.Wildcard, module)
	case n.Field("declaration").Exists():
		x.Children(n)
	case n.Has("default") || n.Has("="):
		x.Export(facts.Default, namedValue(x, kit.Definition{Node: n, Text: facts.Default, Exported: true}, n.Last()))
	}
}

// ExportIfDefault exports a symbol as the default if its declaration says so.
func ExportIfDefault(x *kit.Extractor, declaration kit.Node, symbol int32) {
	if parent := declaration.Parent(); parent.Kind() == "export_statement" && parent.Has("default") {
		x.Declare(facts.Default, kit.Variable{
			Value: x.SymbolExpr(symbol), Alias: true, Exported: true, Member: true, Parent: -1,
		})
	}
}

// markExported flags the symbols that are exported apart from their declarations.
func markExported(x *kit.Extractor) {
	names := map[string]bool{}
	mark := func(value kit.Expr) {
		if x.Op(value) == facts.OpName {
			names[x.NameOf(value)] = true
		}
	}
	for _, value := range x.ExportedValues() {
		mark(value)
		if x.Op(value) == facts.OpRecord {
			for _, field := range x.List(value) {
				mark(x.Operand(field))
			}
		}
	}
	for i := range x.Outline.Symbols {
		if s := &x.Outline.Symbols[i]; s.Parent < 0 && names[s.Qualified] {
			s.Exported = true
		}
	}
}

// AddsToOthers notes that the file has a block such as "declare global { }".
func AddsToOthers(x *kit.Extractor) {
	x.Declare(globalBinding, kit.Variable{Member: true, Parent: -1})
}
