package typescript

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/lang/javascript"
)

// Visit handles what TypeScript adds to JavaScript.
func Visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "type_identifier":
		if n.Text() == "bigint" { // The grammar does not count it among the predefined types.
			return x.Builtin("literal")
		}
		return x.As(facts.RoleType, x.Use(n))
	case "nested_type_identifier":
		return x.As(facts.RoleType, x.Member(x.Visit(n.First()), n.Last()))
	case "type_annotation", "parenthesized_type", "readonly_type", "optional_type", "constraint", "default_type",
		"opting_type_annotation", "omitting_type_annotation", "adding_type_annotation":
		return x.Last(n)
	case "literal_type":
		if isLiteral(n) {
			return javascript.Exactly(x, kit.Unquote(n))
		}
		if n.First().Is("null", "undefined") && !n.Parent().Is("union_type") {
			return x.Builtin(facts.Null)
		}
		return x.Last(n)
	case "predefined_type":
		return predefined(x, n.Text())
	case "index_type_query", "template_literal_type":
		x.Children(n)
		return x.Builtin("literal")
	case "this_type":
		return x.Self()
	case "generic_type":
		return visitGeneric(x, n)
	case "array_type":
		return x.ListOf(x.Last(n))
	case "tuple_type":
		return x.Tuple(x.Values(n)...)
	case "required_parameter", "optional_parameter":
		return x.Visit(n.Field("type"))
	case "rest_type":
		return x.Element(x.Last(n))
	case "union_type":
		if n.Has("&") { // A repair has hidden it from the grammar.
			return intersection(x, n)
		}
		return union(x, n)
	case "intersection_type":
		return intersection(x, n)
	case "function_type", "constructor_type":
		x.EnterFunc()
		return javascript.Function(x, n, kit.Unknown)
	case "object_type":
		return objectType(x, n)
	case "type_query":
		return x.Wrap(facts.OpValueOf, x.Last(n))
	case "lookup_type":
		object, key := x.Instance(x.Visit(n.First())), n.Last()
		x.Visit(key)
		if key.First().Kind() != "string" {
			return x.Index(object)
		}
		x.Refer(x.Dot(object, kit.Unquote(key)), key)
		return javascript.Lookup(x, object, kit.Unquote(key))
	case "conditional_type":
		x.OpenScope()
		checked, wanted := x.Visit(n.Field("left")), x.Visit(n.Field("right"))
		then, otherwise := x.Visit(n.Field("consequence")), x.Visit(n.Field("alternative"))
		value := javascript.Conditional(x, checked, wanted, then, otherwise)
		x.CloseScope()
		return value
	case "infer_type", "mapped_type_clause":
		x.ChildrenExcept(n, n.First())
		x.Bind(n.First(), kit.Unknown)
	case "index_signature":
		x.OpenScope()
		x.Visit(n.Child("mapped_type_clause").Or(n.Field("index_type")))
		value := x.Visit(n.Field("type"))
		x.CloseScope()
		return value
	case "type_predicate_annotation":
		return guard(x, n)
	case "type_predicate", "asserts":
		x.Visit(n.Field("type").Or(n.Child("type_predicate")))
	case "as_expression", "satisfies_expression":
		return assertion(x, n)
	case "type_assertion":
		t := x.Instance(x.Last(n.First()))
		x.VisitAs(n.Last(), t)
		return t
	case "instantiation_expression":
		x.Children(n.Field("type_arguments"))
		return x.Visit(n.First())
	default:
		return declaration(x, n)
	}
	return kit.Unknown
}

func declaration(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "interface_declaration":
		javascript.ExportIfDefault(x, n, x.Enter(javascript.Definition(n, facts.Interface)))
		javascript.TypeParameters(x, n)
		for super := range n.Child("extends_type_clause").Children() {
			x.Extends(x.Typed(super))
		}
		javascript.Members(x, n.Field("body"))
		x.Leave()
	case "type_alias_declaration":
		d := javascript.Definition(n, facts.TypeAlias)
		d.Body = kit.Multiline(n.Field("value"))
		symbol := x.Enter(d)
		javascript.TypeParameters(x, n)
		x.SetValue(symbol, x.Typed(n.Field("value")))
		x.Leave()
	case "enum_declaration":
		visitEnum(x, n)
	case "internal_module", "module":
		d := javascript.Definition(n, facts.Namespace)
		d.Text = kit.Unquote(d.Name)
		x.Enter(d)
		x.Children(d.Body)
		x.Leave()
	case "ambient_declaration":
		// The names in "declare global { }" belong to the file, not to a block.
		x.Children(n.Child("statement_block").Or(n))
		if n.First().Is("statement_block", "module") {
			javascript.AddsToOthers(x)
		}
	case "import_alias":
		x.Alias(n.First().Text(), x.Visit(n.Last()))
	default:
		return javascript.Visit(x, n)
	}
	return kit.Unknown
}

func visitEnum(x *kit.Extractor, n kit.Node) {
	d := javascript.Definition(n, facts.Enum)
	x.Enter(d)
	// A member's value may name the others.
	for member := range d.Body.Children() {
		name, value := member.Field("name").Or(member), member.Field("value")
		exact := name.Text()
		if value.Is("string", "number") {
			exact = kit.Unquote(value)
		}
		variant := kit.Definition{
			Node: member, Name: name, Text: kit.Unquote(name), Kind: facts.Variant, Exported: true,
		}
		symbol := x.DefineValue(variant, javascript.Exactly(x, exact))
		if value.Exists() && !value.Is("string", "number") {
			x.OpenScope()
			for earlier := max(x.Frame().Symbol+1, symbol-maxNamedVariants); earlier < symbol; earlier++ {
				x.Alias(x.Symbol(earlier).Name, x.SymbolExpr(earlier))
			}
			x.Visit(value)
			x.CloseScope()
		}
	}
	x.Leave()
}

