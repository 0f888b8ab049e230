package diffing

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"codetree/internal/code/facts"
)

var header = regexp.MustCompile(`^(class|function) (\w+)[^{]*`)

// version reads a toy language in which « and » enclose each symbol.
func version(path, marked string) Version {
	if marked == "" {
		return Version{}
	}
	outline := &facts.Outline{}
	var text strings.Builder
	open := int32(-1)
	for i, r := range marked {
		switch r {
		case '«':
			m := header.FindStringSubmatch(marked[i+len("«"):])
			s := facts.Symbol{
				Qualified: m[2], Kind: facts.Kind(m[1]), Signature: m[0], Parent: open,
				Start: positionAfter(text.String()),
			}
			if open >= 0 {
				s.Qualified = outline.Symbols[open].Qualified + "." + s.Qualified
			}
			open = int32(len(outline.Symbols))
			outline.Symbols = append(outline.Symbols, s)
		case '»':
			outline.Symbols[open].End = positionAfter(text.String())
			open = outline.Symbols[open].Parent
		default:
			text.WriteRune(r)
		}
	}
	return Version{path, []byte(text.String()), outline}
}

func TestSymbols(t *testing.T) {
	const (
		f     = "«function f() {\n  first step\n  second step\n}»\n"
		g     = "«function g() { 2 }»\n"
		h     = "«function h() { 3 }»\n"
		class = "«class C {\n  field\n  «function m() { 1 }»\n}»\n"
	)
	edit := func(text, old, replacement string) string { return strings.Replace(text, old, replacement, 1) }
	for _, c := range []struct{ name, a, newA, b, newB, want string }{
		{name: "shifted", a: f, newA: "\n\n" + f},
		{name: "line ends", a: f + class, newA: strings.ReplaceAll(f+class, "\n", "\r\n")},
		{name: "added and removed", a: f + g, newA: f + "// About h.\n" + h, want: "added h; removed g"},
		{name: "signature", a: f, newA: edit(f, "()", "(x)"), want: "signature f"},
		{name: "method", a: class, newA: edit(class, "1", "2"), want: "body C.m"},
		{name: "field", a: class, newA: edit(class, "field", "other"), want: "body C"},
		{
			name: "new method", a: class,
			newA: edit(class, "\n}", "\n\n  /**\n   * Doc.\n   */\n  «function n() {}»,\n}"),
			want: "added C.n",
		},
		{name: "first method", a: "«class C {}»", newA: "«class C {\n  «function m() {}»\n}»", want: "added C.m"},
		{
			name: "method's comment", a: class, newA: edit(class, "field\n", "field\n  // Doc.\n"),
			want: "outside +1 -0 [3]",
		},
		{
			name: "nested", a: "«function o() { " + g + "}»", newA: "«function o() { " + edit(g, "2", "4") + "}»",
			want: "body o; body o.g",
		},
		{name: "import", a: "import a\n\n" + f, newA: "import b\nimport c\n\n" + f, want: "outside +2 -1 [1]"},
		{name: "reordered", a: f + g + h, newA: g + h + f, want: "moved f"},
		{name: "overload put first", a: g, newA: "«function g(x) { 5 }»\n" + g, want: "added g"},
		{name: "other file", a: f + g, newA: g, newB: f, want: "moved f"},
		{name: "other file and edited", a: f, newB: edit(f, "first", "1st"), want: "moved f; body f"},
		{
			name: "namesake", a: f, newB: "«function f() {\n  nothing at all like the other\n}»",
			want: "removed f; added f",
		},
	} {
		var got []string
		pairs := []FilePair{{version("a", c.a), version("a", c.newA)}, {version("b", c.b), version("b", c.newB)}}
		for _, file := range Symbols(pairs) {
			for _, s := range file.Symbols {
				got = append(got, fmt.Sprint(s.Change, " ", cmp.Or(s.After, s.Before).Qualified))
			}
			if file.OutsideAdded+file.OutsideRemoved > 0 {
				added, removed := file.OutsideAdded, file.OutsideRemoved
				got = append(got, fmt.Sprintf("outside +%d -%d %v", added, removed, file.OutsideLines))
			}
		}
		if got := strings.Join(got, "; "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPairFiles(t *testing.T) {
	file := func(path, text string) Version { return Version{Path: path, Text: []byte(text)} }
	var got []string
	for _, p := range PairFiles(
		[]Version{
			file("kept", "a\n"), file("old/x", "same\n"), file("old/y", "same\n"),
			file("edited", "one\ntwo\nthree\n"), file("gone", "b\n"),
		},
		[]Version{
			file("kept", "b\n"), file("a/y", "same\n"), file("b/x", "same\n"),
			file("renamed", "one\n2\nthree\n"), file("new", "c\n"),
		},
	) {
		got = append(got, p.Before.Path+">"+p.After.Path)
	}
	if got, want := strings.Join(got, " "), "old/y>a/y old/x>b/x gone> kept>kept >new edited>renamed"; got != want {
		t.Errorf("got %s", got)
	}
}
