package golang

import "codetree/internal/lang"

func init() {
	Language.Patterns = lang.Patterns{
		Contexts: []string{
			"func z() {\n%s\n}", "%s\n", "func z() {\n%s {}\n}", "var z %s\n", "func z() { switch {\n%s\n}}",
			"var z = z{%s}\n",
		},
		Members:               []string{"z;", "case z:", "\"z\""},
		DefinitionsStandAlone: true,
	}
	Language.Liveness = lang.Liveness{
		Called: []string{"init"},
		Sealed: true,
	}
}
