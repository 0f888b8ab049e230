package lang

import (
	"slices"
	"strings"
	"testing"

	"codetree/internal/code/facts"
)

// In each file, UPPER and LOWER stand for a word that starts with a letter of that case.
func TestLettersOfAnyScriptGiveTheSameFacts(t *testing.T) {
	for path, file := range map[string]string{
		"a.go":     "package p\nfunc UPPER() { LOWER() }\nfunc LOWER() {}\n",
		"a.rs":     "fn f(a: A) { let LOWER = a; LOWER.g(); let UPPER = a; }\n",
		"a.jsx":    "const UPPER = wrap(() => {})\nconst LOWER = wrap(() => {})\nconst view = <UPPER />\n",
		"a.svelte": "<UPPER />\n<LOWER />\n",
	} {
		factsWith := func(upper, lower string) string {
			text := strings.NewReplacer("UPPER", upper, "LOWER", lower).Replace(file)
			return strings.NewReplacer(upper, "UPPER", lower, "LOWER").Replace(describe(Extract(facts.DialectOf(path), []byte(text))))
		}
		want := factsWith("Summer", "winter")
		for _, words := range [][2]string{{"Été", "île"}, {"Лето", "зима"}, {"Ẩm", "ấm"}} {
			if got := factsWith(words[0], words[1]); got != want {
				t.Errorf("%s with %q:\n%s\nwant:\n%s", path, words, got, want)
			}
		}
	}
}

func TestAClosuresPatternNamesItsTypeOnce(t *testing.T) {
	for _, pattern := range []string{"Point(a)", "Point { a }", "a: Point"} {
		_, uses := Extract(facts.DialectOf("a.rs"), []byte("fn f() { |"+pattern+"| (); }"))
		if len(uses.Refs) != 1 {
			t.Errorf("|%s| gives %d references", pattern, len(uses.Refs))
		}
	}
}

func TestOnlyVerbatimElementsHideHeadings(t *testing.T) {
	for html, hides := range map[string]bool{
		"<pre>": true, "<pre": true, `<script src="a">`: true, "<style>": true, "<!--": true, "<!-- <br/>": true,
		"<preface>": false, "<styled.div>": false, "<script-demo>": false, "<script />": false, "<pre>a</pre>": false,
	} {
		outline, _ := Extract(facts.DialectOf("a.md"), []byte(html+"\n\n# Title\n"))
		if hidden := !slices.Contains(symbolNames(outline), "Title"); hidden != hides {
			t.Errorf("after %s the heading is hidden: %v", html, hidden)
		}
	}
}
