package render

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"codetree/diffing"
	"codetree/gitindex"
	"codetree/query"
)

// replies gives a way to write each kind of reply, with one text in every place that a repository can fill.
func replies(text string) map[string]func(*Writer) {
	symbol := query.Symbol{ID: text, Name: text, Path: text, Signature: text, Doc: text, LineStart: 1, LineEnd: 1}
	symbols := slices.Repeat([]query.Symbol{symbol}, 50)
	elsewhere := &query.Elsewhere{
		Files: []query.FileMentions{{Path: text, Lines: []int{1}}}, Lines: 1,
		Unsearched: []gitindex.Skipped{{Path: text}}, TotalUnsearched: 1,
	}
	site := query.Reference{Path: text, Line: 1, Text: text, From: text, To: text, Reason: text}
	references := func(relation string) func(*Writer) {
		return func(w *Writer) {
			w.References(&query.ReferencesResult{
				Target: text, Relation: relation, Results: []query.Reference{site}, Total: 1, Notes: []string{text},
				Tests: []query.Test{{Path: text, Name: text}}, Elsewhere: elsewhere,
			}, query.ReferencesRequest{})
		}
	}
	change := query.SymbolChange{
		Symbol: symbol, Change: diffing.Signature, OldSignature: text, Elsewhere: elsewhere,
		Callers: slices.Repeat([]query.Caller{{Path: text, From: text}}, 9),
	}
	return map[string]func(*Writer){
		"search": func(w *Writer) {
			w.Search(&query.SearchResult{Results: symbols, Total: 50}, query.SearchRequest{})
		},
		"grep": func(w *Writer) {
			lines := []query.Line{{Path: text, Text: text, Symbol: text}}
			w.Grep(&query.GrepResult{Results: lines, Total: 1}, query.GrepRequest{})
		},
		"outline": func(w *Writer) {
			w.Outline(&query.OutlineResult{Path: text, Symbols: symbols, Imports: []query.Import{{Module: text}}}, 0)
		},
		"symbol": func(w *Writer) {
			w.Symbol(&query.SymbolResult{
				Symbol: symbol, Excerpt: &query.Excerpt{LineEnd: 1}, References: symbols, Elsewhere: elsewhere,
			})
		},
		"impact":   references(query.Impact),
		"callees":  references(query.Callees),
		"mentions": references(query.Mentions),
		"changes": func(w *Writer) {
			w.Changes(&query.ChangesResult{
				Results: []query.SymbolChange{change}, Files: []query.FileChange{{Path: text, Symbols: 1}},
				Total: 1, TotalFiles: 1,
			}, 0)
		},
		"explore": func(w *Writer) {
			chain := slices.Repeat([]query.ChainLink{{QualifiedName: text, Path: text, Line: 1}}, 20)
			w.Explore(&query.ExploreResult{Results: symbols, Chains: [][]query.ChainLink{chain}, Budget: w.Budget})
		},
		"summary": func(w *Writer) {
			w.Summary(&query.SummaryResult{Name: text, EntryPoints: []string{text, text}, CentralSymbols: symbols})
		},
	}
}

func TestNoHugeItemBurstsTheBudget(t *testing.T) {
	for name, write := range replies(strings.Repeat("x", 1<<16)) {
		w := &Writer{Budget: 12_000}
		write(w)
		if size := len(w.String()); size > w.Budget || !strings.Contains(w.String(), "…") {
			t.Errorf("%s: %d bytes, or no mark of the cut", name, size)
		}
	}
}

func TestARepositorysTextCannotForgeALineOrDriveATerminal(t *testing.T) {
	for name, write := range replies("a\nforged\x1b[2J") {
		for _, shell := range []bool{false, true} {
			w := &Writer{Shell: shell}
			write(w)
			if strings.Contains(w.String(), "\nforged") || shell && strings.Contains(w.String(), "\x1b") {
				t.Errorf("%s: %q", name, w.String())
			}
		}
	}
}

func TestCursorsLeadThroughEveryItemOnce(t *testing.T) {
	const total = 100
	cursor := regexp.MustCompile(`\[\d+ more of 100; next_cursor=(\d+)\]\n$`)
	want := ""
	for i := range total {
		want += fmt.Sprintf("item %d\n", i)
	}
	for _, budget := range []int{1, 200, 333, 5000} {
		got := ""
		for offset, more := 0, true; more; {
			w := &Writer{Budget: budget}
			w.page(offset, total-offset, total, func(i int) { w.Printf("item %d\n", offset+i) })
			if budget > footerRoom && len(w.String()) > budget {
				t.Errorf("budget %d: a page has %d bytes", budget, len(w.String()))
			}
			got += cursor.ReplaceAllString(w.String(), "")
			next := cursor.FindStringSubmatch(w.String())
			more = next != nil
			if more {
				offset, _ = strconv.Atoi(next[1])
			}
		}
		if got != want {
			t.Errorf("budget %d: got %q", budget, got)
		}
	}
}

func TestADocCommentIsCutOnlyWithAWayToGetItAll(t *testing.T) {
	doc := strings.Repeat("word ", maxDocBytes) + "end"
	for _, whole := range []bool{false, true} {
		w := &Writer{Budget: 12_000}
		w.Symbol(&query.SymbolResult{Symbol: query.Symbol{Doc: doc}, WholeDoc: whole})
		if strings.Contains(w.String(), doc) != whole || strings.Contains(w.String(), "full=true") == whole {
			t.Errorf("whole %v: %q", whole, w.String())
		}
	}
}
