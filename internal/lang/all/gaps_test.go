package all

import (
	"slices"
	"strings"
	"testing"

	"codetree/internal/code/facts"
	"codetree/internal/lang/langtest"
)

func TestWhatIsNotUnderstoodIsAGap(t *testing.T) {
	for _, c := range []struct {
		path, text string
		want       []facts.Gap
	}{
		{"a.js", "a()\n" + strings.Repeat("[", 1100) + "\nt()" + strings.Repeat("]", 1100) + "\nb()",
			[]facts.Gap{{First: 2, Last: 3, Cause: facts.TooDeep}}},
		{"a.py", "a()\nx = t()" + strings.Repeat("+1", 60_000), []facts.Gap{{First: 2, Last: 2, Cause: facts.TooDeep}}},
		{"a.go", "package p\nfunc a() {\n\tt(1,\n}\n", []facts.Gap{{First: 3, Last: 3, Cause: facts.SyntaxError}}},
		{"a.c", "int a;\n#if 0\nt();\nu();\n#endif\n", []facts.Gap{{First: 3, Last: 4, Cause: facts.Skipped}}},
		{"a.c", "#ifndef A\n#define A(x) t(x)\n#else\nint a;\n#endif\n", nil},
		{"a.kt", "@A(t)\nclass B\n", []facts.Gap{{First: 1, Last: 1, Cause: facts.Skipped}}},
	} {
		if outline, _ := extract(c.path, c.text); !slices.Equal(facts.Gaps(outline), c.want) {
			t.Errorf("%s holding %.60q: gaps %v, want %v", c.path, c.text, facts.Gaps(outline), c.want)
		}
	}
}

func TestOnlySpansNearAnErrorAreInDoubt(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"a.ts", "type A = 1\ntype Row = load('./db').Table<string> & {\n  id: number\n}\nfunction b() {}\n", "Row"},
		{"a.ts", "type A = 1\nexport type Row = load('./db').Table<string> & { id: number };\ntype B = 2\n", "Row"},
		{"a.go", "package p\n\nfunc a() {}\n\nfunc b() {\n\tf(1,\n}\n\nfunc c() {}\n", "b"},
		{"a.go", "package p\n\nfunc a() {}\n\nfunc b() {\n\tfor {\n}\n\nfunc c() {\n}\n", "b"},
		{"a.go", "package p\n\nfunc a() {\n\tx := 1 +* / 2\n\tf()\n}\n\nfunc c() {}\n", ""},
		{"a.py", "def a(): pass\n\ndef b():\n    y = 1\n    x = f(1,\n\ndef c():\n    g()\n", "b"},
		{"a.py", "def a():\n    x = 1 $ 2\n    f()\n\ndef c():\n    g()\n", ""},
		{"a.c", "int a() {}\n\nint b() {\n  f();\n  }\n  return g();\n}\n\nint c() {}\n", "b"},
		{"a.java", "class A {\n  void a() {\n    f(); }\n  }\n  void b() {\n    g();\n  }\n}\n", "A A::a"},
		{"a.rs", "fn a() {}\n\nfn b() {\n    match x {\n}\n\nfn c() {\n    g();\n}\n", "b"},
		{"a.java", "class A {\n  void a() {}\n  void b() {\n    g(\n  }\n  void c() {}\n}\nclass B {}\n", "A A::b"},
		{"a.rb", "def a\nend\n\ndef b\n  if x\n    y\nend\n\ndef c\nend\n", "b"},
		{"a.js", "function a(){} function b(){ 1 +* 2 } function c(){}", "b"},
	} {
		outline, _ := extract(c.path, c.text)
		var doubted []string
		for _, s := range outline.Symbols {
			if s.SpanInDoubt {
				doubted = append(doubted, s.Qualified)
			}
		}
		if got := strings.Join(doubted, " "); got != c.want {
			t.Errorf("%s holding %q: %q in doubt, want %q", c.path, c.text, got, c.want)
		}
	}
}

func TestASymbolThatStartsOrEndsInAConflictTakesItIn(t *testing.T) {
	for _, c := range []struct {
		path, text  string
		first, last int32
	}{
		{"a.go", "package p\n<<<<<<< a\nfunc f(a int) {\n=======\nfunc f() {\n>>>>>>> b\n\tz()\n}\n", 2, 8},
		{"a.py", "def f():\n  a()\n<<<<<<< a\n  b()\n=======\n  c()\n>>>>>>> b\n", 1, 7},
	} {
		outline, uses := extract(c.path, c.text)
		s := outline.Symbols
		if len(s) != 1 || s[0].Start.Line != c.first || s[0].End.Line != c.last || !s[0].SpanInDoubt {
			t.Errorf("%s:\n%s", c.path, langtest.Describe(outline, uses))
		}
	}
}

func TestHugeNamesAreCutAndStayApart(t *testing.T) {
	huge := strings.Repeat("n", 100_000)
	for path, file := range map[string]string{
		"a.go": "package HUGE\nimport \"HUGE\"\ntype HUGE int\n" +
			"func (HUGE) HUGEa(HUGE int) { HUGEb() }\nfunc HUGEb() {}\n",
		"a.py": "import HUGE\nclass HUGE:\n  def HUGEa(self): HUGEb()\ndef HUGEb(): pass\nHUGEc = 1\n",
	} {
		outline, uses := extract(path, strings.ReplaceAll(file, "HUGE", huge))
		if size := len(outline.Encode()) + len(uses.Encode()); size > 4000 {
			t.Errorf("%s: %d bytes of facts", path, size)
		}
		a, b := outline.Symbols[1].Name, outline.Symbols[2].Name
		if a == b || !strings.Contains(b, "…") || countRefs(uses, b) != 1 {
			t.Errorf("%s: names %q and %q, and %d uses of the second", path, a, b, countRefs(uses, b))
		}
	}
}

func TestALongDocCanBeReadWhole(t *testing.T) {
	want := strings.Repeat("Ten bytes\n", 500) + "The end."
	comment := "/// " + strings.ReplaceAll(want, "\n", "\r\n/// ") + "\r\n"
	for path, text := range map[string]string{
		"a.go": "package p\r\n" + comment + "func f() {}", "a.rs": "#[inline]\r\n" + comment + "fn f() {}",
	} {
		outline, _ := extract(path, text)
		if got := facts.WholeDoc(&outline.Symbols[0], []byte(text)); got != want {
			t.Errorf("%s: %d bytes of %d", path, len(got), len(want))
		}
	}
}

func TestMarkersInAStringAreNoConflict(t *testing.T) {
	outline, _ := extract("a.go", "package p\nvar s = `\n<<<<<<< a\n1\n=======\n2\n>>>>>>> b\n`\n")
	if gaps := facts.Gaps(outline); len(gaps) > 0 {
		t.Errorf("gaps %v", gaps)
	}
}
