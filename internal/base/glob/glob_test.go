package glob

import "testing"

func TestFilter(t *testing.T) {
	for _, c := range []struct {
		pattern, path string
		want          bool
	}{
		{"*.go", "a/b/c.go", true},
		{"*.go", "a/b/c.rs", false},
		{"*.{ts,tsx}", "a/b.tsx", true},
		{"src", "pkg/src/a.go", true},
		{"/src", "pkg/src/a.go", false},
		{"./src", "src/a.go", true},
		{"src/*.go", "src/a/b.go", false},
		{"src/**/*.go", "src/a/b.go", true},
		{"build/", "build", false},
		{"build/", "a/build/b", true},
		{"app/[id]", "app/[id]/page.tsx", true},
		{"!*_test.go", "a_test.go", false},
		{"!*_test.go", "a.go", true},
		{".", "a/b", true},
		{"ge\u0301ne\u0301/**", "g\u00e9n\u00e9/a", true},
		{"g\u00e9n\u00e9/**", "ge\u0301ne\u0301/a", true},
	} {
		keep, err := Filter(c.pattern)
		if err != nil || keep(c.path) != c.want {
			t.Errorf("%q on %q: want %v (error %v)", c.pattern, c.path, c.want, err)
		}
	}
}
