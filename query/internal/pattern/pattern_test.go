package pattern

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"codetree/internal/base/textedit"
	"codetree/internal/code/facts"
	"codetree/internal/lang/all"
	"codetree/internal/lang/table"
)

func compileFor(extension, text string) (*Pattern, *facts.Dialect, error) {
	dialect := table.DialectOf("a." + extension)
	language, _ := table.LanguageNamed(extension)
	p, err := Compile(text, all.Named(language))
	return p, dialect, err
}

// Each case has a file's extension, a pattern, code, and the matches with " | " between them.
var matchCases = [][4]string{
	{"js", "f($A)", "f(); f(1); f(1, 2); f(/* c */ g(3),); 'f(4)' // f(5)", "f(1) | f(/* c */ g(3),)"},
	{"js", "f($$$)", "f(); f(f(1), 2)", "f() | f(f(1), 2) | f(1)"},
	{"js", "f($$$, $LAST)", "f(); f(1); f(1, 2, 3)", "f(1) | f(1, 2, 3)"},
	{"js", "f($A, $$$)", "f(1); f(1, 2)", "f(1, 2)"},
	{"js", "$A == $A", "a.b == a . b; a == b; ' ' == '  '", "a.b == a . b"},
	{"js", "$_A == $_A", "a == b", "a == b"},
	{"js", "f([$$$, $A, $$$], $A)", "f([1, 2, 3], 2); f([1, 3], 2)", "f([1, 2, 3], 2)"},
	{"js", "f([$$$A], [$$$A])", "f([1, 2], [1,2]); f([1], [1, 2])", "f([1, 2], [1,2])"},
	{"js", "function $F() {}", "async function a() {}\nfunction b(x) {}", "async function a() {}"},
	{"js", "async function $F() {}", "function a() {}", ""},
	{"js", "if ($A) $B", "if (a) b(); else c()", "if (a) b(); else c()"},
	{"js", `f("$A")`, `f("x"); f(x)`, `f("x")`},
	{"js", `f("a $B")`, `f("a $B"); f("a z")`, `f("a $B")`},
	{"js", "$el.hide()", "$el.hide(); el.hide()", "$el.hide()"},
	{"js", "catch ($E) {}", "try { a() } catch (e) {}", "catch (e) {}"},
	{"ts", "$A as any", "let a = b as any, c = d as T", "b as any"},
	{"tsx", "<Foo $$$ />", "let a = <div><Foo b='1' /><Bar /></div>", "<Foo b='1' />"},
	{"svelte", "f($A)", "<script>\nf(1)\n</script>\n<p>x</p>", "f(1)"},
	{"go", "fmt.Println($A)", "func f() { fmt.Println(1); fmt.Print(2) }", "fmt.Println(1)"},
	{"go", `f("a")`, `func g() { f("a"); f("b"); f("a\n") }`, `f("a")`},
	{"go", "$A = append($A, $$$)", "func f() { s.a = append(s.a, 1); b = append(c, 1) }", "s.a = append(s.a, 1)"},
	{"go", "if $C { $$$; return $A }", "func f() { if a {\nb()\nreturn c\n} }", "if a {\nb()\nreturn c\n}"},
	{"go", "func ($R *T) $M($$$) error", "func (t *T) a() error {}\nfunc (t *T) b() {}", "func (t *T) a() error {}"},
	{"go", "type $T struct { $$$ }", "type a struct { b int }\ntype c int", "type a struct { b int }"},
	{"go", "switch $A { $$$ }", "func f() { switch a { case 1: } }", "switch a { case 1: }"},
	{"py", "$A in $B", "a in b\na not in b\n", "a in b"},
	{"py", "def $F($$$):\n    $$$", "def a(b):\n    c\n    d\n", "def a(b):\n    c\n    d"},
	{"py", "except $E: pass", "try: a\nexcept B: pass\n", "except B: pass"},
	{"py", "@app.get($$$)", "@app.get('/')\ndef a(): pass\n", "@app.get('/')"},
	{"py", `f("a\n")`, `f("a\n"); f("a\nb")`, `f("a\n")`},
	{"rs", "$A.unwrap()", "fn f() { a.b().unwrap(); }", "a.b().unwrap()"},
	{"rs", "let $A = $B", "fn f() { let a = 1; }", "let a = 1;"},
	{"rs", "match $A { $$$ }", "fn f() { match a { _ => 1 } }", "match a { _ => 1 }"},
	{"rs", "println!($$$)", `fn f() { println!("{}", a?); }`, `println!("{}", a?)`},
	{"java", "$A.equals($B)", "class A { void f() { a.b.equals(c); } }", "a.b.equals(c)"},
	{"java", "void $F($$$) { $$$ }", "class A { void f(int a) { b(); } }", "void f(int a) { b(); }"},
	{"java", "class $A { $$$ }", "class A { int b; }", "class A { int b; }"},
	{"c", "free($A)", "void f() { free(a); }", "free(a)"},
	{"c", "if ($C) { $$$ g(); }", "void f() { if (a) { b(); g(); } }", "if (a) { b(); g(); }"},
	{"cc", "std::move($A)", "void f() { g(std::move(a)); }", "std::move(a)"},
	{"m", "[$A release]", "@implementation A\n- (void)f { [a release]; }\n@end", "[a release]"},
	{"cs", "$A.Add($$$)", "class A { void F() { a.Add(1, 2); } }", "a.Add(1, 2)"},
	{"cs", "if ($C) { $$$ }", "class A { void F() { if (a) { b(); } } }", "if (a) { b(); }"},
	{"kt", "f($A, $B)", "fun g() { f(1, 2); f(1) }", "f(1, 2)"},
	{"swift", "f($$$)", "func g() { f(a: 1, 2) }", "f(a: 1, 2)"},
	{"php", "$A->f($$$)", "<?php $a->f(1); $a->g();", "$a->f(1)"},
	{"php", "$_GET[$K]", "<?php $_GET['a']; $b['c'];", "$_GET['a']"},
	{"php", "function $F($P) { $$$ }", "<?php function a($b) { c(); }", "function a($b) { c(); }"},
	{"rb", "$A.each { |$X| $$$ }", "a.each { |b| c }\n", "a.each { |b| c }"},
	{"rb", "class $A < Base\n$$$\nend", "class B < Base\n  c\nend\n", "class B < Base\n  c\nend"},
	{"lua", "f($A)", "f(1)\nf(1, 2, 3)\ng(f)\n", "f(1)"},
	{"luau", "$A + 1", "local a: number = b + 1\n", "b + 1"},
	{"sh", "rm -rf $A", "rm -rf \"$a\"\nrm b\n", "rm -rf \"$a\""},
	{"sol", "require($A, $B)", "contract A { function f() public { require(a, 'b'); } }", "require(a, 'b')"},
	{"zig", "$A.free($B)", "fn f() void { a.free(b); }", "a.free(b)"},
}

