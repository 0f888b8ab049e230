package edit

import (
	"strings"
	"testing"

	"codetree/internal/code/facts"
	"codetree/internal/lang/table"
)

// symbolCase edits the symbol with a name. want is the new file, or after a "!" part of the refusal.
type symbolCase struct{ path, text, name, given, want string }

func (c symbolCase) check(t *testing.T, change func(*Source, *facts.Symbol) (*Source, error)) {
	t.Helper()
	source := NewSource(c.path, []byte(c.text), table.DialectOf(c.path))
	for i, symbol := range source.Outline().Symbols {
		if symbol.Name != c.name {
			continue
		}
		next, err := change(source, &source.Outline().Symbols[i])
		refusal, isRefused := strings.CutPrefix(c.want, "!")
		switch {
		case err != nil && (!isRefused || !strings.Contains(err.Error(), refusal)):
			t.Errorf("%s in %q: %v", c.name, c.text, err)
		case err == nil && string(next.Raw) != c.want:
			t.Errorf("%s in %q:\n got %q\nwant %q", c.name, c.text, next.Raw, c.want)
		}
		return
	}
	t.Errorf("no %s in %q", c.name, c.text)
}

func checkReplacing(t *testing.T, cases []symbolCase) {
	t.Helper()
	for _, c := range cases {
		c.check(t, func(s *Source, symbol *facts.Symbol) (*Source, error) { return s.Replace(symbol, c.given) })
	}
}

func TestSeveralNamesInOneDeclaration(t *testing.T) {
	const two = "export const one = () => 1, two = () => 2;\n"
	checkReplacing(t, []symbolCase{
		{"a.go", "package p\nvar A, B = 1, 2\n", "A", "var A = 3", "!shares its declaration with B"},
		{"a.go", "package p\nvar A, B = 1, 2\n", "B", "", "!shares its declaration with A"},
		{"a.go", "package p\nvar A, B int\n", "B", "", "!shares its declaration with A"},
		{"a.go", "package p\nvar A, B = 1, 2\n", "A", "var A, B = 3, 2", "package p\nvar A, B = 3, 2\n"},
		{"a.go", "package p\nconst (\n\tA = iota\n\tB\n)\n", "A", "", "!B repeats the value of A"},
		{"a.go", "package p\nconst (\n\tA = 1\n)\n", "A", "const A = 2", "package p\nconst (\n\tA = 2\n)\n"},
		{"a.py", "A = b = 1\n", "A", "A = 2", "!shares its declaration with b"},
		{"a.ts", two, "one", "", "export const two = () => 2;\n"},
		{"a.ts", two, "two", "", "export const one = () => 1;\n"},
		{"a.ts", two, "one", "export const one = () => 3;", strings.Replace(two, "1", "3", 1)},
		{"a.ts", two, "one", "one = () => 3", strings.Replace(two, "1", "3", 1)},
		{"a.ts", two, "two", "export const two = () => 3;", strings.Replace(two, "2", "3", 1)},
		{"a.ts", two, "two", "const two = () => 3", strings.Replace(two, "2", "3", 1)},
		{"a.ts", two, "two", "export function two() {}", "!one of several"},
		{"a.js", "const A = 1,\n  B = 2,\n  C = 3;\n", "A", "", "const B = 2,\n  C = 3;\n"},
		{"a.js", "const A = 1,\n  B = 2,\n  C = 3;\n", "B", "", "const A = 1,\n  C = 3;\n"},
		{"a.js", "const A = 1,\n  B = 2,\n  C = 3;\n", "C", "", "const A = 1,\n  B = 2;\n"},
		{"a.js", "function f() { const g = () => 1, n = 2 }\n", "g", "", "function f() { const n = 2 }\n"},
		{"a.c", "int a = 1, *b;\n", "a", "", "int *b;\n"},
		{"a.c", "int a = 1, *b;\n", "a", "int a = 2;", "int a = 2, *b;\n"},
		{"a.c", "int a = 1, *b;\n", "a", "long a = 2;", "!shares its declaration with b"},
		{"a.c", "typedef struct s { int x; } s_t;\n", "s_t", "", "!shares its declaration with s"},
		{"a.c", "typedef struct s { int x; } s;\nint a;\n", "s", "", "int a;\n"},
		{"A.java", "class A { static final int X = 1, Y = 2; }", "Y", "", "class A { static final int X = 1; }"},
	})
}

