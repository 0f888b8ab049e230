package rust

import "codetree/internal/code/scan"

// repair hides what is newer than the grammar.
var repair = scan.Rewriter(
	scan.Rewrite{Pattern: `(unsafe)\s+extern\s*(?:"[^"]*"\s*)?\{`},
	scan.Rewrite{Pattern: `\b(safe)\s+(?:fn|static)\b`},
	scan.Rewrite{Pattern: `(unsafe)\s+static\b`},
	scan.Rewrite{Pattern: `#!?\[(unsafe)\(`, With: "marked"},
	// The standard library has traits that work in constants.
	scan.Rewrite{Pattern: `\b(const)\s+(?:unsafe\s+)?(?:impl|trait)\b`},
	scan.Rewrite{Pattern: `(\[const\])\s`},
	scan.Rewrite{Pattern: `\bimpl(?:<[^{;]*>)?\s+(const)\s`},
	// A range without a start, as a pattern.
	scan.Rewrite{Pattern: `(?m)(?:^|[{,|(])\s*(\.\.=?)[\w':-]+\s*(?:=>|\|)`},
)
