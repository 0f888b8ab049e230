package javascript

import "codetree/internal/code/infer"

// TakesAnyArguments holds where no compiler checks a call: a missing argument is just undefined.
func (*rules) TakesAnyArguments(f *infer.File) bool { return f.Language == "javascript" }

// EveryObjectHas knows the methods of Object.prototype that classes override.
func (*rules) EveryObjectHas(method string) bool {
	return method == "toString" || method == "toLocaleString" || method == "valueOf"
}