func TestSeparatorsGoWithWhatIsDeleted(t *testing.T) {
	const object = "const o = {\n  a() {},\n  b() {}\n}\n"
	checkReplacing(t, []symbolCase{
		{"a.js", object, "a", "", "const o = {\n  b() {}\n}\n"},
		{"a.js", object, "b", "", "const o = {\n  a() {}\n}\n"},
		{"a.js", object, "a", "a() {\n  f()\n},", "const o = {\n  a() {\n    f()\n  },\n  b() {}\n}\n"},
		{"a.js", "const o = { a() {}, b() {} }\n", "a", "", "const o = { b() {} }\n"},
		{"a.ts", "interface I {\n  a(): void;\n  b(): void;\n}\n", "a", "", "interface I {\n  b(): void;\n}\n"},
		{"E.java", "enum E { A, B; void f() {} }", "B", "", "enum E { A; void f() {} }"},
		{"E.java", "enum E { A; void f() {} }", "A", "", "enum E { ; void f() {} }"},
		{"a.zig", "a: u8,\nfn f() void {}\n", "f", "", "a: u8,\n"},
		{"a.cc", "struct S {\n};\nint a;\n", "S", "", "int a;\n"},
		{"a.py", "class A:\n    def f(self):\n        g()\nx = 1\n", "f", "", "class A:\n    pass\nx = 1\n"},
		{"a.sh", "if a; then\n  f() { g; }\nfi\n", "f", "", "if a; then\n  :\nfi\n"},
		{"a.rb", "A = <<~T\n  x\nT\nB = 1\n", "A", "", "B = 1\n"},
		{"a.go", "package p\n\nfunc a() {}\n\nfunc b() {}\n", "a", "", "package p\n\nfunc b() {}\n"},
		{"a.go", "package p\n\nfunc a() {}\n\nfunc b() {}\n", "b", "", "package p\n\nfunc a() {}\n"},
	})
}

func TestOnlyTheDocCommentGoes(t *testing.T) {
	const embed = "package p\n\n// Old.\n//go:embed a\nvar a string\n"
	const generate = "package p\n\n//go:generate x\n// Old.\ntype T int\n"
	checkReplacing(t, []symbolCase{
		{"a.go", embed, "a", "// New.\nvar a string", strings.Replace(embed, "Old", "New", 1)},
		{"a.go", embed, "a", "// New.\n//go:embed a\nvar a string", strings.Replace(embed, "Old", "New", 1)},
		{"a.go", embed, "a", "//nolint:x\nvar a string", strings.Replace(embed, "var", "//nolint:x\nvar", 1)},
		{"a.go", embed, "a", "", "package p\n"},
		{"a.go", generate, "T", "// New.\ntype T int", strings.Replace(generate, "Old", "New", 1)},
		{"a.go", generate, "T", "", "package p\n\n//go:generate x\n"},
		{"a.c", "# include <a.h>\nint f() {}\n", "f", "// New.\nint f() {}", "# include <a.h>\n// New.\nint f() {}\n"},
		{"a.c", "int a; /* A. */\nint b;\n", "b", "/* B. */\nint b;", "int a; /* A. */\n/* B. */\nint b;\n"},
		{"a.c", "/* Copyright X */\nint b;\n", "b", "// B.\nint b;", "/* Copyright X */\n// B.\nint b;\n"},
		{"a.sh", "#!/bin/sh\n# Old.\nf() { g; }\n", "f", "# New.\nf() { g; }", "#!/bin/sh\n# New.\nf() { g; }\n"},
		{"a.rs", "//! Crate.\n/// Old.\nfn f() {}\n", "f", "/// New.\nfn f() {}", "//! Crate.\n/// New.\nfn f() {}\n"},
		{"a.rs", "impl A {\n    /// Old.\n    fn f() {}\n}\n", "f", "", "impl A {\n}\n"},
		{"a.py", "# coding: utf-8\ndef f(): 1\n", "f", "# New.\ndef f(): 1", "# coding: utf-8\n# New.\ndef f(): 1\n"},
		{"a.py", "s = '''\n# text'''\ndef f(): 1\n", "f", "# F.\ndef f(): 1", "s = '''\n# text'''\n# F.\ndef f(): 1\n"},
		{
			"a.ts", "class A {\n  /** Old. */\n  // @ts-ignore\n  f() {}\n}\n", "f", "/**\n * New.\n */\nf() {}",
			"class A {\n  /**\n   * New.\n   */\n  // @ts-ignore\n  f() {}\n}\n",
		},
		{"a.md", "# A\n\n# B\ntext\n", "B", "# B\nnew", "# A\n\n# B\nnew\n"},
	})
}

