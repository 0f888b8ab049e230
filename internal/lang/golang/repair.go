package golang

import "codetree/internal/code/scan"

// repair hides what is newer than the grammar.
var repair = scan.Rewriter(
	// A generic alias reads as a generic type.
	scan.Rewrite{Pattern: `(?m)^\s*(?:type\s+)?\w+\[\w+(?:,\s*\w+)*\s+[\w~\[][^=\n]*\]\s*(=)[^=]`},
	// With a value for its argument, new reads as any other function.
	scan.Rewrite{Pattern: `\b(new)\((?:[-+!&^"'\x60\d]|[\w.]+\s*(?:[^\w.\s)\[]|\[\d))`, With: "now"},
	// A method's type parameters.
	scan.Rewrite{Pattern: `(?m)^func \([^)\n]*\) \w+(\[[^(\n]*\])\(`},
)
