package rust

import "testing"

func TestAClosuresPatternNamesItsTypeOnce(t *testing.T) {
	for _, pattern := range []string{"Point(a)", "Point { a }", "a: Point"} {
		_, uses := reader.Extract(Language.Name, "fn f() { |"+pattern+"| (); }")
		if len(uses.Refs) != 1 {
			t.Errorf("|%s| gives %d references", pattern, len(uses.Refs))
		}
	}
}
