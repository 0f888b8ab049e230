package ruby

import "codetree/internal/code/kit"

// example handles the calls with which RSpec and Minitest make a test or a group of tests, and reports whether
// n is one.
func example(x *kit.Extractor, n kit.Node) bool {
	receiver, method, block := n.Field("receiver"), n.Field("method"), n.Field("block")
	title := n.Field("arguments").First()
	switch method.Text() {
	case "describe", "context", "feature", "it", "specify", "example", "scenario", "test", "shared_examples",
		"shared_examples_for", "shared_context", "xdescribe", "xcontext", "xit":
	default:
		return false
	}
	hasTitle := title.Is("string", "constant", "scope_resolution")
	if !block.Exists() || !hasTitle || receiver.Exists() && receiver.Text() != "RSpec" {
		return false
	}
	x.EnterTest(n, title, block)
	send(x, n, receiver, method)
	x.Leave()
	return true
}
