package c

import (
	"slices"
	"strconv"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// This file reads the macros that stand for a cast or a chain of members, such as "#define first(l) ((l)->head)".
// The value of one is a function, in whose result a type named macroArgument and a number stands for each argument.

const (
	macroArgument  = "$"
	maxMacroTokens = 64
)

type macroBody struct {
	x          *kit.Extractor
	parameters []string
}

// macroValue takes the tokens of the parameter list, brackets and commas included.
func macroValue(x *kit.Extractor, list []string, body []scan.Token) kit.Expr {
	if len(body) > maxMacroTokens {
		return kit.Unknown
	}
	isPunctuation := func(word string) bool { return !scan.IsWordByte(word[0]) }
	result := macroBody{x, slices.DeleteFunc(slices.Clone(list), isPunctuation)}.value(body)
	if result == kit.Unknown {
		return result
	}
	return x.Function(result, facts.PackArity(0, true), x.Builtin(macroArgument))
}

func (m macroBody) value(tokens []scan.Token) kit.Expr {
	x := m.x
	switch scan.ClassAt(tokens, 0) {
	case '&':
		return x.Wrap(facts.OpList, m.value(tokens[1:]))
	case '*':
		return x.Index(m.value(tokens[1:]))
	case scan.Word:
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
			return m.pointerType(inner)
		}
		return m.suffixes(m.value(inner), rest)
	}
	return kit.Unknown
}

// isOperand reports whether tokens are one name or one group, so that a cast applies to all of them.
func isOperand(tokens []scan.Token) bool {
	return len(tokens) == 1 || scan.ClassAt(tokens, 0) == '(' && scan.GroupEnd(tokens, 0) == len(tokens)
}

func (m macroBody) pointerType(tokens []scan.Token) kit.Expr {
	t := kit.Unknown
	for _, token := range tokens {
		switch word := token.In(m.x.Source); {
		case token.Class == '*':
			t = m.x.Wrap(facts.OpList, t)
		case token.Class != scan.Word || slices.Contains(m.parameters, word):
			return kit.Unknown
		case roleOf(word) == plainWord:
			t = m.x.Instance(m.x.Global(word))
		}
	}
	return t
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
