package c

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// Visitor reads C, and the part that C shares with a language whose grammar extends it.
type Visitor struct {
	// Classes is nil if the language has no members, qualified names or templates.
	Classes Classes
}

// Classes is what a language with classes adds to the declarations of C.
type Classes interface {
	// NameVariable, NameFunction and NameType complete a definition whose name may be qualified.
	NameVariable(x *kit.Extractor, d *kit.Definition)
	NameFunction(x *kit.Extractor, d *kit.Definition)
	NameType(d *kit.Definition)
	// Entered is called just inside a function or a type.
	Entered(x *kit.Extractor, d kit.Definition)
	// Construct records the call that the declaration of a variable of the type t makes.
	Construct(x *kit.Extractor, declaration kit.Node, d Declarator, t kit.Expr)
	// MacroOwner is the type of which a macro with a body makes a method, if that is known without its
	// definition. An argument that is not one word is empty.
	MacroOwner(x *kit.Extractor, macro string, arguments []string) kit.Expr
	// MacroDefined is called for each macro that has no parameters.
	MacroDefined(x *kit.Extractor, n kit.Node, macro int32, body []scan.Token)
}

// Visit handles a node and all below it.
func (v Visitor) Visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "identifier":
		return x.Use(n)
	case "type_identifier":
		if isInferred(n.Text()) {
			return kit.Unknown
		}
		return x.As(facts.RoleType, x.Use(n))
	case "primitive_type":
		return x.Builtin(n.Text())
	case "sized_type_specifier":
		return x.Builtin(arithmeticName(n.Text()))
	case "type_descriptor":
		t, d := x.Visit(n.Field("type")), DeclaratorIn(x, n)
		x.Visit(d.Parameters.Or(d.Signature).Field("parameters"))
		if d.steps == "" {
			return t
		}
		return d.TypeOf(x, x.Instance(t))
	case "compound_statement", "for_statement":
		x.Block(n)
	case "function_definition", "declaration", "field_declaration", "type_definition":
		v.declaration(x, n)
	case "parameter_declaration":
		x.Typed(n.Field("type"))
	case "struct_specifier", "union_specifier", "enum_specifier", "class_specifier":
		return v.namedType(x, n)
	case "enumerator":
		symbol := x.Define(kit.Definition{Node: n, Name: n.Field("name"), Kind: facts.Const, Exported: true})
		if v.Classes != nil && x.EnclosingKind() == facts.Enum {
			x.SetValue(symbol, x.Self())
		}
		x.Visit(n.Field("value"))
	case "preproc_include":
		visitInclude(x, n)
	case "preproc_def":
		v.macro(x, n)
	case "attribute_specifier", "attribute_declaration", "ms_declspec_modifier":
	case "translation_unit":
		v.TopLevel(x, n)
		conditionUses(x)
	default:
		value := expression(x, n)
		if !n.Parent().Exists() {
			conditionUses(x) // The whole file is a syntax error.
		}
		return value
	}
	return kit.Unknown
}

// Definition finds the doc comment even when a macro before the declaration was blanked.
func (v Visitor) Definition(x *kit.Extractor, n, name kit.Node, kind facts.Kind) kit.Definition {
	d := kit.Definition{Node: n, Name: name, Kind: kind, Exported: v.isExported(x, n)}
	for parent := n.Parent(); parent.Is("template_declaration", "linkage_specification"); parent = parent.Parent() {
		d.First, d.Header = parent, parent
	}
	const maxPrefix = 200
	start := d.First.Or(n).Start()
	prefix := x.Source[x.LineStarts[x.Line(start)-1]:start]
	if len(prefix) < maxPrefix && !kit.IsBlank(prefix) && !strings.ContainsAny(prefix, ";{}/") {
		d.Doc = x.CommentAbove(start - len(prefix))
	}
	return d
}

// isExported is false for what only its own file can link to.
func (v Visitor) isExported(x *kit.Extractor, n kit.Node) bool {
	return !x.IsLocal() && (!n.Has("static") || x.EnclosingKind().IsType() && v.Classes != nil)
}

func (v Visitor) declaration(x *kit.Extractor, n kit.Node) {
	t := n.Field("type")
	if n.Kind() == "function_definition" {
		if d := DeclaratorOf(x, n.Field("declarator")); d.Parameters.Exists() || conversionIn(d.Name).Exists() {
			v.function(x, n, d)
		} else if isZeroedField(n) {
			v.variable(x, n, d, func() kit.Expr { return typeOf(x, t) })
		} else {
			v.macroBlock(x, n)
		}
		return
	}
	value, typed := kit.Unknown, false
	declaredType := func() kit.Expr {
		if !typed {
			value, typed = typeOf(x, t), true
		}
		return value
	}
	for child := range n.Children() {
		if child.FieldName() != "declarator" {
			if child != t {
				x.Visit(child)
			}
			continue
		}
		switch d := DeclaratorOf(x, child); {
		case n.Kind() == "type_definition":
			v.typedef(x, n, d, declaredType)
		case d.Parameters.Exists() && !x.IsLocal():
			v.function(x, n, d)
			typed = true
		default:
			v.variable(x, n, d, declaredType)
		}
	}
	declaredType()
}

