package solidity

import (
	"slices"
	"strings"

	"codetree/internal/code/scan"
)

// blank rewrites what came with Solidity 0.8 as the nearest thing that the grammar knows.
func blank(text []byte) {
	t := scan.Tokenize(text, false)
	// contractEnd indexes the token after the latest top-level braces.
	contractEnd := 0
	for i := 0; i < len(t.Tokens); i++ {
		before, class, next := t.ClassAt(i-1), t.Tokens[i].Class, t.ClassAt(i+1)
		switch word := t.WordAt(i); {
		case t.IsBlanked(i):
		case i >= contractEnd && class == '{':
			contractEnd = t.GroupEnd(i)
		case i >= contractEnd && (word == "error" || word == "event") && next == scan.Word && t.ClassAt(i+2) == '(',
			word == "type" && t.WordAt(i+2) == "is":
			i = asEnum(&t, i)
		case word == "using" && (i >= contractEnd || next == '{'):
			end := t.Find(i, ";")
			t.Blank(i, end+1)
			i = end
		case word == "layout" && t.WordAt(i+1) == "at":
			end := i
			for end < t.Find(i, "{") && t.WordAt(end) != "is" {
				end++
			}
			t.Blank(i, end)
		case word == "error" && next == scan.Word && t.ClassAt(i+2) == '(':
			t.Replace(i, "event")
		case word == "revert" && next == scan.Word:
			t.Replace(i, "emit")
		case word == "unchecked" && next == '{', word == "transient" && next == scan.Word,
			word == "unicode" && next == scan.Literal:
			t.Blank(i, i+1)
		case word == "mapping" && next == '(':
			i = blankMappingNames(&t, i+1)
		case word == "function" && next == '(' && (before == '(' || before == ','):
			i = blankFunctionType(&t, i)
		case word == "fallback" && next == '(' && t.ClassAt(i+2) != ')' && t.StartsLine(i):
			t.Blank(i+2, t.GroupEnd(i+1)-1)
			t.Blank(t.GroupEnd(i+1), t.Find(i, "{;"))
		case class == scan.Literal && isUnusualNumber(t.Tokens[i].In(t.Source)):
			t.Replace(i, "1")
		case class == ':' && (next == ']' || before == '['), class == ',' && (next == ',' || next == ')'):
			t.Blank(i, i+1)
		case class == '[' && next == ']' && (t.ClassAt(i-2) == '.' || t.IsAnyOf(i+2, ",)")):
			// The grammar has no array of a dotted type, and no array type as a value.
			t.Blank(i, i+2)
		case class == '(' && next == ',':
			for ; t.ClassAt(i+1) == ','; i++ {
				t.Blank(i+1, i+2)
			}
		case word == "assembly":
			if brace := t.Find(i, "{;"); t.ClassAt(brace) == '{' {
				end := t.GroupEnd(brace) - 1
				t.Blank(i, brace)
				t.Blank(brace+1, end)
				i = end
			}
		}
	}
}

// asEnum turns the statement at i, a keyword and a name and more, into "enum Name {_}".
func asEnum(t *scan.Text, i int) int {
	end := t.Find(i+2, ";{}")
	if t.ClassAt(end) != ';' || end < i+4 {
		return i
	}
	t.Blank(i+2, end)
	t.Replace(i, "enum")
	t.Replace(i+2, "{")
	t.Replace(i+3, "_")
	t.Replace(end, "}")
	return end
}

// blankFunctionType leaves a plain type in place of the function type of a parameter.
func blankFunctionType(t *scan.Text, i int) int {
	end := t.GroupEnd(i + 1)
	for slices.Contains([]string{"internal", "external", "pure", "view", "payable", "returns"}, t.WordAt(end)) {
		end++
		if t.ClassAt(end) == '(' {
			end = t.GroupEnd(end)
		}
	}
	t.Blank(i, end)
	t.Replace(i, "Function")
	return end - 1
}

// isUnusualNumber reports whether a literal is a number in hexadecimal or with underscores.
func isUnusualNumber(literal string) bool {
	return scan.IsDigit(literal[0]) && strings.ContainsAny(literal, "x_")
}

func blankMappingNames(t *scan.Text, i int) int {
	for end := t.GroupEnd(i); i < end; i++ {
		followsType := t.ClassAt(i-1) == scan.Word || t.IsAnyOf(i-1, "])")
		if t.Tokens[i].Class == scan.Word && followsType && t.IsAnyOf(i+1, "=)") {
			t.Blank(i, i+1)
		}
	}
	return i - 1
}
