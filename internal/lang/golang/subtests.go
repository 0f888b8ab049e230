package golang

import (
	"strings"

	"codetree/internal/code/kit"
)

// isSubtest is true of t.Run("title", func(t *testing.T) { … }), and of the same for benchmarks.
func isSubtest(function, arguments kit.Node) bool {
	if function.Field("field").Text() != "Run" || !strings.HasSuffix(arguments.First().Kind(), "string_literal") {
		return false
	}
	parameter := arguments.Last().Field("parameters").First().Field("type").Text()
	return arguments.Last().Is("func_literal") && (parameter == "*testing.T" || parameter == "*testing.B")
}

func subtest(x *kit.Extractor, call, function, arguments kit.Node) {
	x.CallAny(x.Visit(function))
	x.EnterTest(call, arguments.First(), arguments.Last())
	visitFunction(x, arguments.Last())
}
