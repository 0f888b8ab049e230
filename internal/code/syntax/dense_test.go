package syntax

import (
	"os"
	"slices"
	"testing"

	"codetree/internal/code/facts"
)

// To most grammars this C file is full of errors, and recovering from those looks at every column of a table.
func TestDenseTablesGiveTheSameTrees(t *testing.T) {
	source, err := os.ReadFile("dense.c")
	if err != nil {
		t.Fatal(err)
	}
	for _, dialect := range facts.Dialects() {
		linked := ForDialect(dialect.Name)
		if linked == nil {
			continue
		}
		var trees [2]*Tree
		for i := range trees {
			g := &Grammar{open: linked.open}
			g.parsedBytes.Store(int64(i) << 30)
			trees[i], err = g.Parse(string(source), string(source))
			if err != nil {
				t.Fatalf("%s: %v", dialect.Name, err)
			}
			defer trees[i].Close()
		}
		if !slices.Equal(trees[0].nodes, trees[1].nodes) {
			t.Errorf("%s: the trees differ", dialect.Name)
		}
	}
}
