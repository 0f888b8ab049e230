package rust

import "testing"

func TestAClosuresPatternNamesItsTypeOnce(t *testing.T) {
	for _, pattern := range []string{"Point(a)", "Point { a }", "a: Point"} {
		_, uses := reader.Extract(Language.Name, "fn f() { |"+pattern+"| (); }")
		count := 0
		for i := range uses.Refs {
			if uses.Name(&uses.Refs[i]) == "Point" {
				count++
			}
		}
		if count != 1 {
			t.Errorf("|%s| gives %d references to Point", pattern, count)
		}
	}
}
