package cpp

import (
	"bytes"
	"slices"

	"codetree/internal/code/scan"
	"codetree/internal/lang/c"
)

// signs are cheap to look for, and a text without any of them has nothing that blankNewSyntax would hide.
var signs = []string{"export", "import ", "module", "consteval", "(this ", "delete(", "...[", " pre(", " post("}

func blank(text []byte) {
	if slices.ContainsFunc(signs, func(sign string) bool { return bytes.Contains(text, []byte(sign)) }) {
		t := scan.Tokenize(text, false)
		for i := range t.Tokens {
			blankNewSyntax(&t, i)
		}
	}
	c.BlankWith(text, func(t *scan.Text) {
		for i := range t.Tokens {
			blankOldSyntax(t, i)
		}
	})
}

// blankNewSyntax hides what C++20, C++23 and C++26 added at token i, if the grammar lacks it.
func blankNewSyntax(t *scan.Text, i int) {
	next := t.ClassAt(i + 1)
	switch t.WordAt(i) {
	case "export":
		switch next {
		case '{':
			t.Blank(t.GroupEnd(i+1)-1, t.GroupEnd(i+1))
			t.Blank(i, i+2)
		case scan.Word:
			t.Blank(i, i+1)
		}
	case "module", "import":
		blankModuleLine(t, i)
	case "consteval":
		blankConsteval(t, i)
	case "this":
		if t.ClassAt(i-1) == '(' && next == scan.Word {
			t.Blank(i, i+1)
		}
	case "delete":
		if t.ClassAt(i-1) == '=' && next == '(' {
			t.Blank(i+1, t.GroupEnd(i+1))
		}
	case "pre", "post":
		if end := t.GroupEnd(min(i+1, len(t.Tokens)-1)); next == '(' && followsParameters(t, i) {
			t.Blank(i, end)
		}
	case "":
		if t.ClassAt(i) == '[' && t.ClassAt(i-1) == '.' && t.ClassAt(i-3) == '.' && t.ClassAt(i-4) == scan.Word {
			t.Blank(i-3, t.GroupEnd(i))
		}
	}
}

// blankModuleLine removes a line such as "import std;" or "module shapes:detail;".
func blankModuleLine(t *scan.Text, i int) {
	first := i
	if t.WordAt(i-1) == "export" {
		first--
	}
	end := t.Find(i, ";(){}=")
	isName := t.IsAnyOf(i+1, ";:<") && t.ClassAt(i+2) != ':' || t.WordAt(i+1) != "" || t.ClassAt(i+1) == scan.Literal
	startsLeft := t.Tokens[first].Start == 0 || t.Source[t.Tokens[first].Start-1] == '\n'
	if startsLeft && isName && t.ClassAt(end) == ';' {
		t.Blank(first, end+1)
	}
}

// blankConsteval makes "if consteval" an ordinary condition.
func blankConsteval(t *scan.Text, i int) {
	if t.ClassAt(i-1) == '!' && t.WordAt(i-2) == "if" {
		t.Blank(i-1, i)
	} else if t.WordAt(i-1) != "if" {
		return
	}
	t.Replace(i, "(1)")
}

// followsParameters reports whether token i comes after a function's parameters, rather than after a condition.
func followsParameters(t *scan.Text, i int) bool {
	if t.WordAt(i-1) == "const" || t.WordAt(i-1) == "noexcept" {
		return true
	}
	if t.ClassAt(i-1) != ')' {
		return false
	}
	for open := i - 2; open > 0 && open > i-scan.MaxLookahead; open-- {
		if t.ClassAt(open) == '(' && t.GroupEnd(open) == i {
			word := t.WordAt(open - 1)
			return word != "" && !slices.Contains([]string{"if", "while", "for", "constexpr", "return"}, word)
		}
	}
	return false
}
