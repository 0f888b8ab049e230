package solidity

import "codetree/internal/lang"

func init() {
	Language.Patterns = lang.Patterns{
		Contexts: []string{
			"contract z { function z() { %s; } }", "contract z { %s }", "%s", "contract z { %s {} }",
		},
		Members: []string{"z;", "uint z;"},
	}
}
