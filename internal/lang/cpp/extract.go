package cpp

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/kit"
	"codetree/internal/lang/c"
)

func visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "namespace_identifier":
		return scopeName(x, n)
	case "this":
		return x.ListOf(self(x))
	case "field_expression":
		return visitName(x, receiverOf(x, n), n.Field("field"))
	case "binary_expression", "unary_expression":
		return operation(x, n)
	case "qualified_identifier":
		scope := x.Root()
		if n.Field("scope").Exists() {
			scope = x.Visit(n.Field("scope"))
		}
		return visitName(x, scope, n.Field("name"))
	case "template_type", "template_function":
		if strings.HasSuffix(n.Field("name").Text(), "_cast") {
			if !infer.Words("static_cast dynamic_cast const_cast reinterpret_cast").Has(n.Field("name").Text()) {
				x.CallAny(x.Visit(n.Field("name")))
			}
			return cast(x, n)
		}
		return template(x, x.Visit(n.Field("name")), n)
	case "call_expression":
		if name := lastPart(n.First()); name.Kind() == "template_function" && makers.Has(name.Field("name").Text()) {
			return made(x, n, name)
		}
	case "dependent_type":
		return x.Last(n)
	case "new_expression":
		t := x.Typed(n.Field("type"))
		x.ChildrenExcept(n, n.Field("type"), n.Field("arguments"))
		// The grammar takes "new T*[n]" for a product.
		if rest := x.Source[n.Field("type").End():]; strings.HasPrefix(strings.TrimLeft(rest, " "), "*") {
			return x.ListOf(x.ListOf(t))
		}
		x.Call(t, n.Field("arguments"))
		return x.ListOf(t)
	case "compound_literal_expression":
		t := x.Typed(n.Field("type"))
		if value := n.Field("value"); c.HasDesignators(value) {
			x.VisitAs(value, t)
		} else {
			x.Call(t, value)
		}
		return x.Marked(t, c.Temporary, 0)
	case "cast_expression":
		if strings.HasSuffix(n.Field("type").Text(), "&") {
			return base.Visit(x, n)
		}
		return x.Marked(base.Visit(x, n), c.Temporary, 0)
	case "lambda_expression":
		hint := x.Expected(n)
		x.EnterFunc()
		captures(x, n)
		c.Parameters(x, n.Field("declarator").Field("parameters"))
		x.VisitAs(n.Field("body"), hint)
		return x.Leave()
	case "return_statement":
		x.Returns(x.VisitAs(n.Last(), x.Frame().Result))
		return kit.Unknown
	}
	return statement(x, n)
}

func statement(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "if_statement", "while_statement", "switch_statement":
		x.Block(n)
	case "translation_unit":
		base.Visit(x, n)
		noteLoneMacros(x)
	case "for_range_loop":
		x.OpenScope()
		x.Visit(n.Field("initializer"))
		d := c.DeclaratorOf(x, n.Field("declarator"))
		declared, element := d.TypeOf(x, x.Typed(n.Field("type"))), x.Element(x.Visit(n.Field("right")))
		c.Bind(x, d.Name, kit.Known(declared, d.Deduced(x, element)))
		x.Visit(n.Field("body"))
		x.CloseScope()
	case "catch_clause":
		x.EnterFunc()
		c.Parameters(x, n.Field("parameters"))
		x.Visit(n.Field("body"))
		x.Leave()
	case "field_initializer":
		memberInitializer(x, n)
	case "field_declaration_list":
		members(x, n)
	case "namespace_definition":
		namespace(x, n)
	case "using_declaration":
		using(x, n)
	case "namespace_alias_definition":
		x.UseGlobal(n.Field("name")) // Other files find the alias by this mention.
		x.Alias(n.Field("name").Text(), x.Path(strings.Split(n.Last().Text(), "::")...))
	case "alias_declaration":
		x.SetValue(x.Define(base.Definition(x, n, n.Field("name"), facts.TypeAlias)), x.Typed(n.Field("type")))
	case "template_declaration":
		x.ChildrenExcept(n, n.Field("parameters"))
	case "concept_definition":
		d := base.Definition(x, n, n.Field("name"), facts.TypeAlias)
		x.Enter(d)
		classes{}.Entered(x, d)
		x.ChildrenExcept(n, d.Name)
		x.Leave()
	case "requires_expression":
		x.EnterFunc()
		c.Parameters(x, n.Field("parameters"))
		x.Visit(n.Field("requirements"))
		x.Leave()
	case "friend_declaration":
		if n.Last().Kind() != "declaration" {
			x.Children(n)
		}
	default:
		return base.Visit(x, n)
	}
	return kit.Unknown
}

