package javascript

import "codetree/internal/code/infer"

// TakesAnyArguments holds where no compiler checks a call: a missing argument is just undefined.
func (*rules) TakesAnyArguments(f *infer.File) bool { return f.Language == "javascript" }
