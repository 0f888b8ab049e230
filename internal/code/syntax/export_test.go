package syntax

import (
	"context"
	"fmt"
	"slices"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
)

// MaxNesting is the deepest that a tree may be nested without being cut.
const MaxNesting = maxNesting

// CompareWithCursor checks the flat tree of a source against what the public cursor walks.
func CompareWithCursor(t *testing.T, name string, g *Grammar, source string) {
	tree, err := g.Parse(source, source)
	if err != nil {
		t.Fatal(name, err)
	}
	defer tree.Close()
	var got, want []string
	for _, n := range tree.nodes[1:] {
		missing := n.flags&flagMissing != 0
		got = append(got, fmt.Sprint(n.start, n.end, n.parent, n.after, n.symbol, missing, g.fields[n.field]))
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
		after, symbol := len(want)+1, uint16(n.Symbol())
		want[index-1] = fmt.Sprint(n.StartByte(), n.EndByte(), parent, after, symbol, n.IsMissing(), field)
	}
	walk(0)
	if !slices.Equal(got, want) {
		at := 0
		for at < min(len(got), len(want)) && got[at] == want[at] {
			at++
		}
		got, want = got[at:min(at+1, len(got))], want[at:min(at+1, len(want))]
		t.Errorf("%s: from node %d on, got %q, want %q", name, at+1, got, want)
	}
}

// CompareWithDense checks that a grammar gives the same tree from its own tables and from dense ones.
func CompareWithDense(t *testing.T, name string, linked *Grammar, source string) {
	var trees [2]*Tree
	for i := range trees {
		g := &Grammar{Open: linked.Open, ZeroedScanner: linked.ZeroedScanner}
		g.parsedBytes.Store(int64(i) << 30)
		tree, err := g.Parse(source, source)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		defer tree.Close()
		trees[i] = tree
	}
	if !slices.Equal(trees[0].nodes, trees[1].nodes) {
		t.Errorf("%s: the trees differ", name)
	}
}

// ParseWithMalloc parses as the binding does: with the grammar's own tables, no arena, and no flat tree.
func ParseWithMalloc(b *testing.B, g *Grammar, source []byte) {
	g.once.Do(g.load)
	parser := sitter.NewParser()
	defer parser.Close()
	parser.SetLanguage(sitter.NewLanguage(g.language))
	tree, err := parser.ParseCtx(context.Background(), nil, source)
	if err != nil {
		b.Fatal(err)
	}
	tree.Close()
}

// UseDenseTables decides which tables the next parse of a small text has.
func UseDenseTables(g *Grammar, dense bool) {
	g.parsedBytes.Store(0)
	if dense {
		g.parsedBytes.Store(1 << 30)
	}
}
