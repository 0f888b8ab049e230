package syntax

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"

	"codetree/internal/code/facts"
)

// flatten.c reads tree-sitter's private layout, and this holds it to what the public cursor shows.
func TestFlatTreesAreWhatTheCursorWalks(t *testing.T) {
	fixtures, err := filepath.Glob("../../../gitindex/lang/testdata/*.golden")
	if err != nil || len(fixtures) == 0 {
		t.Fatal("no fixtures", err)
	}
	for _, golden := range fixtures {
		name := strings.TrimSuffix(golden, ".golden")
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if g := ForDialect(facts.DialectOf(name).Name); g != nil {
			compareWithCursor(t, name, g, string(source))
			compareWithCursor(t, name+" without some brackets", g, strings.NewReplacer(";\n", "\n", "))", ")").Replace(string(source)))
		}
	}
	compareWithCursor(t, "an empty file", Go, "")
	compareWithCursor(t, "deep nesting", Python, "x = "+strings.Repeat("[", maxNesting-1)+strings.Repeat("]", maxNesting-1))
}

func compareWithCursor(t *testing.T, name string, g *Grammar, source string) {
	tree, err := g.Parse(source, source)
	if err != nil {
		t.Fatal(name, err)
	}
	defer tree.Close()
	var got, want []string
	for _, n := range tree.nodes[1:] {
		got = append(got, fmt.Sprint(n.start, n.end, n.parent, n.after, n.symbol, n.flags&flagMissing != 0, g.fields[n.field]))
	}

	root, err := sitter.ParseCtx(t.Context(), []byte(source), sitter.NewLanguage(g.language))
	if err != nil {
		t.Fatal(name, err)
	}
	cursor := sitter.NewTreeCursor(root)
	var walk func(parent int)
	walk = func(parent int) {
		n, field := cursor.CurrentNode(), cursor.CurrentFieldName()
		want = append(want, "")
		index := len(want)
		if cursor.GoToFirstChild() {
			for more := true; more; more = cursor.GoToNextSibling() {
				walk(index)
			}
			cursor.GoToParent()
		}
		want[index-1] = fmt.Sprint(n.StartByte(), n.EndByte(), parent, len(want)+1, uint16(n.Symbol()), n.IsMissing(), field)
	}
	walk(0)
	if !slices.Equal(got, want) {
		at := 0
		for at < min(len(got), len(want)) && got[at] == want[at] {
			at++
		}
		t.Errorf("%s: from node %d on, got %q, want %q", name, at+1, got[at:min(at+1, len(got))], want[at:min(at+1, len(want))])
	}
}
