package facts

import (
	"slices"
	"strings"
	"testing"
)

func TestLookUpsByLine(t *testing.T) {
	outline, _ := sample()
	for line, want := range map[int]int{2: -1, 3: 0, 5: 1, 7: 1, 8: 0, 12: 0, 13: -1} {
		outline.Symbols[1].Minor = false
		if got := outline.Enclosing(line); got != want {
			t.Errorf("line %d is in symbol %d, want %d", line, got, want)
		}
		// A detail can be pointed at, but encloses nothing.
		outline.Symbols[1].Minor = true
		if got := AtLine(outline, line); got != want {
			t.Errorf("line %d points at symbol %d, want %d", line, got, want)
		}
		if outline.Enclosing(line) == 1 {
			t.Errorf("line %d is in a detail", line)
		}
	}
	for line, want := range map[int]int32{3: 0, 4: 4, 5: 0, 9: 9, 11: 9, 12: 0} {
		if gap, ok := GapAt(outline, line); gap.First != want || ok != (want != 0) {
			t.Errorf("line %d is in the gap %v, want that from line %d", line, gap, want)
		}
	}
}

func TestOnlyARepeatedNameHasANumberInItsID(t *testing.T) {
	outline, _ := sample()
	got := []string{outline.Symbols[0].ID("a/b.toy"), outline.Symbols[1].ID("a/b.toy")}
	if !slices.Equal(got, []string{"a/b.toy::Job#class", "a/b.toy::Job::apart#method~2"}) {
		t.Errorf("ids %q", got)
	}
}

func TestADocThatIsCutSaysSo(t *testing.T) {
	for comment, want := range map[string]string{
		"/**\n * one\n *\n * two\n */":            "one\n\ntwo",
		"# 12345678\n#\n#\n":                      "12345678",
		"// 12345678\n// 9":                       "12345678…",
		"-- a" + strings.Repeat("\n--", 20) + "b": "a\n\n\n\n\n\n\n…",
	} {
		if got := CleanDoc(comment, WithoutMarkers, 8); got != want {
			t.Errorf("%q gives %q, want %q", comment, got, want)
		}
	}
}
