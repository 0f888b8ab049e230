package diffing

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// anyLine repeats itself often, and imitates the syntax of a diff.
var anyLine = rapid.Custom(func(t *rapid.T) string {
	text := rapid.OneOf(
		rapid.SampledFrom([]string{
			"", "}", "-- x", "++ y", "@@ -1 +1 @@", `\ No newline`, "é\t", "\uFEFFa", "a\rb", "caf\xe9",
		}),
		rapid.StringMatching(`[a-z]{1,3}`),
	).Draw(t, "text")
	return text + rapid.SampledFrom([]string{"\n", "\n", "\r\n"}).Draw(t, "end")
})

func mutate(t *rapid.T, lines []string) []string {
	lines = slices.Clone(lines)
	for range rapid.IntRange(1, 6).Draw(t, "edits") {
		from := rapid.IntRange(0, len(lines)).Draw(t, "from")
		to := min(len(lines), from+rapid.IntRange(0, 4).Draw(t, "length"))
		lines = slices.Replace(lines, from, to, rapid.SliceOfN(anyLine, 0, 4).Draw(t, "new")...)
	}
	return lines
}

func someLines(t *rapid.T) []string {
	n := rapid.SampledFrom([]int{0, 1, 5, 30, 150}).Draw(t, "size")
	return rapid.SliceOfN(anyLine, n, n+5).Draw(t, "lines")
}

func join(t *rapid.T, lines []string) []byte {
	text := strings.Join(lines, "")
	if rapid.Bool().Draw(t, "no final newline") {
		text = strings.TrimSuffix(text, "\n")
	}
	return []byte(text)
}

// patcher runs the real patch program, and allows it neither fuzz nor an offset.
func patcher(t *testing.T) func(t rapid.TB, name string, content []byte, diff string) []byte {
	if version, _ := exec.Command("patch", "--version").Output(); !bytes.Contains(version, []byte("GNU")) {
		t.Skip("GNU patch is not installed")
	}
	dir := t.TempDir()
	return func(t rapid.TB, name string, content []byte, diff string) []byte {
		if diff == "" {
			return content
		}
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
		cmd := exec.Command("patch", "-p1", "--binary", "--fuzz=0", "--force")
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(diff)
		if out, err := cmd.CombinedOutput(); err != nil || bytes.Contains(out, []byte("offset")) {
			t.Fatalf("patch: %v\n%s\n%s", err, out, diff)
		}
		patched, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return patched
	}
}

func TestPatchGivesTheNewBytes(t *testing.T) {
	apply := patcher(t)
	rapid.Check(t, func(t *rapid.T) {
		lines := someLines(t)
		before, after := join(t, lines), join(t, mutate(t, lines))
		name := rapid.SampledFrom([]string{"f.go", "a b.go", "日本.go", "-q\"\n.go"}).Draw(t, "name")
		diff := Lines(before, Everything(), after, Everything()).Unified(name)
		if got := apply(t, name, before, diff); !bytes.Equal(got, after) {
			t.Fatalf("got %q, want %q\n%s", got, after, diff)
		}
	})
}

func TestPatchOfASpanChangesOnlyThatSpan(t *testing.T) {
	apply := patcher(t)
	rapid.Check(t, func(t *rapid.T) {
		above, span, below := someLines(t), rapid.SliceOfN(anyLine, 1, 30).Draw(t, "span"), someLines(t)
		edited := mutate(t, span)
		text := func(parts ...[]string) []byte { return []byte(strings.Join(slices.Concat(parts...), "")) }
		before := text(above, span, below)
		diff := Lines(before, Span{len(above) + 1, len(above) + len(span)},
			text(above, edited, mutate(t, below)), Span{len(above) + 1, len(above) + len(edited)}).Unified("f")
		if got, want := apply(t, "f", before, diff), text(above, edited, below); !bytes.Equal(got, want) {
			t.Fatalf("got %q, want %q\n%s", got, want, diff)
		}
	})
}

func TestUnifiedUsesTheFilesLineNumbers(t *testing.T) {
	got := Lines([]byte("x\na\nb\nc\n"), Span{2, 4}, []byte("x\ny\nz\na\nB\nc\n"), Span{4, 6}).Unified("f")
	if want := "--- a/f\n+++ b/f\n@@ -2,3 +4,3 @@\n a\n-b\n+B\n c\n"; got != want {
		t.Errorf("got:\n%s", got)
	}
}

func BenchmarkLinesWithoutAnchors(b *testing.B) {
	var before, after []byte
	for i := range 500_000 {
		before, after = fmt.Appendln(before, i*i%7), fmt.Appendln(after, i*i%11)
	}
	for b.Loop() {
		Lines(before, Everything(), after, Everything())
	}
}