// maxNamedVariants is how many members before it a member's value can name. Flags have at most 32 bits.
const maxNamedVariants = 64

func predefined(x *kit.Extractor, name string) kit.Expr {
	switch name {
	case "any", "unknown", "object":
		return kit.Unknown
	case "void", "never":
		return x.Builtin(facts.Null)
	}
	return x.Builtin("literal")
}

func isLiteral(t kit.Node) bool {
	return t.Kind() == "literal_type" && t.First().Is("string", "number", "true", "false")
}

// union keeps the literals of a union together. The grammar nests it to the left.
func union(x *kit.Extractor, n kit.Node) kit.Expr {
	parts := []kit.Node{n.Last()}
	for n = n.First(); n != parts[len(parts)-1]; n = n.First() {
		if n.Kind() != "union_type" || n.Has("&") {
			parts = append(parts, n)
			break
		}
		parts = append(parts, n.Last())
	}
	var literals []string
	whole := kit.Null
	for _, part := range slices.Backward(parts) {
		if isLiteral(part) {
			literals = append(literals, kit.Unquote(part))
		} else {
			whole = x.Union(whole, x.Visit(part))
		}
	}
	return x.Union(whole, javascript.Exactly(x, literals...))
}

// intersection puts Omit<…> last, since the other side mostly has what it leaves out.
func intersection(x *kit.Extractor, n kit.Node) kit.Expr {
	parts := x.Values(n)
	if strings.Contains(n.First().Text(), "Omit<") {
		slices.Reverse(parts)
	}
	return x.All(parts...)
}

// guard reads the result "value is T", where that is about the first parameter.
func guard(x *kit.Extractor, n kit.Node) kit.Expr {
	predicate := n.First()
	t := x.Visit(predicate.Field("type"))
	if predicate.Field("name").Text() != n.Parent().Field("parameters").First().Field("pattern").Text() {
		return x.Builtin("literal")
	}
	return x.Guard(t, true)
}

func assertion(x *kit.Extractor, n kit.Node) kit.Expr {
	hint, annotation := x.Expected(n), n.First().Next()
	t := x.Typed(annotation)
	value := x.VisitAs(n.First(), kit.Known(t, hint))
	if n.Kind() == "as_expression" && annotation.Exists() {
		return t
	}
	return value
}

// visitGeneric knows the built-in generics that compute a type from another.
func visitGeneric(x *kit.Extractor, n kit.Node) kit.Expr {
	name := n.Field("name")
	generic, arguments := x.Visit(name), x.Values(n.Field("type_arguments"))
	if len(arguments) == 0 {
		return generic
	}
	switch name.Text() {
	case "Partial", "Required", "Readonly", "NonNullable", "Omit", "Pick", "Exclude", "Extract":
		return arguments[0]
	case "Array", "ReadonlyArray":
		return x.ListOf(arguments[0])
	case "Record":
		return x.MapOf(arguments[0], arguments[len(arguments)-1])
	case "ReturnType", "InstanceType":
		return x.Wrap(facts.OpCall, arguments[0])
	case "Awaited":
		return x.Unwrap(arguments[0])
	}
	return x.Apply(generic, arguments...)
}

// isInNamedType reports whether a type literal is part of what an alias stands for, so that its members are symbols.
func isInNamedType(literal kit.Node) bool {
	holder := literal.Parent()
	for holder.Is("union_type", "intersection_type", "parenthesized_type", "type_arguments", "generic_type") {
		holder = holder.Parent()
	}
	return holder.Is("type_alias_declaration", "extends_type_clause")
}

func objectType(x *kit.Extractor, n kit.Node) kit.Expr {
	if copied, isCopy := copiedType(x, n); isCopy {
		return copied
	}
	var fields, others []kit.Expr
	isNamed := isInNamedType(n)
	for member := range n.Children() {
		name := kit.Unquote(member.Field("name"))
		switch member.Kind() {
		case "property_signature":
			x.Visit(member.Field("name"))
			t := x.Visit(member.Field("type"))
			if isNamed {
				symbol := javascript.Field(x, member)
				x.SetValue(symbol, javascript.OrAbsent(x, member, x.Instance(t)))
				t = x.SymbolExpr(symbol)
			} else {
				t = javascript.OrAbsent(x, member, t)
			}
			fields = append(fields, x.Field(name, t))
		case "method_signature":
			if isNamed {
				fields = append(fields, x.Field(name, javascript.Method(x, member, kit.Unknown)))
				continue
			}
			x.Visit(member.Field("name"))
			x.EnterFunc()
			fields = append(fields, x.Field(name, javascript.Function(x, member, kit.Unknown)))
		case "call_signature", "construct_signature":
			x.EnterFunc()
			others = append(others, javascript.Function(x, member, kit.Unknown))
		default:
			others = append(others, indexedType(x, member))
		}
	}
	if len(fields) > 0 || len(others) == 0 {
		others = append([]kit.Expr{x.Record(fields...)}, others...)
	}
	return x.All(others...)
}
