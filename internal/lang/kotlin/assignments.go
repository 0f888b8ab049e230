package kotlin

import (
	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

// target visits what is assigned to, whose members and subscripts the grammar leaves in a row.
func target(x *kit.Extractor, n kit.Node) kit.Expr {
	value := x.Visit(n.First())
	for suffix := n.First().Next(); suffix.Exists(); suffix = suffix.Next() {
		if suffix.Is("navigation_suffix") {
			value = x.Member(value, suffix.Last())
			continue
		}
		x.Visit(suffix)
		if suffix.Is("indexing_suffix") {
			value = x.Index(value)
		} else {
			value = kit.Unknown
		}
	}
	return value
}

// namedArgument records that a constructor's argument, or one of copy, gives a value to the property of its name.
func namedArgument(x *kit.Extractor, callee kit.Expr, name kit.Node, value kit.Expr) {
	switch called := x.NameOf(callee); {
	case words.StartsUpper(called):
		x.Write(x.Member(x.Instance(callee), name), value)
	case called == "copy" && x.Op(callee) == facts.OpMember:
		x.Write(x.Member(x.Operand(callee), name), value)
	}
}
