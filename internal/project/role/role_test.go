package role

import "testing"

func TestOf(t *testing.T) {
	for file, want := range map[string]Role{
		"src/latest.go": Product, "CMakeLists.txt": Product, "src/contest.py": Product,
		"a_test.go": Test, "src/FooTests.swift": Test, "lib/src/jvmTest/A.kt": Test, "pkg/test_a.py": Test,
		"examples/a.rs": Example, "docs_src/a.py": Docs, "README.md": Docs, "deps/lua/a.c": Vendored, "a.pb.go": Generated,
	} {
		if got := Of(file); got != want {
			t.Errorf("Of(%q) = %d, want %d", file, got, want)
		}
	}
}
