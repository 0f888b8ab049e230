package java

import "codetree/internal/code/scan"

// blankNewSyntax rewrites what Java 21 to 25 added and the grammar lacks. It is tried only on a text with errors.
func blankNewSyntax(text []byte) {
	t := scan.Tokenize(text, true)
	for i := range t.Tokens {
		switch t.WordAt(i) {
		case "module":
			if t.WordAt(i-1) == "import" && t.WordAt(i+1) != "" {
				t.Blank(i, i+1)
			}
		case "super", "this":
			// After other statements, a constructor's call is read as that of a method, under its original name.
			if t.ClassAt(i+1) == '(' && t.IsAnyOf(i-1, ";}") {
				text[t.Tokens[i].Start] = '$'
			}
		case "instanceof":
			pattern(&t, i+1)
		case "case":
			end := pattern(&t, i+1)
			isPattern := t.WordAt(end-1) == "_" || t.ClassAt(end-1) == ')'
			// The grammar takes one pattern a label.
			for isPattern && t.ClassAt(end) == ',' {
				comma := end
				end = pattern(&t, comma+1)
				t.Blank(comma, end)
			}
		}
	}
}

// pattern makes one word of each record's qualified name in the pattern at i, and indexes the token after it.
func pattern(t *scan.Text, i int) int {
	if t.WordAt(i) == "final" {
		t.Blank(i, i+1)
		i++
	}
	end := i + 1
	for t.ClassAt(end) == '.' {
		end += 2
	}
	if t.ClassAt(end) != '(' {
		if t.WordAt(end) != "" {
			end++
		}
		return end
	}
	end = t.GroupEnd(end)
	for open := i; open < end; open++ {
		for dot := open - 2; t.ClassAt(open) == '(' && dot > i && t.ClassAt(dot) == '.'; dot -= 2 {
			t.Bytes[t.Tokens[dot].Start] = '$'
		}
	}
	return end
}
