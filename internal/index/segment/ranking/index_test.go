package ranking

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"codetree/internal/code/facts"
)

// The names make foobar a word of some symbols and a compound of others.
func TestPostingsAreTheDocumentsTerms(t *testing.T) {
	name := rapid.SampledFrom([]string{"foo_bar", "FooBar", "foobar", "foo", "bar_baz", "x"})
	rapid.Check(t, func(t *rapid.T) {
		var analyzer Analyzer
		documents := make([]Document, rapid.IntRange(0, 40).Draw(t, "symbols"))
		var chosen []int
		for i := range documents {
			own, owner, doc := name.Draw(t, "name"), name.Draw(t, "owner"), name.Draw(t, "doc")
			documents[i] = analyzer.Document(&facts.Symbol{Name: own, Qualified: owner + "::" + own, Doc: doc})
			if rapid.Bool().Draw(t, "chosen") {
				chosen = append(chosen, i)
			}
		}
		data, err := Build(documents)
		if err != nil {
			t.Fatal(err)
		}
		index, err := Open(data)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{"foobar", "barbaz", "foo", "x", "absent"} {
			var wantAll, wantChosen, all, among []string
			for i, doc := range documents {
				if at := slices.IndexFunc(doc.terms, func(t term) bool { return string(t.text) == text }); at >= 0 {
					wantAll = append(wantAll, fmt.Sprint(i, doc.terms[at].hit))
					if slices.Contains(chosen, i) {
						wantChosen = append(wantChosen, wantAll[len(wantAll)-1])
					}
				}
			}
			err := index.Each(text, func(i int, hit Hit) { all = append(all, fmt.Sprint(i, hit)) })
			if err != nil || !slices.Equal(all, wantAll) {
				t.Fatalf("Each(%s) = %q, %v; want %q", text, all, err, wantAll)
			}
			err = index.Among(text, chosen, func(i int, hit Hit) { among = append(among, fmt.Sprint(i, hit)) })
			if err != nil || !slices.Equal(among, wantChosen) {
				t.Fatalf("Among(%s) = %q, %v; want %q", text, among, err, wantChosen)
			}
		}
	})
}