func TestMatches(t *testing.T) {
	for _, c := range matchCases {
		p, dialect, err := compileFor(c[0], c[1])
		if err != nil {
			t.Errorf("%s: %v", c[0], err)
			continue
		}
		found, err := p.Find(t.Context(), dialect, c[2]+"\n")
		var texts []string
		for _, m := range found {
			texts = append(texts, m.Text)
		}
		if got := strings.Join(texts, " | "); got != c[3] || err != nil {
			t.Errorf("%s: %q as %s matches %q, %v; want %q", c[0], c[1], p.Kind(), got, err, c[3])
		}
	}
}

func TestBadPatternsAreRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"go", "f(", "does not parse"}, {"js", "$A +", "does not parse"}, {"py", "f($a)", "does not parse"},
		{"js", "a(); b()", "as one JavaScript"}, {"go", "a()\nb()", "as one Go"}, {"py", "a()\nb()", "as one Python"},
		{"go", "$A", "everything"}, {"go", "$_", "everything"}, {"go", "$$$", "everything"}, {"go", " ", "give a"},
		{"js", "f($A, $$$A)", "different names"}, {"md", "f()", "no expressions"},
		{"java", "f(" + strings.Repeat("$A, ", 100), "does not parse"},
		{"go", strings.Repeat("a+", maxBytes), "may have"},
	} {
		if _, _, err := compileFor(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: %.40q gives %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestBacktrackingIsBoundedAndCanBeCancelled(t *testing.T) {
	p, dialect, err := compileFor("js", "[$$$, $A, $$$, $B, $$$, $C, $$$, end]")
	if err != nil {
		t.Fatal(err)
	}
	text := "[" + strings.Repeat("1, ", 500) + "]; [end]"
	if _, err := p.Find(t.Context(), dialect, text); !errors.Is(err, errTooManySteps) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Find(ctx, dialect, text); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Each case has an extension, a pattern, a template, code, and the result. That is the new code, or after a "!"
// a part of the refusal or of the reason why a match is left.
var rewriteCases = [][5]string{
	{"js", "f($A, $B)", "g($B, $A)", "f(f(1, 2), f(3, 4))", "g(g(4, 3), g(2, 1))"},
	{"js", "f($A, $B)", "g($A)", "f(1, f(2, 3))", "g(1)"},
	{"js", "$A.a().a()", "$A.b()", "x.a().a().a()", "!overlaps"},
	{"js", "f($$$A)", "g(c, $$$A)", "f(); f(1, 2)", "g(c); g(c, 1, 2)"},
	{"js", "f($$$A)", "g($$$A, c)", "f(); f(1, 2,)", "g(c); g(1, 2, c)"},
	{"js", "f($$$A)", "g($$$A)", "f(\n  1, // one\n  2, // two\n)", "g(\n  1, // one\n  2, // two\n)"},
	{"js", "f($$$A)", "g(c, $$$A)", "f(\n  1,\n  2,\n)", "g(c, 1,\n  2,\n)"},
	{"js", "f($$$A)", "g($$$A)", "f(/* none */)", "g(/* none */)"},
	{"js", "f($$$A)", "g($$$A, c)", "f(1 // one\n)", "!comment"},
	{"js", "f($A, $B)", "g($A, $B)", "f(1 /* a */, /* b */ 2)", "g(1 /* a */, /* b */ 2)"},
	{"js", "f($A, $B)", "g($B, $A)", "f(1, /* b */ 2)", "!comment"},
	{"js", "twice($A)", "$A * 2", "twice(a + b); twice(c); twice(d)[0]", "(a + b) * 2; c * 2; (d * 2)[0]"},
	{"js", "f($A)", "$A + $A", "x = 1 - f(a - b)", "x = 1 - (a - b + (a - b))"},
	{"js", "f($A)", "g($A) // new", "x = f(1) + 2", "!comment"},
	{"js", "f($A)", "g($A", "f(1)", "!parse"},
	{"js", "f($A)", "g($B)", "f(1)", "!$B, which the pattern does not capture"},
	{"js", "f($$$)", "g($$$)", "f(1)", "!captures nothing"},
	{"js", "f($A)", "get_$A_now('$A')", "f(x)", "get_x_now('x')"},
	{"js", "f($A)", "a(); b($A)", "f(1);", "a(); b(1);"},
	{"js", "f($A)", "a(); b($A)", "if (c) f(1);", "!hold together"},
	{"js", "function $F() { $$$B }", "function $F(c) { $$$B }", "async function a() { b }",
		"async function a(c) { b }"},
	{"js", "f(function () { $$$B })", "f(() => { $$$B })", "f(async function () { b })", `!"async"`},
	{"js", "if ($A) $B", "if (!$A) $B", "if (a) b(); else if (c) d();", "if (!a) b(); else if (!c) d();"},
	{"js", "log($$$)", "", "a();\n  log(1);\nb(); log(2); c()", "a();\nb(); c()"},
	{"js", "log($$$)", "", "if (a) log(1);\nb()", "!part of a statement"},
	{"js", "f($A)", "g(\n  $A\n)", "{\n  f(() => {\n    `a\n  b`\n  })\n}",
		"{\n  g(\n    () => {\n      `a\n  b`\n    }\n  )\n}"},
	{"js", "f($A)", "g($A, `\nx`)", "{\n  f(1)\n}", "{\n  g(1, `\nx`)\n}"},
	{"js", "f($A)", "g($A)", "f(1);\n\nfunction a() { let = = 2 }", "g(1);\n\nfunction a() { let = = 2 }"},
	{"js", "f($A)", "[$A, $A]", strings.Repeat("f(", 40) + "1" + strings.Repeat(")", 40), "!far larger"},
	{"py", "if $C:\n    $$$B", "with lock:\n    if $C:\n        $$$B",
		"def f():\n    if a:\n        b('''\n        c''')\n\n        d()\n    e()",
		"def f():\n    with lock:\n        if a:\n            b('''\n        c''')\n\n            d()\n    e()"},
	{"py", "if $C: $$$B", "while $C: $$$B", "if a:\n    # c\n    b\n    c", "while a:\n    # c\n    b\n    c"},
	{"py", "with lock:\n    $$$B", "$$$B", "def f():\n    with lock:\n        a\n        b", "def f():\n    a\n    b"},
	{"py", "print($$$)", "", "if a:\n    print(1)\n    print(2)\nprint(3)\nb", "if a:\n    pass\nb"},
	{"py", "assert $A", "check($A)", "assert a, 'b'", "!goes on with"},
	{"py", "f($A)", "$A", "x = f(a +\n  b)", "x = (a +\n  b)"},
	{"rs", "$A.a()", "$A.b()", "fn f() { x\n    .a(); }", "fn f() { x\n    .b(); }"},
	{"py", "less($A, $B)", "$A < $B", "less(a, b) == c", "(a < b) == c"},
	{"py", "f($A)", "a()\nb($A)", "if c: f(1)", "!hold together"},
	{"go", "errors.New(fmt.Sprintf($$$A))", "fmt.Errorf($$$A)", "var a = errors.New(fmt.Sprintf(\"\", b...))",
		"var a = fmt.Errorf(\"\", b...)"},
	{"go", "return nil", "return none", "func f() { return nil, err }", "!would be lost"},
	{"go", "if $C { $$$B }", "for $C { $$$B }", "func f() {\n\tif a { // c\n\t\tb()\n\t}\n}",
		"func f() {\n\tfor a { // c\n\t\tb()\n\t}\n}"},
	{"go", "log($$$)", "", "func f() {\n\tlog(1)\n\ta()\n}", "func f() {\n\ta()\n}"},
	{"rs", "try_it($A)", "$A?", "fn f() { try_it(*a); }", "fn f() { (*a)?; }"},
	{"java", "$A.size() == 0", "$A.isEmpty()", "class A { boolean b = c.d.size() == 0; }",
		"class A { boolean b = c.d.isEmpty(); }"},
	{"rb", "f($A)", "g($A)", "f(<<~X)\n  a\nX", "!here-document"},
}

func TestRewrites(t *testing.T) {
	for _, c := range rewriteCases {
		got := rewrite(t.Context(), c[0], c[1], c[2], c[3]+"\n")
		reason, isRefused := strings.CutPrefix(c[4], "!")
		givesReason := isRefused && strings.HasPrefix(got, "!") && strings.Contains(got, reason)
		if !givesReason && got != c[4]+"\n" {
			t.Errorf("%s: %q to %q in %q gives\n%s\nwant\n%s", c[0], c[1], c[2], c[3], got, c[4])
		}
	}
}

func rewrite(ctx context.Context, extension, patternText, templateText, text string) string {
	p, dialect, err := compileFor(extension, patternText)
	if err != nil {
		return "bad pattern: " + err.Error()
	}
	template, err := p.Template(templateText)
	if err != nil {
		return "!" + err.Error()
	}
	rewritten, err := template.Rewrite(ctx, dialect, text, 1, len(text))
	if err != nil {
		return "!" + err.Error()
	}
	if len(rewritten.Left) > 0 {
		return "!" + rewritten.Left[0].Reason
	}
	return string(textedit.Open([]byte(text)).ApplyAnyway(rewritten.Spans))
}

// A search parses only pieces of a file, and must find what a parse of the whole does.
func TestPiecesGiveTheMatchesOfTheWhole(t *testing.T) {
	for extension, text := range map[string]string{
		"go": "package a\nvar a = f(1)\nfunc b() { g() }\nfunc c() {\n\tf(2)\n}\nfunc d() {}\n" +
			"var e = f(3)\nfunc h() {}\n",
		"py": "f(1)\ndef a(): pass\n@f(2)\ndef b(): pass\nclass C:\n  def d(): pass\ndef e(): pass\nif x:\n  f(3)\n",
	} {
		p, dialect, err := compileFor(extension, "f($A)")
		if err != nil {
			t.Fatal(err)
		}
		outline, _ := all.Extract(dialect, []byte(text))
		pieces := p.piecesOf(text, outline)
		got, _ := p.find(t.Context(), dialect, text, pieces)
		want, _ := p.Find(t.Context(), dialect, text)
		if len(want) != 3 || len(pieces) != 3 || !slices.Equal(got, want) {
			t.Errorf("%s: pieces %v give %v, want %v", extension, pieces, got, want)
		}
	}
}
