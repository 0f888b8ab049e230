package kotlin

import (
	"errors"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/lang"
)

var renames = lang.Renames{
	Keywords: `
		as break class continue do else false for fun if in interface is null object package return super this throw
		true try typealias typeof val var when while`,
	Entries:       "main",
	OverrideMarks: "override",
	Apart:         func(a, b facts.Kind) bool { return a.IsCallable() && !b.IsCallable() },
	Check:         checkOperator,
}

func checkOperator(s *facts.Symbol, _ string) error {
	if strings.Contains(s.Signature, "operator ") {
		return errors.New("it is an operator, which Kotlin calls by this name")
	}
	return nil
}
