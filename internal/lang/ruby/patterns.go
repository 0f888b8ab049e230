package ruby

import "codetree/internal/lang"

func init() {
	Language.Patterns = lang.Patterns{
		Contexts: []string{"%s\n", "z(%s)\n", "begin\n%s\nend\n"},
		Names:    []string{"z", "Z"},
	}
	Language.Liveness = lang.Liveness{
		Called: []string{
			"initialize*", "method_missing", "respond_to_missing?", "marshal_*", "_dump", "_load", "inherited",
			"included", "extended", "prepended", "const_missing", "method_added",
		},
	}
}
