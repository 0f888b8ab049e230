package diffing

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"codetree/internal/base/textedit"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
)

func TestReplace(t *testing.T) {
	for _, c := range []struct{ name, content, old, replacement, want string }{
		{"LF matches CRLF", "a\r\nb\r\nc\r\n", "a\nb", "a\nx\ny", "a\r\nx\r\ny\r\nc\r\n"},
		{"CRLF matches LF", "a\nb\n", "a\r\nb", "c", "c\n"},
		{"mixed ends stay", "a\r\nb\nc\r\nd\n", "a\nb\nc\nd\n", "A\nB\nc\nD\n", "A\r\nB\nc\r\nD\n"},
		{"a split line keeps its end", "a\nb c\r\n", "b ", "b\n", "a\nb\r\nc\r\n"},
		{"no final newline", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"},
		{"CRLF spelled out", "a\n", "a", "a\r\nb", "a\r\nb\n"},
		{"BOM", "\uFEFFa\n", "a", "b", "\uFEFFb\n"},
		{"Latin-1 elsewhere", "caf\xe9\nx\n", "x", "é", "caf\xe9\né\n"},
		{"Latin-1 in the match", "a // caf\xe9\n", "a // caf\uFFFD", "b // caf\uFFFD", "b // caf\xe9\n"},
		{"a word of Latin-1 goes", "caf\xe9 \xfcber\n", "caf\uFFFD \uFFFDber", "\uFFFDber", "\xfcber\n"},
		{"words of Latin-1 swap", "caf\xe9 \xfcber", "caf\uFFFD \uFFFDber", "\uFFFDber caf\uFFFD", "\xfcber caf\xe9"},
		{"Latin-1 from elsewhere", "caf\xe9\n\xfcber\n", "\uFFFDber", "caf\uFFFD", "caf\xe9\ncaf\xe9\n"},
		{"Latin-1 on both sides", "\xe9 = 1, \xfc", "\uFFFD = 1, \uFFFD", "\uFFFD = 2, \uFFFD", "\xe9 = 2, \xfc"},
		{"a real U+FFFD", "a\n", "a", "\uFFFD", "\uFFFD\n"},
		{"to LF", "a\r\nb\r\n", "a\r\nb\r\n", "a\nb\n", "a\nb\n"},
		{"to CRLF", "a\nb\n", "a\nb\n", "a\r\nb\r\n", "a\r\nb\r\n"},
		{"a CR goes", "a\r\nb", "\r", "", "a\nb"},
		{"CRLF on both sides", "a\nb\n", "a\r\nb", "a\r\nx\r\nb", "a\nx\nb\n"},
		{
			"UTF-16", "\xff\xfea\x00\r\x00\n\x00", "a", "é\n😀",
			"\xff\xfe\xe9\x00\r\x00\n\x00\x3d\xd8\x00\xde\r\x00\n\x00",
		},
	} {
		got, _, err := Replace([]byte(c.content), Everything(), c.old, c.replacement, false)
		if err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestReplaceRefusesToGuessAtUndecodedBytes(t *testing.T) {
	for _, c := range []struct{ content, old, replacement string }{
		{"\xe9 \xfc\n", "\uFFFD \uFFFD", "\uFFFD"},
		{"a(\xe9), b(\xfc).\n", "a(\uFFFD), b(\uFFFD).", "b(\uFFFD), a(\uFFFD);"},
		{"\xe9\n\xfc\n", "\uFFFD\n\uFFFD\n", "\uFFFD\n"},
		{"\xe9 \xfc x\n", "x", "y\uFFFD"},
	} {
		got, _, err := Replace([]byte(c.content), Everything(), c.old, c.replacement, false)
		if err == nil || !strings.Contains(err.Error(), "not UTF-8") {
			t.Errorf("%q became %q, %v", c.content, got, err)
		}
	}
}

func TestReplaceNamesCandidates(t *testing.T) {
	const content = "func add(a, b int) int {\n\treturn a + b\n}\n\n" +
		"func sub(a, b int) int {\n\treturn a - b\n}\n// aaa\n"
	for old, want := range map[string]MatchError{
		"int {\n\treturn": {2, []Span{{1, 2}, {5, 6}}},
		"aa":              {2, []Span{{8, 8}, {8, 8}}},
		"func sub(a, b int) int {\n    return a-b\n}": {0, []Span{{5, 7}}},
		"func Add(a":       {0, []Span{{1, 1}}},
		"nothing like it.": {0, nil},
	} {
		var got *MatchError
		if _, _, err := Replace([]byte(content), Everything(), old, "x", false); !errors.As(err, &got) {
			t.Fatalf("%q: %v", old, err)
		}
		if got.Matches != want.Matches || !slices.Equal(got.Candidates, want.Candidates) {
			t.Errorf("%q: got %+v, want %+v", old, *got, want)
		}
	}
}

func TestAnEditChangesOnlyTheMatchedBytes(t *testing.T) {
	orders := map[string]binary.AppendByteOrder{"\xff\xfe": binary.LittleEndian, "\xfe\xff": binary.BigEndian}
	rapid.Check(t, func(t *rapid.T) {
		bom := rapid.SampledFrom([]string{"", "\uFEFF", "\xff\xfe", "\xfe\xff"}).Draw(t, "bom")
		encode := func(text string) (raw []byte) {
			if orders[bom] == nil {
				return []byte(text)
			}
			for _, unit := range utf16.Encode([]rune(text)) {
				raw = orders[bom].AppendUint16(raw, unit)
			}
			return raw
		}
		piece := func(name string) []byte {
			return encode(strings.Join(rapid.SliceOfN(anyLine, 0, 5).Draw(t, name), ""))
		}
		head := slices.Concat([]byte(bom), encode("x"), piece("head"))
		match := slices.Concat(encode("<"), piece("match"), encode(">"))
		tail := piece("tail")
		shown := func(raw []byte) string { return textedit.WithLF(string(textfile.Decode(raw).Bytes)) }
		old := shown(slices.Concat([]byte(bom), match))
		replacement := shown([]byte("[" + strings.Join(mutate(t, splitLines(old)), "") + "]"))
		content := slices.Concat(head, match, tail)

		edited, count, err := Replace(content, Everything(), old, replacement, false)
		if err != nil || count != 1 || !bytes.HasPrefix(edited, head) || !bytes.HasSuffix(edited[len(head):], tail) {
			t.Fatalf("%q became %q (%d, %v)", content, edited, count, err)
		}
		if got, want := shown(edited), strings.Replace(shown(content), old, replacement, 1); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func FuzzReplace(f *testing.F) {
	f.Add([]byte("a\r\nb\nb\xe2\x82"), "b", "c\n", true)
	f.Add([]byte("\xff\xfea\x00\x00\xdc\x00\xdc\x00\xd8b\x00\n"), "a\uFFFD", "\uFFFD\n", false)
	f.Add([]byte("\xef\xbb\xbf\xf0\x9f\x98 aaa\r"), "aa", "", false)
	f.Fuzz(func(t *testing.T, content []byte, old, replacement string, all bool) {
		d := textedit.Open(content)
		if want := textedit.WithLF(string(textfile.Decode(content).Bytes)); d.Text != want {
			t.Fatalf("edits see %q, and reads %q", d.Text, want)
		}
		isPlain := !strings.HasPrefix(d.Text, "\uFEFF") && !strings.Contains(d.Text, "\r\n")
		if same := Rewrite(content, d.Text); isPlain && !bytes.Equal(same, content) {
			t.Fatalf("writing the same text gave %q", same)
		}
		edited, count, err := Replace(content, Everything(), old, replacement, all)
		if err != nil || strings.HasSuffix(old, "\r") {
			return
		}
		if count != strings.Count(d.Text, textedit.WithLF(old)) || !all && count != 1 {
			t.Fatalf("%d replacements", count)
		}
		// Next to stray bytes, a lone CR or a BOM, the same characters can read differently.
		if strings.ContainsAny(d.Text+textedit.WithLF(replacement), "\r\uFFFD\uFEFF") {
			return
		}
		want := strings.ReplaceAll(d.Text, textedit.WithLF(old), textedit.WithLF(replacement))
		if got := textedit.Open(edited).Text; got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestRewriteKeepsTheFilesHabits(t *testing.T) {
	got := Rewrite([]byte("\uFEFFa\r\nb\ncaf\xe9\r\n"), "new\na\nb\ncaf\uFFFD\nend\n")
	if want := "\uFEFFnew\r\na\r\nb\ncaf\xe9\r\nend\r\n"; string(got) != want {
		t.Errorf("got %q", got)
	}
}

func TestReplaceSymbol(t *testing.T) {
	const method = "class A:\n    # Old.\n    «def f():\n        return 1»\nx\n"
	const edited = "class A:\n    # Old.\n    def f():\n        return 2\nx\n"
	for _, c := range []struct{ name, marked, definition, want string }{
		{"whole lines", method, "    def f():\n        return 2\n", edited},
		{"bare", method, "def f():\n        return 2", edited},
		{"from the margin", method, "def f():\n    return 2\n", edited},
		{"with a comment", method, "# New.\ndef f():\n    return 2\n", strings.Replace(edited, "Old", "New", 1)},
		{"a directive stays", "// Old.\n//go:embed a\n«var a»\n", "// New.\nvar b", "//go:embed a\n// New.\nvar b\n"},
		{"deleted", "a\n  «b»\nc\n", "", "a\nc\n"},
		{"line repeated", "export «const a = 1»;\r\n", "export const a = 2;\n", "export const a = 2;\r\n"},
		{"line not repeated", "export «const a = 1»;\n", "const a = 2", "export const a = 2;\n"},
		{"shared line", "class A { «m() {}» }\n", "m() { x }", "class A { m() { x } }\n"},
	} {
		head, rest, _ := strings.Cut(c.marked, "«")
		span, tail, _ := strings.Cut(rest, "»")
		symbol := &facts.Symbol{Start: positionAfter(head), End: positionAfter(head + span)}
		if got := ReplaceSymbol([]byte(head+span+tail), symbol, c.definition); string(got) != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func positionAfter(text string) facts.Position {
	column := len(text) - 1 - strings.LastIndexByte(text, '\n')
	return facts.Position{Line: int32(1 + strings.Count(text, "\n")), Column: int32(column)}
}
