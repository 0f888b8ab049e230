package lang

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"testing"

	"codetree/internal/code/facts"
)

func symbolIDs(o *facts.Outline) []string {
	ids := make([]string, len(o.Symbols))
	for i := range o.Symbols {
		ids[i] = o.Symbols[i].ID("")
	}
	return ids
}

func TestAnUnfinishedLineLosesNoSymbol(t *testing.T) {
	braces := []string{"call(a,", "if (a) {", `b = "text`}
	for _, c := range []struct {
		path string
		// file holds two functions, with %s where a line is being typed in the first.
		file  string
		typed []string
	}{
		{"a.c", "void a(void) {\n  one();\n  %s\n}\n\nvoid b(void) {\n  two(\"\");\n}\n", braces},
		{"a.cc", "namespace n {\nvoid A::a() {\n  %s\n}\n\nvoid A::b() {\n  two(\"\");\n}\n}\n", braces},
		{"a.m", "@implementation A\n- (void)a {\n  %s\n}\n\n- (void)b {\n  two(\"\");\n}\n@end\n", braces},
		{"a.cs", "class A\n{\n  void a()\n  {\n    %s\n  }\n\n  void b()\n  {\n    two(\"\");\n  }\n}\n", braces},
		{"a.java", "class A {\n  void a() {\n    %s\n  }\n\n  void b() {\n    two(\"\");\n  }\n}\n", braces},
		{"a.go", "package a\n\nfunc a() {\n\t%s\n}\n\nfunc b() {\n\ttwo(\"\")\n}\n", braces},
		{"a.rs", "fn a() {\n  %s\n}\n\nfn b() {\n  two(\"\");\n}\n", braces},
		{"a.ts", "function a() {\n  %s\n}\n\nfunction b() {\n  two(\"\")\n}\n", braces},
		{"a.kt", "class A {\n  fun a() {\n    %s\n  }\n\n  fun b() {\n    two(\"\")\n  }\n}\n", braces},
		{"a.swift", "class A {\n  func a() {\n    %s\n  }\n\n  func b() {\n    two(\"\")\n  }\n}\n", braces},
		{"a.php", "<?php\nclass A {\n  function a() {\n    %s\n  }\n\n  function b() {\n    two(\"\");\n  }\n}\n", braces},
		{"a.zig", "fn a() void {\n  %s\n}\n\nfn b() void {\n  two(\"\");\n}\n", braces},
		{"a.sol", "contract A {\n  function a() public {\n    %s\n  }\n\n  function b() public {\n    two(\"\");\n  }\n}\n", braces},
		{"a.rb", "class A\n  def a\n    %s\n  end\n\n  def b\n    two('')\n  end\nend\n", []string{"call(a,", "if a", "a.", "a.each do |b|"}},
		{"a.lua", "function a()\n  %s\nend\n\nfunction b()\n  two('')\nend\n", []string{"call(a,", "if a then", "b ="}},
		{"a.sh", "a() {\n  one\n  %s\n}\n\nb() {\n  two\n}\n", []string{"if a; then", "a |", `b="text`}},
	} {
		whole, _ := Extract(facts.DialectOf(c.path), fmt.Appendf(nil, c.file, ""))
		if len(whole.ErrorLines) > 0 || len(whole.Symbols) < 2 {
			t.Fatalf("%s: errors at %v, symbols %v", c.path, whole.ErrorLines, symbolIDs(whole))
		}
		for _, typed := range c.typed {
			got, _ := Extract(facts.DialectOf(c.path), fmt.Appendf(nil, c.file, typed))
			if !slices.Equal(symbolIDs(got), symbolIDs(whole)) || len(got.ErrorLines) == 0 {
				t.Errorf("%s with %q: errors at %v, symbols %v, want %v", c.path, typed, got.ErrorLines, symbolIDs(got), symbolIDs(whole))
			}
		}
	}
}

func TestContentDecidesTheLanguage(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"a.h", "/* class A { */ int size(const char *class);", "c"},
		{"a.h", "#ifdef __cplusplus\nextern \"C\" {\n#endif\nint f(void);\n#ifdef __cplusplus\n}\n#endif\n", "c"},
		{"a.h", "class A {};", "cpp"},
		{"a.h", "struct A { int size() const; };", "cpp"},
		{"a.h", "std::string name();", "cpp"},
		{"a.h", "@interface A : B\n@end\n", "objc"},
		{"a.mm", "namespace a { void f() {} }", "objc"},
		{"run", "#!/bin/sh -e\nf() { :; }\n", "bash"},
		{"run", "#!/usr/bin/env -S bash -e\n", "bash"},
		{"run", "#!/usr/bin/env python3\n", ""},
		{"LICENSE", "sh", ""},
	} {
		if got, _ := Extract(facts.DialectOf(c.path), []byte(c.text)); got.Language != c.want || len(got.ErrorLines) > 0 {
			t.Errorf("%s holding %q: language %q with errors at %v, want %q", c.path, c.text, got.Language, got.ErrorLines, c.want)
		}
	}
}

// Every cut of a fixture, and every tail, leaves some bracket or keyword without its partner.
func TestBlankingTakesAnyPieceOfAFile(t *testing.T) {
	eachFixture(t, func(t *testing.T, path string, text []byte) {
		l := languageOf(facts.DialectOf(path).Name, string(text))
		if l == nil || l.blank == nil {
			return
		}
		const window = 120
		var piece []byte
		defer func() {
			if fault := recover(); fault != nil {
				t.Errorf("%q: %v", piece, fault)
			}
		}()
		for cut := range len(text) {
			piece = text[max(0, cut-window):cut]
			l.blank(slices.Clone(piece))
		}
	})
}

// Mending this file gives a text on which the grammar's error recovery loops without reading.
func TestALoopingParseIsCutShort(t *testing.T) {
	text, err := os.ReadFile("testdata/Gaps.swift")
	if err != nil {
		t.Fatal(err)
	}
	const cut = "catch {"
	got, _ := Extract(facts.DialectOf("a.swift"), text[:bytes.Index(text, []byte(cut))+len(cut)])
	if !slices.Contains(symbolIDs(got), "::File::close#method") {
		t.Errorf("symbols %v, unparsed %q", symbolIDs(got), got.Unparsed)
	}
}
