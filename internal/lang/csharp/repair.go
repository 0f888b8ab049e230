package csharp

import (
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

func blank(text []byte) {
	t := scan.Tokenize(text, true)
	t.BlankDirectives()
	hasExtension := false
	for i := range t.Tokens {
		hasExtension = hasExtension || t.WordAt(i) == "extension" && t.IsAnyOf(i+1, "(<") && t.StartsLine(i)
		// The grammar allows params only before an array.
		if t.WordAt(i) == "params" && t.ClassAt(t.Find(i, "[)")) == ')' {
			t.Blank(i, i+1)
		}
	}
	if hasExtension {
		extensionsAsClasses(text)
	}
}

// repair hides what is newer than the grammar.
var repair = kit.InTurn(scan.Rewriter(
	scan.Rewrite{Pattern: `\boperator\s*(?:checked\s*)?(?:[-+*/%&|^]|<<|>>>?)(=)\s*\(`},
	scan.Rewrite{Pattern: `(allows\s+ref)\s+struct\b`},
	scan.Rewrite{Pattern: `[(,]\s*ref\s+(readonly)\s`},
	scan.Rewrite{Pattern: `(\?)(?:\.[\w.]+|\[[^\]]*\])\s*(?:[-+*/%&|^]|\?\?)?=[^=>]`},
	scan.Rewrite{Pattern: `[(,]\s*(out|ref|in|scoped)\s+\w+(?:\s*,[\w\s,]*)?\)\s*=>`},
), blank)

// extensionsAsClasses makes each extension block a class with a primary constructor, whose parameter needs a name.
// It cannot wait for a second try, since the grammar may take a block for a constructor.
var extensionsAsClasses = scan.Rewriter(
	scan.Rewrite{Pattern: `(?m)^\s*extension\s*(?:<[^>]*>)?(\([\w.?\[\]]+(?:<[^()]*>)?\))\s*(?:\{|where\b)`},
	scan.Rewrite{
		Pattern: `(?m)^\s*(extension)\s*(?:<[^>]*>)?\s*(?:\([^()]*\))?\s*(?:\{|where\b)`,
		With:    "class x",
	},
)
