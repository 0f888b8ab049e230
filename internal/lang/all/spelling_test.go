package all_test

import (
	"slices"
	"testing"

	"codetree/internal/code/facts"
	"codetree/internal/index/grep"
	"codetree/internal/lang/all"
	"codetree/internal/lang/langtest"
	"codetree/internal/lang/table"
)

// A question that comes before the index would miss a file that fails this.
func TestEveryNameIsSpelledAsItsLanguageSays(t *testing.T) {
	langtest.EachFixture(t, func(t *testing.T, f langtest.Fixture) {
		dialect, text := table.DialectOf(f.Name), all.Text(table.DialectOf(f.Name), f.Text).Bytes
		check := func(name string, _ int) {
			isInText := func(spelling string) bool { return grep.HasWord(text, grep.LongestWord(spelling)) }
			_, isAnyCase := facts.CutAnyCaseKey(name)
			isKey := name == facts.IncludesText || isAnyCase
			if !isKey && !slices.ContainsFunc(all.Spellings(dialect, name), isInText) {
				t.Errorf("nothing in the text spells %q", name)
			}
		}
		outline, uses := all.Extract(dialect, text)
		uses.EachName(check)
		for _, symbol := range outline.Symbols {
			check(symbol.Name, 1)
		}
	})
}
