package c

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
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
	// MacroOwner is the type of which a macro with a body makes a method, given the macro's first argument.
	MacroOwner(x *kit.Extractor, macro, argument string) kit.Expr
}

// Visit handles a node and all below it.
func (v Visitor) Visit(x *kit.Extractor, n kit.Node) kit.Expr {
	switch n.Kind() {
	case "identifier":
		return x.Use(n)
	case "type_identifier":
		return x.As(facts.RoleType, x.Use(n))
	case "field_expression":
		// A field of a C struct is never a symbol.
		x.Visit(n.First())
	case "call_expression":
		return x.Call(x.Visit(n.First()), n.Field("arguments"))
	case "number_literal", "string_literal", "char_literal", "true", "false":
		return x.Builtin("literal")
	case "primitive_type", "sized_type_specifier":
		return x.Builtin(n.Text())
	case "null":
		return kit.Null
	case "parenthesized_expression", "pointer_expression", "assignment_expression":
		return x.Last(n)
	case "subscript_expression":
		return x.Index(x.First(n))
	case "cast_expression", "compound_literal_expression":
		t := x.Typed(n.Field("type"))
		x.Visit(n.Field("value"))
		return t
	case "type_descriptor":
		x.Visit(n.Field("declarator"))
		return x.Visit(n.Field("type"))
	case "compound_statement", "for_statement":
		x.Block(n)
	case "function_definition", "declaration", "field_declaration", "type_definition":
		v.declaration(x, n)
	case "parameter_declaration":
		x.Typed(n.Field("type"))
	case "struct_specifier", "union_specifier", "enum_specifier", "class_specifier":
		return v.namedType(x, n)
	case "enumerator":
		x.Define(kit.Definition{Node: n, Name: n.Field("name"), Kind: facts.Const, Exported: true})
		x.Visit(n.Field("value"))
	case "preproc_include":
		x.Imports(kit.Unquote(n.Field("path")), n)
	case "preproc_def":
		visitMacro(x, n)
	case "attribute_specifier", "attribute_declaration", "ms_declspec_modifier":
	default:
		x.Children(n)
		if !n.Parent().Exists() {
			conditionUses(x)
		}
	}
	return kit.Unknown
}

// Declarator is what C writes around a declared name.
type Declarator struct {
	Name kit.Node
	// Parameters is set if the name is a function's, and signature if it points to one.
	Parameters, Signature kit.Node
	Value                 kit.Node
	array                 bool
}

