package bash

import "codetree/internal/lang"

func init() {
	Language.Patterns = lang.Patterns{
		ParenthesesAct: true,
		Members:        []string{"z) ;;"},
	}
}
