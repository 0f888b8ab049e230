package c

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// This file reads the functions whose header is a macro, as in "TEST(Suite, Name) { }", and the macros that make such
// headers. The body's parameters are bindings of the macro, and the fields of its fixture are symbols in it.

// blockBase names the binding of a class from which a macro derives the one that gets the body.
const blockBase = "(base)"

// macroBlock visits a macro with a body: a loop inside a function, and outside one a function that has no name but
// its header. The only supertype of that function is the call of the macro.
func (v Visitor) macroBlock(x *kit.Extractor, n kit.Node) {
	body := n.Field("body")
	header := scan.Tokenize([]byte(x.Signature(n.Start(), max(n.Start(), body.Start()))), false)
	macro := header.WordAt(0)
	open := header.Find(0, "(")
	if x.IsLocal() || open == 0 || roleOf(macro) != plainWord || n.Kind() != "function_definition" {
		x.Children(n)
		return
	}
	for _, token := range scan.Tokens(x.Source[n.Start():max(n.Start(), body.Start())], false) {
		if token.Class == scan.Literal {
			x.MarkRead(n.Start()+int(token.Start), n.Start()+int(token.End))
		}
	}
	var words []string
	var arguments []kit.Expr
	eachArgument(&header, open, func(first, end int) {
		word := ""
		if end == first+1 {
			word = header.WordAt(first)
		}
		words, arguments = append(words, word), append(arguments, x.Instance(x.Global(word)))
	})
	def := v.Definition(x, n, kit.Node{}, facts.Function)
	def.Text, def.Body, def.Exported = blockName(&header), body, false
	if v.Classes != nil {
		def.OwnerType = v.Classes.MacroOwner(x, macro, words)
	}
	call := x.CallWith(x.Global(macro), arguments...)
	symbol := x.Enter(def)
	x.CallAny(x.ReferAt(x.Global(macro), n.Start(), symbol))
	if def.OwnerType == kit.Unknown && symbol >= 0 {
		x.Extends(call)
		x.Frame().Namespace = symbol
	}
	// The parameters may follow the macro's own arguments.
	if outer := n.Field("declarator"); outer.Field("declarator").Kind() == "function_declarator" {
		Parameters(x, outer.Field("parameters"))
	}
	x.Visit(body)
	x.Leave()
}

// blockName is a header without its spaces. It ends with the first string, or before it if that is too long.
func blockName(header *scan.Text) string {
	const longestTitle = 80
	var name strings.Builder
	for i, token := range header.Tokens {
		text := token.In(header.Source)
		if text[0] == '"' && len(text) > longestTitle && header.ClassAt(i-1) == ',' {
			return strings.TrimSuffix(name.String(), ",") + ")"
		}
		name.WriteString(text)
		if text[0] == '"' {
			return name.String() + ")"
		}
	}
	return name.String()
}

// readBlockHeader records what a macro that ends in a function's header, or in another macro, gives to the body.
func readBlockHeader(x *kit.Extractor, n kit.Node, macro int32, parameters []string, body []scan.Token) {
	m, start := newMacroBody(x, parameters), 0
	for i := 0; i < len(body); i = max(i+1, scan.GroupEnd(body, i)) {
		if body[i].Class == ';' {
			start = i + 1
		}
	}
	last := body[start:]
	m.readClasses(n, macro, body)
	open := slices.IndexFunc(last, func(t scan.Token) bool { return t.Class == '(' })
	if open < 1 || scan.GroupEnd(last, open) != len(last) || last[len(last)-1].Class != ')' {
		return
	}
	isStatement := roleOf(last[0].In(x.Source)) == otherKeyword
	switch {
	case open == 1 && start > 0 && LooksLikeMacro(last[0].In(x.Source)):
		x.SetValue(macro, macroValue(x, parameters, last))
	case open > 1 && !isStatement && !slices.ContainsFunc(last[:open], isOutsideDeclarations):
		m.eachDeclaration(last[open+1:len(last)-1], ',', func(tokens []scan.Token) {
			m.declare(macro, tokens[len(tokens)-1].In(x.Source), m.typeOf(tokens[:len(tokens)-1]))
		})
	}
}

// readClasses records the bases and the fields of the classes that a macro defines.
func (m macroBody) readClasses(n kit.Node, macro int32, tokens []scan.Token) {
	isClass := false
	for i := 0; i < len(tokens); i = max(i+1, scan.GroupEnd(tokens, i)) {
		switch class := tokens[i].Class; {
		case roleOf(tokens[i].In(m.x.Source)) == tagWord:
			isClass = true
		case class == ';':
			isClass = false
		case class == '{' && isClass:
			colon := i - 1
			for colon > 0 && (tokens[colon].Class == scan.Word || isScope(tokens, colon)) {
				colon--
			}
			if tokens[colon].Class == ':' {
				m.declare(macro, blockBase, m.typeOf(tokens[colon+1:i]))
			}
			m.eachDeclaration(tokens[i+1:max(i+1, scan.GroupEnd(tokens, i)-1)], ';', func(field []scan.Token) {
				defineFieldsIn(m.x, n, macro, declaredField{field, len(field) - 1})
			})
		}
	}
}

// isScope reports whether token i is a half of "::".
func isScope(tokens []scan.Token, i int) bool {
	return tokens[i].Class == ':' && (scan.ClassAt(tokens, i-1) == ':' || scan.ClassAt(tokens, i+1) == ':')
}

// eachDeclaration visits those of the form "type name" whose name the macro's arguments have no part in.
func (m macroBody) eachDeclaration(tokens []scan.Token, separator byte, visit func([]scan.Token)) {
	for first, i := 0, 0; i <= len(tokens); i++ {
		if class := scan.ClassAt(tokens, i); class == '(' || class == '{' {
			i = scan.GroupEnd(tokens, i) - 1
			first = i + 1
		} else if class == separator || i == len(tokens) {
			hasName := i-first > 1 && isName(m.x, tokens[i-1]) && strings.IndexByte("#=:", tokens[i-2].Class) < 0
			if hasName && !slices.Contains(m.parameters, tokens[i-1].In(m.x.Source)) {
				visit(tokens[first:i])
			}
			first = i + 1
		}
	}
}

func (m macroBody) declare(macro int32, name string, value kit.Expr) {
	m.x.Declare(name, kit.Variable{Value: value, Member: true, Parent: macro})
}
