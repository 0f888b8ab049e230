package c

import (
	"slices"
	"strings"

	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// Names of types that no code can spell.
const (
	// Zero is the type of the literal 0, which is an int and a null pointer too.
	Zero = "0"
	// SomeInteger is an integer whose type depends on the platform.
	SomeInteger = "(integer)"
)

// literal gives the type of a number, a character or a string.
func literal(x *kit.Extractor, n kit.Node) kit.Expr {
	return literalOf(x, n.Kind(), n.Text())
}

// literalIn gives the type of a macro's body, if that is one number or string.
func literalIn(x *kit.Extractor, body []scan.Token) kit.Expr {
	text := x.Source[body[0].Start:body[len(body)-1].End]
	switch {
	case scan.IsDigit(text[0]) && (len(body) == 1 || len(body) == 3 && body[1].Class == '.'):
		return literalOf(x, "number_literal", text)
	case text[0] == '"' && len(body) == 1:
		return literalOf(x, "string_literal", text)
	}
	return kit.Unknown
}

func literalOf(x *kit.Extractor, kind, text string) kit.Expr {
	switch kind {
	case "number_literal":
		return x.Builtin(numberType(strings.ToLower(strings.TrimLeft(text, "+-"))))
	case "char_literal":
		if strings.HasPrefix(text, "'") {
			return x.Builtin("char")
		}
		return x.Builtin(SomeInteger)
	}
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, `R"`) {
		return x.ListOf(x.Marked(x.Builtin("char"), Const, 0))
	}
	if strings.HasPrefix(text, `L"`) {
		return x.ListOf(x.Marked(x.Builtin("wchar_t"), Const, 0))
	}
	return x.ListOf(kit.Unknown)
}

func numberType(text string) string {
	isHex := strings.HasPrefix(text, "0x")
	if strings.ContainsAny(text, ".p") || !isHex && strings.Contains(text, "e") {
		switch text[len(text)-1] {
		case 'f':
			return "float"
		case 'l':
			return "long double"
		}
		return "double"
	}
	const digitsThatFitAnInt = 9
	digits := strings.TrimRight(text, "ul")
	suffix := text[len(digits):]
	switch {
	case text == "0":
		return Zero
	case len(digits) > digitsThatFitAnInt || strings.HasSuffix(digits, "z"):
		return SomeInteger
	}
	return arithmeticName(strings.ReplaceAll(strings.ReplaceAll(suffix, "u", " unsigned"), "l", " long"))
}

// arithmeticName gives one spelling to each type: "long unsigned int" is "unsigned long".
func arithmeticName(text string) string {
	words := strings.Fields(text)
	if len(words) == 1 && words[0] != "signed" {
		return words[0]
	}
	isImplied := func(word string) bool {
		return word == "int" || word == "signed" && !strings.Contains(text, "char") || roleOf(word) == qualifierWord
	}
	words = slices.DeleteFunc(words, isImplied)
	if sign := slices.IndexFunc(words, func(word string) bool { return strings.HasSuffix(word, "signed") }); sign > 0 {
		words[0], words[sign] = words[sign], words[0]
	}
	if len(words) == 0 {
		return "int"
	}
	return strings.Join(words, " ")
}
