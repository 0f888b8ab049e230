package lua

import "codetree/internal/code/scan"

// repair hides what came with Lua 5.5.
var repair = scan.Rewriter(
	scan.Rewrite{Pattern: `(?m)^\s*(global)\s+(?:function\b|[\w, ]+=)`},
	scan.Rewrite{Pattern: `(?m)^\s*(global(?:\s*<\w+>\s*|\s+)[\w*][\w, <>]*)`},
	scan.Rewrite{Pattern: `\.\.\.\s*(\w+)\s*\)`},
)