func TestStringsAreNotIndented(t *testing.T) {
	const class = "class A:\n    def f(self):\n        pass\n"
	checkReplacing(t, []symbolCase{
		{
			"a.py", class, "f", "def f(self):  # Why.\n    return \"\"\"a\nb\n  c\"\"\"",
			"class A:\n    def f(self):  # Why.\n        return \"\"\"a\nb\n  c\"\"\"\n",
		},
		{
			"a.py", class, "f", "def f(self):\n        return '''a\nb'''",
			"class A:\n    def f(self):\n        return '''a\nb'''\n",
		},
		{
			"a.py", "class A:\n    def f(self):\n        return '''\nold'''\n", "f", "def f(self):\n    return 1",
			"class A:\n    def f(self):\n        return 1\n",
		},
		{"a.js", "class A {\n  f() {}\n}", "f", "f() {\n  g(`a\nb`)\n}", "class A {\n  f() {\n    g(`a\nb`)\n  }\n}"},
		{
			"a.rs", "mod m {\n  fn f() {}\n}", "f", "fn f() {\n  \"a\nb\"\n}",
			"mod m {\n  fn f() {\n    \"a\nb\"\n  }\n}",
		},
		{
			"a.rb", "class A\n  def f; end\nend\n", "f", "def f\n  <<T\na\nT\nend",
			"class A\n  def f\n    <<T\na\nT\n  end\nend\n",
		},
		{
			"a.sh", "{\n  f() { g; }\n}\n", "f", "f() {\n  cat <<T\na\nT\n}",
			"{\n  f() {\n    cat <<T\na\nT\n  }\n}\n",
		},
		{
			"a.php", "<?php\nclass A {\n  function f() {}\n}", "f", "function f() {\n  return <<<T\na\nT;\n}",
			"<?php\nclass A {\n  function f() {\n    return <<<T\na\nT;\n  }\n}",
		},
		{
			"a.lua", "do\n  function f() end\nend", "f", "function f()\n  g[[a\nb]]\nend",
			"do\n  function f()\n    g[[a\nb]]\n  end\nend",
		},
		{"a.go", "package p\nvar (\n\ta = 1\n)\n", "a", "a = `x\ny`", "package p\nvar (\n\ta = `x\ny`\n)\n"},
	})
}

func TestNothingElseIsLost(t *testing.T) {
	const class = "class A:\n    def f(self):\n        pass\n    def g(self):\n        pass\n"
	checkReplacing(t, []symbolCase{
		{"a.py", class, "f", "  def f(self):\n        pass\ndef h():\n    pass", "!A::g"},
		{"a.go", "package p\nfunc f() {\n\tg(1,\n}\nfunc h() {}\n", "f", "func f() {}", "!in doubt"},
		{"a.ts", "type Row = load('./db').Table<string> & {\n  id: number\n}\n", "Row", "type Row = 1", "!in doubt"},
		{"a.go", "package p\r\nfunc f() {}\r\n", "f", "func f() {\n}", "package p\r\nfunc f() {\r\n}\r\n"},
		{"a.go", "package p\nfunc f() {}\n", "f", "func f() {\r\n}\r\n", "package p\nfunc f() {\n}\n"},
	})
}