// memberInitializer writes a field, or calls a constructor. Which it is may show only in another file.
func memberInitializer(x *kit.Extractor, n kit.Node) {
	name := bareName(n.First())
	if name.Kind() != "field_identifier" {
		x.Call(x.Visit(name), n.Last())
		return
	}
	target := x.UseGlobal(name)
	x.Call(target, n.Last())
	x.Write(target, kit.Unknown)
}

// visitName looks up n, which may itself be qualified or a template, in a value or a scope.
func visitName(x *kit.Extractor, scope kit.Expr, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "qualified_identifier":
		return visitName(x, visitName(x, scope, n.Field("scope")), n.Field("name"))
	case "template_type", "template_function", "template_method":
		if strings.HasSuffix(n.Field("name").Text(), "_pointer_cast") {
			return cast(x, n)
		}
		return template(x, x.Member(scope, n.Field("name")), n)
	case "dependent_name":
		return visitName(x, scope, n.Last())
	}
	return x.Member(scope, n)
}

func template(x *kit.Extractor, generic kit.Expr, n kit.Node) kit.Expr {
	return x.Apply(generic, typeArguments(x, n)...)
}

// specialisedFor is bound, in a specialisation of a template, to a tuple of its type arguments.
const specialisedFor = "(specialised)"

func typeArguments(x *kit.Extractor, n kit.Node) []kit.Expr {
	arguments := x.Values(n.Field("arguments"))
	for i := range arguments {
		arguments[i] = x.Instance(arguments[i])
	}
	return arguments
}

func lastPart(name kit.Node) kit.Node {
	for name.Kind() == "qualified_identifier" {
		name = name.Field("name")
	}
	return name
}

// scopeName visits the name before "::", which no variable hides. A template's parameter may be it.
func scopeName(x *kit.Extractor, n kit.Node) kit.Expr {
	if name := n.Text(); words.StartsUpper(name) || x.IsLocalAlias(name) || !x.IsVisibleLocal(name) {
		return x.Use(n)
	}
	return x.UseGlobal(n)
}

func bareName(n kit.Node) kit.Node {
	if strings.HasPrefix(n.Kind(), "template_") {
		return n.Field("name")
	}
	return n
}

func members(x *kit.Extractor, body kit.Node) {
	private := body.Parent().Kind() == "class_specifier"
	for member := range body.Children() {
		if member.Kind() == "access_specifier" {
			private = member.Text() == "private"
			continue
		}
		first := len(x.Outline.Symbols)
		x.Visit(member)
		if private {
			x.Unexport(first, x.Frame().Innermost)
		}
	}
}

func namespace(x *kit.Extractor, n kit.Node) {
	name, body := n.Field("name"), n.Field("body")
	if !name.Exists() || n.Has("inline") {
		first := len(x.Outline.Symbols)
		base.TopLevel(x, body)
		if !name.Exists() {
			x.Unexport(first, x.Frame().Innermost)
		}
		return
	}
	d := base.Definition(x, n, name, facts.Namespace)
	d.Body = body
	x.Enter(d)
	base.TopLevel(x, body)
	x.Leave()
}

// inheritsOverloads is bound in a class that says "using Base::Base". For "using Base::f" the f follows it.
const inheritsOverloads = "(inherited)"

func using(x *kit.Extractor, n kit.Node) {
	target := n.Last()
	value := x.As(facts.RoleImport, x.Visit(target))
	switch {
	case n.Has("namespace") || n.Has("enum"):
		x.Alias(facts.Wildcard, value)
	case x.EnclosingKind().IsType():
		if parts := strings.Split(target.Text(), "::"); len(parts) > 1 {
			if base, _, _ := strings.Cut(parts[len(parts)-2], "<"); base == parts[len(parts)-1] {
				x.BindName(inheritsOverloads, kit.Unknown)
			} else {
				x.BindName(inheritsOverloads+parts[len(parts)-1], kit.Unknown)
			}
		}
	default:
		x.Alias(strings.TrimSpace(target.Text()[strings.LastIndexByte(target.Text(), ':')+1:]), value)
	}
}
