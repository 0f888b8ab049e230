package lua

import "codetree/internal/lang"

func init() {
	Language.Patterns = lang.Patterns{
		Contexts: []string{"%s\n", "z = %s\n"},
		Members:  []string{"z()"},
	}
}
