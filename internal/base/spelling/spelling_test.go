package spelling

import "testing"

func TestSimilarity(t *testing.T) {
	for _, c := range []struct {
		typed, name string
		typo, near  bool
	}{
		{"hadnler", "handler", true, true},
		{"handlr", "handler", true, true},
		{"route", "addroutegroup", false, true},
		{"hreq", "handlerequest", false, true},
		{"parse", "render", false, false},
		// A name of underscores alone folds to nothing.
		{"zzz", "", false, false},
	} {
		if got := Similarity(c.typed, c.name); got > Typo != c.typo || got > 0 != c.near {
			t.Errorf("Similarity(%q, %q) = %v", c.typed, c.name, got)
		}
	}
}
