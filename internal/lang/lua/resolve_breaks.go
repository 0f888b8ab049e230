package lua

import "codetree/internal/code/infer"

// TakesAnyArguments holds always: a missing argument is nil, and a further one is dropped.
func (*rules) TakesAnyArguments(*infer.File) bool { return true }
