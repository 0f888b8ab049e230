package csharp

import (
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

func blank(text []byte) {
	t := scan.Tokenize(text, true)
	t.BlankDirectives()
	for i := range t.Tokens {
		// The grammar allows params only before an array.
		if t.WordAt(i) == "params" && t.ClassAt(t.Find(i, "[)")) == ')' {
			t.Blank(i, i+1)
		}
	}
}

// repair hides what is newer than the grammar.
var repair = kit.InTurn(scan.Rewriter(
	// An extension block reads as a class with a primary constructor, whose parameter needs a name.
	scan.Rewrite{Pattern: `(?m)^\s*extension\s*(?:<[^>]*>)?(\([\w.?\[\]]+(?:<[^()]*>)?\))\s*(?:\{|where\b)`},
	scan.Rewrite{Pattern: `(?m)^\s*(extension)\s*(?:<[^>]*>)?\s*(?:\([^()]*\))?\s*(?:\{|where\b)`, With: "class x"},
	scan.Rewrite{Pattern: `\boperator\s*(?:checked\s*)?(?:[-+*/%&|^]|<<|>>>?)(=)\s*\(`},
	scan.Rewrite{Pattern: `(allows\s+ref)\s+struct\b`},
	scan.Rewrite{Pattern: `[(,]\s*ref\s+(readonly)\s`},
	scan.Rewrite{Pattern: `(\?)(?:\.[\w.]+|\[[^\]]*\])\s*(?:[-+*/%&|^]|\?\?)?=[^=>]`},
	scan.Rewrite{Pattern: `[(,]\s*(out|ref|in|scoped)\s+\w+(?:\s*,[\w\s,]*)?\)\s*=>`},
), blank)