// DeclaratorOf takes a declarator apart, and visits the sizes of its arrays.
func DeclaratorOf(x *kit.Extractor, n kit.Node) Declarator {
	var d Declarator
	for {
		switch n.Kind() {
		case "init_declarator":
			d.Value = n.Field("value")
		case "function_declarator":
			d.Parameters = n
		case "array_declarator":
			d.array = true
			x.Visit(n.Field("size"))
		case "pointer_declarator", "reference_declarator", "block_pointer_declarator":
			d.Signature, d.Parameters = d.Parameters.Or(d.Signature), kit.Node{}
		case "attributed_declarator":
			n = n.First()
			continue
		case "parenthesized_declarator", "variadic_declarator":
		default:
			if !strings.HasPrefix(n.Kind(), "abstract_") {
				d.Name = n
			}
			return d
		}
		n = n.Field("declarator").Or(n.Last())
	}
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
		if d := DeclaratorOf(x, n.Field("declarator")); d.Parameters.Exists() || d.Name.Kind() == "operator_cast" {
			v.function(x, n, d)
		} else {
			v.macroBlock(x, n)
		}
		return
	}
	value, typed := kit.Unknown, false
	declaredType := func() kit.Expr {
		if !typed {
			value, typed = x.Typed(t), true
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
	x.SetValue(alias, declaredType())
	x.Visit(d.Parameters.Or(d.Signature).Field("parameters"))
}

func (v Visitor) variable(x *kit.Extractor, n kit.Node, d Declarator, declaredType func() kit.Expr) {
	symbol := int32(-1)
	if !x.IsLocal() && (n.Kind() != "field_declaration" || n.Has("static")) && n.Field("type").Exists() {
		def := v.Definition(x, n, d.Name, facts.Var)
		if n.Has("const") || n.Has("constexpr") {
			def.Kind = facts.Const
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
	value := declaredType()
	x.EnterValue(symbol)
	if v.Classes != nil {
		v.Classes.Construct(x, n, d, value)
	} else {
		x.Visit(d.Parameters.Or(d.Signature).Field("parameters"))
	}
	if d.Value.Kind() != "argument_list" {
		value = kit.Known(value, x.Visit(d.Value))
	}
	x.Leave()
	if d.array {
		value = x.ListOf(value)
	}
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
	needsType := def.Kind == facts.Function || def.Kind == facts.Method && looksLikeMacro(d.Name.Text())
	if needsType && !n.Field("type").Exists() {
		v.macroBlock(x, n)
		return
	}
	x.Enter(def)
	if v.Classes != nil {
		v.Classes.Entered(x, def)
	}
	x.Result(kit.Known(x.Typed(n.Field("type")), x.Typed(d.Parameters.Child("trailing_return_type").First())))
	Parameters(x, d.Parameters.Field("parameters"))
	for child := range n.Children() {
		if field := child.FieldName(); field != "type" && field != "declarator" {
			x.Visit(child)
		}
	}
	x.Leave()
}

// macroBlock visits a macro with a body: a loop inside a function, and outside one a function
// such as TEST(Suite, Name) { }, which has no name but that.
func (v Visitor) macroBlock(x *kit.Extractor, n kit.Node) {
	body := n.Field("body")
	header := strings.Join(strings.Fields(x.Signature(n.Start(), max(n.Start(), body.Start()))), "")
	macro, arguments, called := strings.Cut(header, "(")
	if x.IsLocal() || !called || roleOf(macro) != plainWord || n.Kind() != "function_definition" {
		x.Children(n)
		return
	}
	def := v.Definition(x, n, kit.Node{}, facts.Function)
	def.Text, def.Body, def.Exported = header, body, false
	if fixture, _, ok := strings.Cut(arguments, ","); ok && v.Classes != nil {
		def.OwnerType = v.Classes.MacroOwner(x, macro, fixture)
	}
	symbol := x.Enter(def)
	x.CallAny(x.ReferAt(x.Global(macro), n.Start(), symbol))
	x.Visit(body)
	x.Leave()
}

// Parameters declares the parameters of the function that was just entered.
func Parameters(x *kit.Extractor, list kit.Node) {
	for p := range list.Tokens() {
		switch {
		case p.Text() == "..." || p.Kind() == "variadic_parameter_declaration":
			x.Param(DeclaratorOf(x, p.Field("declarator")).Name, kit.Unknown, kit.Variadic)
		case p.Kind() == "identifier":
			x.Param(p, kit.Unknown, kit.Required)
		case p.Kind() == "optional_parameter_declaration":
			x.Visit(p.Field("default_value"))
			x.Param(DeclaratorOf(x, p.Field("declarator")).Name, x.Typed(p.Field("type")), kit.Optional)
		case p.Kind() == "parameter_declaration" && p.Text() != "void":
			value, d := x.Typed(p.Field("type")), DeclaratorOf(x, p.Field("declarator"))
			x.Visit(d.Signature.Field("parameters"))
			x.Param(d.Name, value, kit.Required)
		}
	}
}

// typeName is a type's tag, or else the name that a typedef gives it.
func typeName(n kit.Node) kit.Node {
	if name := n.Field("name"); name.Exists() || n.Parent().Kind() != "type_definition" {
		return name
	}
	for sibling := range n.Parent().Children() {
		if sibling != n && (sibling.Is("type_identifier", "primitive_type")) {
			return sibling
		}
	}
	return kit.Node{}
}

func (v Visitor) namedType(x *kit.Extractor, n kit.Node) kit.Expr {
	name, body := typeName(n), n.Field("body")
	if !body.Exists() {
		// A variable may have the name of its tag.
		if name.Kind() == "type_identifier" {
			return x.As(facts.RoleType, x.UseGlobal(name))
		}
		return x.Visit(name)
	}
	if !name.Exists() {
		return unnamedType(x, n)
	}
	def := v.Definition(x, n, name, facts.Struct)
	if n.Parent().Kind() == "type_definition" {
		def = v.Definition(x, n.Parent(), name, facts.Struct)
	}
	def.Body = body
	switch n.Kind() {
	case "enum_specifier":
		def.Kind = facts.Enum
	case "class_specifier":
		def.Kind = facts.Class
	}
	if v.Classes != nil {
		v.Classes.NameType(&def)
	}
	symbol := x.Enter(def)
	if v.Classes != nil {
		v.Classes.Entered(x, def)
	}
	for base := range n.Child("base_class_clause").Children() {
		x.Extends(x.Typed(base))
	}
	if symbol >= 0 && !n.Field("name").Exists() {
		x.Symbol(symbol).Signature += " " + name.Text()
	}
	x.Visit(body)
	return x.Leave()
}

func unnamedType(x *kit.Extractor, n kit.Node) kit.Expr {
	if n.Kind() == "enum_specifier" {
		return x.Children(n.Field("body"))
	}
	x.Block(n.Field("body"))
	return kit.Unknown
}

// Bind declares a variable, or each name of a structured binding.
func Bind(x *kit.Extractor, name kit.Node, value kit.Expr) {
	if name.Kind() != "structured_binding_declarator" {
		x.Bind(name, value)
	}
	for part := range name.Children() {
		x.Bind(part, kit.Unknown)
	}
}
