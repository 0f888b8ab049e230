package oracle

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"codetree/bench/internal/corpus"
)

const goSource = `package demo

type Sizer interface{ Size() int }

type Box struct{ n int }

func (b *Box) Size() int { return b.n }

func use(s Sizer, é *Box) {
	é.n = s.Size()
	f := (&Box{n: 1}).Size
	_, _ = f(), &é.n
}
`

func TestGoOracle(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{
		"go.mod":   "module demo\n\ngo 1.22\n",
		"a.go":     goSource,
		"never.go": "//go:build ignore\n\npackage demo\n",
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "-m", "Start"}} {
		if _, err := corpus.Git(dir, args...); err != nil {
			t.Fatal(err)
		}
	}
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		t.Fatal(err)
	}
	text, err := Run("go", dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.ReplaceAll(strings.TrimSpace(text), "\t", " "), "\n")
	rows = slices.DeleteFunc(rows, func(row string) bool { return strings.HasPrefix(row, "commit ") })
	want := `call a.go:3:23 a.go 10 10
field a.go:5:18 a.go 5 18 n
file a.go
function a.go:3:23 a.go 3 23 Size
function a.go:7:15 a.go 7 15 Size
function a.go:9:6 a.go 9 6 use
indirect a.go 12 10
other a.go:3:6 a.go 3 6 Sizer
other a.go:5:6 a.go 5 6 Box
override a.go:7:15 a.go:3:23
read a.go:5:18 a.go 7 37
stored a.go:7:15
uncompiled never.go
use a.go:5:18 a.go 12 17
write a.go:5:18 a.go 10 4
write a.go:5:18 a.go 11 13`
	if got := strings.Join(rows, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
