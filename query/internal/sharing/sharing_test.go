package sharing

import "testing"

func TestCommitName(t *testing.T) {
	for names, want := range map[string]string{
		"1a2b3c4":                           "1a2b3c4",
		"1a2b3c4 HEAD":                      "1a2b3c4",
		"1a2b3c4 HEAD -> main, origin/main": "main",
		"1a2b3c4 grafted, HEAD, tag: v1":    "v1",
		"1a2b3c4 replaced, one,two":         "one,two",
	} {
		if got := commitName(names); got != want {
			t.Errorf("%q gives %q, want %q", names, got, want)
		}
	}
}