func TestInsert(t *testing.T) {
	const functions = "package p\n\n// F.\n//go:noinline\nfunc f() {}\n"
	const class = "class A:\n    def f(self):\n        pass\n\n\nx = 1\n"
	const object = "const o = {\n  a() {},\n  b() {}\n}\n"
	for where, cases := range map[string][]symbolCase{
		Before: {
			{"a.go", functions, "f", "func g() {}", strings.Replace(functions, "// F", "func g() {}\n\n// F", 1)},
			{"a.js", object, "b", "c() {}", "const o = {\n  a() {},\n  c() {},\n  b() {}\n}\n"},
			{"a.sh", "#!/bin/sh\nf() { x; }\n", "f", "g() { x; }", "#!/bin/sh\ng() { x; }\nf() { x; }\n"},
			{"a.go", functions, "f", " ", "!give the code"},
		},
		After: {
			{"a.go", functions, "f", "func g() {}", functions + "\nfunc g() {}\n"},
			{"a.go", "package p\r\nvar a = 1 // A.", "a", "var b = 2", "package p\r\nvar a = 1 // A.\r\nvar b = 2"},
			{"a.js", object, "a", "c() {}", "const o = {\n  a() {},\n  c() {},\n  b() {}\n}\n"},
			{"a.js", object, "b", "c() {}", "const o = {\n  a() {},\n  b() {},\n  c() {}\n}\n"},
			{"a.js", "const A = 1, B = 2;\n", "A", "const C = 3;", "const A = 1, B = 2;\nconst C = 3;\n"},
			{"a.ts", "export const A = 1, B = 2;\n", "B", "let c;", "export const A = 1, B = 2;\nlet c;\n"},
			{"E.java", "enum E { A, B; }", "B", "C", "enum E { A, B, C; }"},
			{
				"a.py", class, "f", "def g(self):\n    '''a\nb'''",
				strings.Replace(class, "pass\n", "pass\n\n    def g(self):\n        '''a\nb'''\n", 1),
			},
		},
		Into: {
			{
				"a.py", class, "A", "def g(self):\n    pass",
				strings.Replace(class, "pass\n", "pass\n\n    def g(self):\n        pass\n", 1),
			},
			{
				"a.py", class, "f", "  g()\n  h()",
				strings.Replace(class, "pass\n", "pass\n        g()\n        h()\n", 1),
			},
			{"a.js", object, "o", "c() {}", "const o = {\n  a() {},\n  b() {},\n  c() {}\n}\n"},
			{
				"A.java", "class A {}\n", "A", "void f() {\n    g();\n}",
				"class A {\n    void f() {\n        g();\n    }\n}\n",
			},
			{
				"a.go", "package p\ntype T struct {\n\ta int\n}\n", "T", "b int",
				"package p\ntype T struct {\n\ta int\n\tb int\n}\n",
			},
			{"a.c", "struct s {\n\tint a;\n};", "s", "// B.\nint b;", "struct s {\n\tint a;\n\t// B.\n\tint b;\n};"},
			{"a.rs", "enum E {\n    A,\n}\n", "E", "B", "enum E {\n    A,\n    B,\n}\n"},
			{"a.rs", "enum E {\n    A,\n}\n", "E", "B,", "enum E {\n    A,\n    B,\n}\n"},
			{"a.rb", "class A\n  X = 1\nend\n", "A", "def f\nend", "class A\n  X = 1\n  def f\n  end\nend\n"},
			{"a.md", "# A\ntext\n\n# B\n", "A", "more", "# A\ntext\n\nmore\n\n# B\n"},
			{"a.go", "package p\nvar a = 1\n", "a", "b", "!no block"},
		},
		"beside": {{"a.go", functions, "f", "x", "!use before, after or into"}},
	} {
		for _, c := range cases {
			c.check(t, func(s *Source, symbol *facts.Symbol) (*Source, error) {
				return s.Insert(symbol, where, c.given)
			})
		}
	}
}
