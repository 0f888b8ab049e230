package role

import "testing"

func TestOf(t *testing.T) {
	for file, want := range map[string]Role{
		"src/latest.go": Product, "CMakeLists.txt": Product, "src/contest.py": Product,
		"a_test.go": Test, "src/FooTests.swift": Test, "lib/src/jvmTest/A.kt": Test, "pkg/test_a.py": Test,
		"src/main/java/com/example/demo/App.java": Product, "com/example/App.java": Product,
		"app/src/commonMain/kotlin/samples/docs/A.kt": Product, "src/org/acme/vendor/spec/A.scala": Product,
		"src/main/resources/com/example/a.xml": Product, "src/test/java/com/example/A.java": Test,
		"examples/src/main/java/com/acme/A.java": Example, "java/examples/A.java": Example,
		"io/samples/src/A.java": Example, "com/example/a.py": Example, "javatests/com/acme/A.java": Test,
		"examples/a.rs": Example, "docs_src/a.py": Docs, "README.md": Docs,
		"deps/lua/a.c": Vendored, "a.pb.go": Generated,
	} {
		if got := Of(file); got != want {
			t.Errorf("Of(%q) = %d, want %d", file, got, want)
		}
	}
}
