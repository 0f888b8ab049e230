package c

import (
	"slices"
	"strconv"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// This file reads the macros that stand for a cast or a chain of members, such as "#define first(l) ((l)->head)".
// The value of one is a function, in whose result a type named macroArgument and a number stands for each argument.

const (
	macroArgument  = "$"
	maxMacroTokens = 96
)

type macroBody struct {
	x          *kit.Extractor
	parameters []string
}

// newMacroBody takes the tokens of the parameter list, brackets and commas included.
func newMacroBody(x *kit.Extractor, list []string) macroBody {
	isPunctuation := func(word string) bool { return !scan.IsWordByte(word[0]) }
	return macroBody{x, slices.DeleteFunc(slices.Clone(list), isPunctuation)}
}

func macroValue(x *kit.Extractor, list []string, body []scan.Token) kit.Expr {
	// What follows a macro that declares or assigns a variable goes on with that variable's value.
	for i := 1; i < len(body); i = max(i+1, scan.GroupEnd(body, i)) {
		isAfterName := body[i-1].Class == scan.Word || body[i-1].Class == ')'
		if body[i].Class == '=' && isAfterName && scan.ClassAt(body, i+1) != '=' && body[0].Class != '(' {
			body = body[i+1:]
			break
		}
	}
	if len(body) > maxMacroTokens {
		return kit.Unknown
	}
	result := newMacroBody(x, list).value(body)
	if result == kit.Unknown {
		return result
	}
	return x.Function(result, facts.PackArity(0, true), x.Builtin(macroArgument))
}

// constantValue gives the value of a macro without parameters, if that is a literal, a name or a member.
func constantValue(x *kit.Extractor, body []scan.Token) kit.Expr {
	isPath := !slices.ContainsFunc(body, func(t scan.Token) bool {
		return t.Class != scan.Word && strings.IndexByte(":.->", t.Class) < 0
	})
	switch {
	case body[0].Class == scan.Literal:
		return literalIn(x, body)
	case isPath && len(body) <= maxMacroTokens:
		return macroBody{x: x}.value(body)
	}
	return kit.Unknown
}

func isOutsideDeclarations(t scan.Token) bool {
	return t.Class != scan.Word && strings.IndexByte("#*:", t.Class) < 0
}

func (m macroBody) value(tokens []scan.Token) kit.Expr {
	x := m.x
	switch scan.ClassAt(tokens, 0) {
	case '&':
		return x.Wrap(facts.OpList, m.value(tokens[1:]))
	case '*':
		return x.Index(m.value(tokens[1:]))
	case ':':
		return m.value(tokens[1:]) // A name may start with "::".
	case scan.Word:
		if open := slices.IndexFunc(tokens, func(t scan.Token) bool { return t.Class == '(' }); open > 1 {
			if tokens[0].In(x.Source) == "new" && scan.GroupEnd(tokens, open) == len(tokens) {
				return x.Wrap(facts.OpList, m.typeOf(tokens[1:open]))
			}
		}
		if i := slices.Index(m.parameters, tokens[0].In(x.Source)); i >= 0 {
			return m.suffixes(x.Builtin(macroArgument+strconv.Itoa(i)), tokens[1:])
		}
		if isName(x, tokens[0]) {
			return m.suffixes(x.Global(tokens[0].In(x.Source)), tokens[1:])
		}
	case '(':
		end := scan.GroupEnd(tokens, 0)
		if end < 2 {
			break
		}
		inner, rest := tokens[1:end-1], tokens[end:]
		if scan.ClassAt(inner, len(inner)-1) == '*' && isOperand(rest) {
			return m.typeOf(inner)
		}
		return m.suffixes(m.value(inner), rest)
	}
	return kit.Unknown
}

// isOperand reports whether tokens are one name or one group, so that a cast applies to all of them.
func isOperand(tokens []scan.Token) bool {
	return len(tokens) == 1 || scan.ClassAt(tokens, 0) == '(' && scan.GroupEnd(tokens, 0) == len(tokens)
}

// typeOf reads a type that is made of words, "::", "*" and "&".
func (m macroBody) typeOf(tokens []scan.Token) kit.Expr {
	x, name, t := m.x, kit.Unknown, kit.Unknown
	for i, token := range tokens {
		switch word := token.In(x.Source); {
		case token.Class == '*':
			t = x.Wrap(facts.OpList, t)
		case token.Class == '&' || token.Class == ':':
		case token.Class != scan.Word:
			return kit.Unknown
		case slices.Contains(m.parameters, word):
			t = m.value(tokens[i : i+1])
		case roleOf(word) != plainWord:
		case i > 1 && isScope(tokens, i-1) && name != kit.Unknown:
			name = x.Dot(name, word)
			t = x.Instance(name)
		default:
			name = x.Global(word)
			t = x.Instance(name)
		}
	}
	if slices.ContainsFunc(tokens, func(t scan.Token) bool { return t.In(x.Source) == "const" }) {
		return withConstBase(x, t)
	}
	return t
}

// withConstBase makes const what is left of a type without its pointers.
func withConstBase(x *kit.Extractor, t kit.Expr) kit.Expr {
	if x.Op(t) == facts.OpList {
		return x.ListOf(withConstBase(x, x.Operand(t)))
	}
	return x.Marked(t, Const, 0)
}

// suffixes applies members, subscripts and calls. Anything else makes the value unknown.
func (m macroBody) suffixes(value kit.Expr, tokens []scan.Token) kit.Expr {
	for len(tokens) > 0 && value != kit.Unknown {
		var length int
		switch class := tokens[0].Class; {
		case class == '-' && scan.ClassAt(tokens, 1) == '>' && scan.ClassAt(tokens, 2) == scan.Word:
			value, length = m.member(m.x.Unwrap(value), tokens[2]), 3
		case class == '.' && scan.ClassAt(tokens, 1) == scan.Word:
			value, length = m.member(value, tokens[1]), 2
		case isScope(tokens, 0) && scan.ClassAt(tokens, 2) == scan.Word:
			value, length = m.member(value, tokens[2]), 3
		case class == '[':
			value, length = m.x.Index(value), scan.GroupEnd(tokens, 0)
		case class == '(' && scan.GroupEnd(tokens, 0) > 1:
			length = scan.GroupEnd(tokens, 0)
			value = m.x.CallWith(value, m.arguments(tokens[1:length-1])...)
		default:
			return kit.Unknown
		}
		tokens = tokens[max(length, 1):]
	}
	return value
}

func (m macroBody) member(receiver kit.Expr, name scan.Token) kit.Expr {
	if slices.Contains(m.parameters, name.In(m.x.Source)) {
		return kit.Unknown
	}
	return m.x.Dot(receiver, name.In(m.x.Source))
}

func (m macroBody) arguments(tokens []scan.Token) (values []kit.Expr) {
	for len(tokens) > 0 {
		end := 0
		for end < len(tokens) && tokens[end].Class != ',' {
			end = max(end+1, scan.GroupEnd(tokens, end))
		}
		values, tokens = append(values, m.value(tokens[:end])), tokens[min(end+1, len(tokens)):]
	}
	return values
}
