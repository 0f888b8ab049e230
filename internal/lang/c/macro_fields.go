package c

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// This file reads the macros that stand for a run of fields, such as "#define LINKS node *next; node *prev;".
// The fields are symbols inside the macro, and a struct that uses it has a binding that leads there.

// fieldMacro names the binding of each macro whose fields a struct, or another such macro, takes in.
const fieldMacro = "(fields)"

// declaredField is a field in a macro's body: tokens[first:end], with its name among them.
type declaredField struct {
	tokens []scan.Token
	name   int
}

// splitFields reads a body as fields and further macros. It reports whether the body is nothing else.
func splitFields(x *kit.Extractor, body []scan.Token) (fields []declaredField, macros []string, ok bool) {
	for len(body) > 0 {
		if word := body[0].In(x.Source); LooksLikeMacro(word) && endsLine(x, body[0]) {
			macros, body = append(macros, word), body[1:]
			continue
		}
		end := 0
		for end < len(body) && body[end].Class != ';' {
			end = max(end+1, scan.GroupEnd(body, end))
		}
		name := fieldNameIn(x, body[:end])
		if name < 0 || end == len(body) && len(fields) == 0 {
			return nil, nil, false
		}
		fields, body = append(fields, declaredField{body[:end], name}), body[min(end+1, len(body)):]
	}
	return fields, macros, len(fields) > 0
}

// endsLine reports whether nothing but a comment or a backslash follows a token on its line.
func endsLine(x *kit.Extractor, t scan.Token) bool {
	for _, char := range x.Source[t.End:] {
		if char != ' ' && char != '\t' {
			return char == '\n' || char == '\\' || char == '/'
		}
	}
	return true
}

// fieldNameIn indexes the name in a declaration of one field, or is -1 if the tokens are anything else.
func fieldNameIn(x *kit.Extractor, tokens []scan.Token) int {
	name := -1
	for i := 0; i < len(tokens); i = max(i+1, scan.GroupEnd(tokens, i)) {
		switch t := tokens[i]; {
		case t.Class == scan.Word && roleOf(t.In(x.Source)) == otherKeyword:
			return -1
		case t.In(x.Source) == "static" || t.In(x.Source) == "extern" || t.In(x.Source) == "typedef":
			return -1
		case t.Class == scan.Word:
			name = i
		case t.Class == '(' && scan.ClassAt(tokens, i+1) == '*' && scan.ClassAt(tokens, i+3) == ')' && i > 0:
			return i + 2 // A pointer to a function.
		case t.Class == ':' && scan.ClassAt(tokens, i+1) == scan.Literal:
			i++
		case t.Class != '*' && t.Class != '[' && t.Class != '{':
			return -1
		}
	}
	if name < 1 || !isName(x, tokens[name]) {
		return -1
	}
	return name
}

// defineFields makes symbols of the fields in a macro's body, if that is what it has, and gives the other tokens.
func defineFields(x *kit.Extractor, n kit.Node, macro int32, body []scan.Token) (rest []scan.Token) {
	fields, macros, ok := splitFields(x, body)
	if !ok {
		return body
	}
	rest = slices.Clone(body)
	defineFieldsIn(x, n, macro, fields...)
	for _, field := range fields {
		rest = slices.DeleteFunc(rest, func(t scan.Token) bool { return t.Start == field.tokens[field.name].Start })
	}
	for _, name := range macros {
		takeInFields(x, macro, x.Global(name))
	}
	return rest
}

func defineFieldsIn(x *kit.Extractor, n kit.Node, macro int32, fields ...declaredField) {
	x.Push(-1, false)
	x.Attribute(macro, func() {
		for _, field := range fields {
			defineField(x, n, field)
		}
	})
	x.Leave()
}

// defineField places the symbol by its tokens, since the grammar has no nodes for a macro's body.
func defineField(x *kit.Extractor, macro kit.Node, field declaredField) {
	name, start := field.tokens[field.name], int(field.tokens[0].Start)
	end := int(field.tokens[len(field.tokens)-1].End)
	d := kit.Definition{Node: macro, Text: name.In(x.Source), Kind: facts.Field, Exported: true}
	s := x.Symbol(x.DefineValue(d, fieldType(x, field)))
	at := x.Position(int(name.Start))
	s.Start, s.End = x.Position(start), x.Position(end)
	s.NameLine, s.NameColumn, s.NameEnd = at.Line, at.Column, at.Column+name.End-name.Start
	s.Signature = strings.ReplaceAll(x.Signature(start, end), " \\ ", " ")
	s.Doc, s.DocStart, s.DocEnd = "", facts.Position{}, facts.Position{}
}

func fieldType(x *kit.Extractor, field declaredField) kit.Expr {
	if slices.ContainsFunc(field.tokens, func(t scan.Token) bool { return t.Class == '{' || t.Class == '(' }) {
		return kit.Unknown
	}
	t := macroBody{x: x}.typeOf(field.tokens[:field.name])
	if scan.ClassAt(field.tokens, field.name+1) == '[' {
		return x.Wrap(facts.OpList, t)
	}
	return t
}

func takeInFields(x *kit.Extractor, holder int32, macro kit.Expr) {
	x.Declare(fieldMacro, kit.Variable{Value: macro, Member: true, Parent: holder})
}

// fieldMacrosIn records the macros on lines of their own in a struct's body, which were hidden from the grammar.
func fieldMacrosIn(x *kit.Extractor, holder int32, body kit.Node) {
	from := body.Start()
	for part := range body.Tokens() {
		for from < part.Start() {
			end := scan.WordEnd(x.Source, from)
			word := scan.Token{Start: int32(from), End: int32(end)}
			startsLine := kit.IsBlank(x.Source[x.LineStarts[x.Line(from)-1]:from])
			if end > from && startsLine && LooksLikeMacro(word.In(x.Source)) && endsLine(x, word) {
				takeInFields(x, holder, x.ReferAt(x.Global(word.In(x.Source)), from, holder))
			}
			from = max(end, from+1)
			for from < part.Start() && !scan.IsWordByte(x.Source[from]) {
				from++
			}
		}
		if t := part.Field("type"); t.Kind() == "type_identifier" && part.Field("declarator").Text() == "" {
			takeInFields(x, holder, x.Global(t.Text())) // As in "HEADER;".
		}
		from = part.End()
	}
}
