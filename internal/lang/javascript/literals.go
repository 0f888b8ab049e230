package javascript

import (
	"slices"
	"strings"

	"codetree/internal/code/infer"
	"codetree/internal/code/kit"
)

// This file has the types of literal values, which tell the members of a union apart. A builtin's name lists some
// values, so that "'get' | 'put'" takes one expression.

const (
	exactPrefix    = "="
	exactSeparator = "\n"
	// maxExactBytes bounds a value that is kept. A type whose values pass maxListedBytes is any string or number.
	maxExactBytes  = 48
	maxListedBytes = 480
)

// Exactly is the type of a value that is one of some literals, given without their quotes.
func Exactly(x *kit.Extractor, texts ...string) kit.Expr {
	listed := strings.Join(texts, exactSeparator)
	switch {
	case len(texts) == 0:
		return kit.Null
	case len(listed) > maxListedBytes:
		return x.Builtin("literal")
	}
	return x.Builtin(exactPrefix + listed)
}

func isLiteral(n kit.Node) bool {
	return n.Is("string", "number", "true", "false") && len(n.Text()) < maxExactBytes
}

// anyOf is Exactly for nodes. It gives Unknown unless all are literals.
func anyOf(x *kit.Extractor, nodes []kit.Node) kit.Expr {
	var texts []string
	for _, n := range nodes {
		if !isLiteral(n) {
			return kit.Unknown
		}
		texts = append(texts, kit.Unquote(n))
	}
	return Exactly(x, texts...)
}

// literalsOf lists the values that v may have. It gives nil unless all of them are known.
func (r *rules) literalsOf(v *infer.Value) (texts []string) {
	for _, alternative := range r.Values.Bare(v.Or(infer.Unknown)).Alternatives() {
		listed, isExact := strings.CutPrefix(alternative.Name, exactPrefix)
		if !isExact || alternative.Kind != infer.KindBuiltin {
			return nil
		}
		texts = slices.AppendSeq(texts, strings.SplitSeq(listed, exactSeparator))
	}
	return texts
}

// mayBeEqual takes two results of literalsOf.
func mayBeEqual(a, b []string) bool {
	return a == nil || b == nil || slices.ContainsFunc(a, func(text string) bool { return slices.Contains(b, text) })
}

// areAmong reports whether the values in a are known, and all in b.
func areAmong(a, b []string) bool {
	return a != nil && !slices.ContainsFunc(a, func(text string) bool { return !slices.Contains(b, text) })
}
