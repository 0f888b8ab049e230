package javascript

import (
	"slices"

	"codetree/internal/code/kit"
)

var (
	// testFunctions make a test or a group of tests in Jest, Vitest, Mocha, Jasmine, Playwright, AVA and Node.
	testFunctions = []string{
		"describe", "it", "test", "suite", "context", "specify", "xdescribe", "xit", "xtest", "fdescribe", "fit",
	}
	// testModifiers may follow them, as in it.skip and describe.each(rows).
	testModifiers = []string{
		"only", "skip", "todo", "each", "for", "concurrent", "sequential", "serial", "parallel", "shuffle", "failing",
		"fails", "fail", "fixme", "skipIf", "runIf", "if", "describe", "ignore",
	}
)

// testBody gives the function that a call such as it("adds", () => {}) runs as a test, if it is such a call.
func testBody(call kit.Node) kit.Node {
	arguments := call.Field("arguments")
	if !arguments.First().Is("string", "template_string") || !makesTests(call.Field("function")) {
		return kit.Node{}
	}
	for argument := range arguments.Children() {
		if isFunction(argument) {
			return argument
		}
	}
	return kit.Node{}
}

func makesTests(callee kit.Node) bool {
	for {
		switch text := callee.Text(); callee.Kind() {
		case "identifier":
			return slices.Contains(testFunctions, text)
		case "member_expression":
			if text == "Deno.test" || text == "t.test" {
				return true
			}
			if !slices.Contains(testModifiers, callee.Last().Text()) {
				return false
			}
		case "call_expression":
			if callee.First().Kind() != "member_expression" {
				return false
			}
		default:
			return false
		}
		callee = callee.First()
	}
}

func visitTest(x *kit.Extractor, call, body kit.Node) {
	arguments := call.Field("arguments")
	callee := x.Visit(call.Field("function"))
	x.Children(call.Field("type_arguments"))
	x.EnterTest(call, arguments.First(), body)
	x.Call(callee, arguments)
	x.Leave()
}
