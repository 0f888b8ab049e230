package bash

import "codetree/internal/lang"

var renames = lang.Renames{
	Keywords: "case coproc do done elif else esac fi for function if in select then time until while",
	Symbols:  "-:.",
}
