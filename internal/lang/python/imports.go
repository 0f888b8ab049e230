package python

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func visitImport(x *kit.Extractor, n kit.Node) {
	for item := range n.Children() {
		name := item.Field("name").Or(item)
		module := x.Imports(name.Text(), item)
		if alias := item.Field("alias"); alias.Exists() {
			x.Alias(alias.Text(), module)
			continue
		}
		// "import a.b" binds a.
		top := name.First().Text()
		if top != name.Text() {
			x.NarrowImport(module, top)
		}
		x.Alias(top, module)
	}
}

func importFrom(x *kit.Extractor, n kit.Node) {
	from := n.Field("module_name")
	module := x.Imports(from.Text(), n)
	for item := from.Next(); item.Exists(); item = item.Next() {
		if item.Kind() == "wildcard_import" {
			x.Alias(facts.Wildcard, module)
			continue
		}
		name := item.Field("name").Or(item)
		bound := item.Field("alias").Or(name).Text()
		x.Alias(bound, x.As(facts.RoleImport, x.Member(module, name)))
		x.Narrow(bound, kit.Unknown)
	}
}

// referToExports records the names in __all__, which must change with what they name.
func referToExports(x *kit.Extractor, list kit.Node) {
	for item := range list.Children() {
		if name := item.Child("string_content"); item.Kind() == "string" && isName(name.Text()) {
			x.As(facts.RoleImport, x.UseGlobal(name))
		}
	}
}