// conversionIn gives the last part of a name, if that is a conversion such as "operator bool() const".
func conversionIn(name kit.Node) kit.Node {
	for name.Kind() == "qualified_identifier" {
		name = name.Field("name")
	}
	if name.Kind() != "operator_cast" {
		return kit.Node{}
	}
	return name
}

// isZeroedField holds for "int count = 0;" in a class, which the grammar takes for a pure virtual function.
func isZeroedField(n kit.Node) bool { return n.Child("pure_virtual_clause").Exists() }

func (v Visitor) typedef(x *kit.Extractor, n kit.Node, d Declarator, declaredType func() kit.Expr) {
	t, alias := n.Field("type"), int32(-1)
	if typeName(t).Text() != d.Name.Text() || !t.Field("body").Exists() {
		def := v.Definition(x, n, d.Name, facts.TypeAlias)
		// "typedef struct a a;" only announces a type that is defined elsewhere.
		def.Declaration = t.Field("name").Text() == d.Name.Text()
		alias = x.Define(def)
		if alias >= 0 && t.Field("body").Exists() {
			beforeBody, afterBody := x.Signature(n.Start(), t.Field("body").Start()), x.Signature(t.End(), n.End())
			x.Symbol(alias).Signature = beforeBody + " " + afterBody
		}
	}
	x.SetValue(alias, d.TypeOf(x, typeHeldBy(x, alias, t, declaredType)))
	x.Visit(d.Parameters.Or(d.Signature).Field("parameters"))
}

func (v Visitor) variable(x *kit.Extractor, n kit.Node, d Declarator, declaredType func() kit.Expr) {
	symbol := int32(-1)
	if !x.IsLocal() && n.Field("type").Exists() {
		def := v.Definition(x, n, d.Name, facts.Var)
		if n.Has("const") || n.Has("constexpr") {
			def.Kind = facts.Const
		}
		if (n.Kind() == "field_declaration" || isZeroedField(n)) && !n.Has("static") {
			def.Kind = facts.Field
		}
		def.Declaration, def.Body = n.Has("extern"), n.Field("type").Field("body")
		if d.Value.Kind() == "initializer_list" {
			def.Body = d.Value
		}
		if v.Classes != nil {
			v.Classes.NameVariable(x, &def)
		}
		symbol = x.Define(def)
	}
	value := typeHeldBy(x, symbol, n.Field("type"), declaredType)
	x.EnterValue(symbol)
	if symbol >= 0 && x.Symbol(symbol).Owner != 0 {
		x.Frame().Namespace = symbol // A static member's value sees the names in its class.
	}
	if v.Classes != nil {
		v.Classes.Construct(x, n, d, value)
	} else {
		x.Visit(d.Parameters.Or(d.Signature).Field("parameters"))
	}
	if d.Parameters.Exists() && v.Classes != nil {
		// What looks like parameters are a constructor's arguments.
		d.steps = strings.TrimSuffix(d.steps, string(toFunction))
	}
	value = d.TypeOf(x, value)
	if v.Classes != nil && n.Has("mutable") {
		value = x.Marked(value, Reference, 0)
	} else if n.Has("constexpr") {
		value = x.Marked(value, Const, 0)
	}
	if d.Value.Kind() != "argument_list" {
		initial := x.VisitAs(d.Value, value)
		x.StoreIn(x.SymbolExpr(symbol), initial)
		if value == kit.Unknown {
			value = d.Deduced(x, initial)
		} else if symbol < 0 && (d.Signature.Exists() || n.Field("type").Kind() == "type_identifier") {
			value = x.Holding(value, initial) // It may point to a function, whose calls it then makes.
		}
	}
	x.Leave()
	x.SetValue(symbol, value)
	if symbol < 0 {
		Bind(x, d.Name, value)
	}
}

func (v Visitor) function(x *kit.Extractor, n kit.Node, d Declarator) {
	if roleOf(d.Name.Text()) == otherKeyword {
		// Error recovery took "else if (a) { }" for a function.
		x.Children(n)
		return
	}
	def := v.Definition(x, n, d.Name, facts.Function)
	def.Body = n.Child("field_initializer_list").Or(n.Field("body"))
	def.Declaration = n.Kind() != "function_definition" || n.Child("pure_virtual_clause").Exists()
	if v.Classes != nil {
		v.Classes.NameFunction(x, &def)
	}
	needsType := def.Kind == facts.Function || def.Kind == facts.Method && LooksLikeMacro(d.Name.Text())
	if needsType && !n.Field("type").Exists() {
		v.macroBlock(x, n)
		return
	}
	isConst := d.Parameters.Has("const") || strings.Contains(conversionIn(d.Name).Text(), ") const")
	if isConst {
		def.OwnerType = x.Marked(def.OwnerType, Const, 0)
	}
	symbol := x.Enter(def)
	if isConst && symbol >= 0 {
		x.Frame().Namespace = symbol // What its names mean depends on the object's being const.
	}
	if v.Classes != nil {
		v.Classes.Entered(x, def)
	}
	result := d.resultOf(x, typeOf(x, n.Field("type")))
	Parameters(x, d.Parameters.Field("parameters"))
	x.Result(kit.Known(result, x.Typed(d.Parameters.Child("trailing_return_type").First())))
	for child := range n.Children() {
		if field := child.FieldName(); field != "type" && field != "declarator" {
			x.Visit(child)
		}
	}
	x.Leave()
}
