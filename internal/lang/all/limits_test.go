package all

import (
	"slices"
	"strings"
	"testing"

	"codetree/internal/code/facts"
)

func symbolNames(o *facts.Outline) (names []string) {
	for _, s := range o.Symbols {
		names = append(names, s.Qualified)
	}
	return names
}

// Either outcome is right: facts, or a file that is given up for its cost. A fault is not.
func TestContrivedInputEndsWithSmallFacts(t *testing.T) {
	const n = 20_000
	for name, text := range map[string]string{
		"brackets.js":  "x = " + strings.Repeat("[", 5*n) + strings.Repeat("]", 5*n),
		"unclosed.go":  "package p\n/*" + strings.Repeat("a\n", 5*n),
		"chain.py":     "a" + strings.Repeat(".b()", n),
		"variables.rs": "fn f() {" + strings.Repeat("let a = (a, a.b());", n/4) + "}",
		"functions.ts": strings.Repeat("function aLongEnoughName() {", n/4) + strings.Repeat("}", n/4),
		"comments.js":  strings.Repeat("/**/function f(){}", n/4),
	} {
		outline, uses := extract(name, text)
		if size := len(outline.Encode()) + len(uses.Encode()); size > 5*len(text) {
			t.Errorf("%s: %d bytes of facts for %d of text", name, size, len(text))
		}
	}
}

func TestHalfTypedFilesKeepTheirOtherSymbols(t *testing.T) {
	for name, text := range map[string]string{
		"call.go": "package p\n\nfunc before() {}\n\nfunc typing() {\n\tif x := f(\n\n" +
			"func after() {\n\tg()\n}\n\ntype last struct{}\n",
		"brace.go": "package p\n\nfunc before() {}\n\nfunc typing() {\n\tfor {\n}\n\n" +
			"func after() {\n}\n\ntype last struct{}\n",
		"call.py": "def before(): pass\n\ndef typing():\n    x = f(1,\n\n" +
			"def after():\n    g()\n\nclass last: pass\n",
		"header.py": "def before(): pass\n\ndef typing(a,\n\n" +
			"def after():\n    g()\n\nclass last: pass\n",
		"brace.ts": "function before() {}\n\nfunction typing() {\n  if (a) {\n}\n\n" +
			"export function after() {\n  g()\n}\n\nclass last {}\n",
		"call.js": "function before() {}\n\nfunction typing() {\n  f({ a: [\n}\n\n" +
			"function after() {\n  g()\n}\n\nclass last {}\n",
		"brace.rs": "fn before() {}\n\nfn typing() {\n    match x {\n}\n\n" +
			"fn after() {\n    g();\n}\n\nstruct last;\n",
		"header.rs": "fn before() {}\n\nfn typing(a: \n\n" +
			"fn after() {\n    g();\n}\n\nstruct last;\n",
		"brace.c": "int before() {}\n\nint typing() {\n  if (a) {\n}\n\n" +
			"int after() {\n  g();\n}\n\nstruct last { int a; };\n",
		"brace.java": "class before {}\n\nclass typing {\n  void f() {\n    g(\n}\n\n" +
			"class after {\n}\n\nclass last {}\n",
	} {
		outline, _ := extract(name, text)
		names := symbolNames(outline)
		isLost := func(name string) bool { return !slices.Contains(names, name) }
		if len(outline.ErrorLines) == 0 || isLost("before") || isLost("after") || isLost("last") {
			t.Errorf("%s: symbols %q, errors on lines %v", name, names, outline.ErrorLines)
		}
	}
}
