package bash

import "codetree/internal/code/infer"

// TakesAnyArguments holds always, since a function declares no parameters.
func (*rules) TakesAnyArguments(*infer.File) bool { return true }
