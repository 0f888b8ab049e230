package cpp

import (
	"codetree/internal/code/infer"
	"codetree/internal/code/scan"
	"codetree/internal/lang/c"
)

// blankOldSyntax hides what C++ has long had at token i, and the grammar lacks.
func blankOldSyntax(t *scan.Text, i int) {
	switch t.ClassAt(i) {
	case scan.Literal:
		c.BlankStringMacros(t, i)
	case '*':
		blankAroundStar(t, i)
	case ':':
		if t.WordAt(i-2) == "operator" && t.ClassAt(i+3) == '(' {
			t.Blank(i-1, i+2) // A conversion to a type with a qualified name.
		} else if labelsDeclaration(t, i) {
			t.Blank(i-1, i+1)
		}
	case '<':
		// The grammar takes "a.get<1>(b)" for two comparisons, unless what stands for 1 could be a type.
		isValue := t.ClassAt(i+1) == scan.Literal || t.WordAt(i+1) == "true" || t.WordAt(i+1) == "false"
		isMember := t.WordAt(i-1) != "" && t.IsAnyOf(i-2, ".>")
		if isValue && isMember && t.ClassAt(i+2) == '>' && t.ClassAt(i+3) == '(' {
			t.Replace(i+1, "n")
		}
	case '{':
		if t.ClassAt(i-1) == '=' && t.ClassAt(i+1) == '}' && t.IsAnyOf(i+2, ",)") {
			t.Replace(i, "0") // A parameter's default.
			t.Blank(i+1, i+2)
		}
	case scan.Word:
		blankAfterKeyword(t, i)
	}
}

func blankAfterKeyword(t *scan.Text, i int) {
	switch word, next := t.WordAt(i), t.WordAt(i+1); {
	case word == "new" && next == "const", word == "using" && next == "typename":
		t.Blank(i+1, i+2)
	case word == "extern" && next == "template":
		t.Blank(i, t.Find(i, ";")+1)
	case word == "enum" && t.ClassAt(i+1) == ':':
		t.Blank(i+1, t.Find(i+1, "{"))
	case word == "decltype" && t.ClassAt(i+1) == '(':
		// The grammar allows no comma there, and only what follows the last one gives the type.
		for j, angles := i+2, 0; j < t.GroupEnd(i+1)-1; j = max(j+1, t.GroupEnd(j)) {
			switch class := t.ClassAt(j); {
			case class == '<' && t.WordAt(j-1) != "" && t.ClassAt(j+1) != '<':
				angles++
			case class == '>':
				angles = max(0, angles-1)
			case class == ',' && angles == 0:
				t.Blank(i+2, j+1)
			}
		}
	case word == "operator" && (t.ClassAt(i-1) == '.' || t.ClassAt(i-1) == '>' && t.ClassAt(i-2) == '-'):
		t.Blank(i+1, t.Find(i+2, "("))
		t.Replace(i, "operato_")
	}
}

// labelsDeclaration reports whether the colon at i ends a label for goto that stands before a type.
func labelsDeclaration(t *scan.Text, i int) bool {
	const keywords infer.Words = "public private protected default signals Q_SIGNALS"
	isLabel := t.WordAt(i-1) != "" && t.IsAnyOf(i-2, ";{}") && !keywords.Has(t.WordAt(i-1))
	return isLabel && t.WordAt(i+1) != "" && t.StartsLine(i+1) && (t.WordAt(i+2) != "" || t.IsAnyOf(i+2, "*:"))
}

func blankAroundStar(t *scan.Text, i int) {
	switch {
	case t.WordAt(i-1) == "char" && t.WordAt(i+1) != "" && t.ClassAt(i+2) == '(' && t.ClassAt(i+3) == scan.Literal:
		t.Replace(t.GroupEnd(i+2)-1, " ")
		t.Replace(i+2, "=")
	case t.ClassAt(i+1) == '[' && t.ClassAt(i+2) != ']':
		// As in "new T*[n]".
		for ; t.ClassAt(i) == '*'; i-- {
			t.Blank(i, i+1)
		}
	case t.ClassAt(i-1) == '.' && t.ClassAt(i-2) != scan.Literal:
		t.Blank(i-1, i)
	case t.ClassAt(i-1) == '>' && t.ClassAt(i-2) == '-':
		t.Blank(i-2, i)
	case t.ClassAt(i-1) == ':' && t.ClassAt(i-2) == ':' && t.ClassAt(i-4) == '(':
		t.Blank(i-3, i) // A pointer to a member.
	case t.ClassAt(i+1) == '=' && t.Tokens[i].End < t.Tokens[i+1].Start:
		t.Blank(i, i+1) // A parameter that has a default and no name.
	}
}
