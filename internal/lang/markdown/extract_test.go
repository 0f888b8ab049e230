package markdown

import "testing"

func TestOnlyVerbatimElementsHideHeadings(t *testing.T) {
	for html, hides := range map[string]bool{
		"<pre>": true, "<pre": true, `<script src="a">`: true, "<style>": true, "<!--": true, "<!-- <br/>": true,
		"<preface>": false, "<styled.div>": false, "<script-demo>": false, "<script />": false, "<pre>a</pre>": false,
	} {
		outline, _ := reader.Extract(Language.Name, html+"\n\n# Title\n")
		if hidden := len(outline.Symbols) == 0; hidden != hides {
			t.Errorf("after %s the heading is hidden: %v", html, hidden)
		}
	}
}

func TestTheMarkersOfAConflictMakeNoHeading(t *testing.T) {
	outline, _ := reader.Extract(Language.Name, "# a\n<<<<<<< HEAD\n\none\n=======\ntwo\n>>>>>>> other\n\nb\n=======\n")
	if s := outline.Symbols; len(s) != 2 || s[0].End.Line != 7 || s[1].Name != "b" {
		t.Errorf("symbols %v", s)
	}
}
