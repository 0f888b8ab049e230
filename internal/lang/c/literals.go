package c

import (
	"slices"
	"strings"

	"codetree/internal/code/kit"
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
	text := n.Text()
	switch n.Kind() {
	case "number_literal":
		return x.Builtin(numberType(strings.ToLower(strings.TrimLeft(text, "+-"))))
	case "char_literal":
		if strings.HasPrefix(text, "'") {
			return x.Builtin("char")
		}
		return x.Builtin(SomeInteger)
	}
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, `R"`) {
		return x.ListOf(x.Builtin("char"))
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
