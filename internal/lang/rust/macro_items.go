package rust

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

// testName finds the name in an item such as ring_test!(rings_twice, …), or gives no node. The shape shows a test
// if the macro's name says so, or if it stands in a module that is compiled only for tests.
func testName(x *kit.Extractor, call kit.Node) kit.Node {
	arguments := call.Child("token_tree")
	name := arguments.First()
	if x.IsLocal() || !name.Is("identifier") || words.StartsUpper(name.Text()) {
		return kit.Node{}
	}
	isFirst := kit.IsBlank(x.Source[arguments.Start()+1 : name.Start()])
	if !isFirst || !strings.HasPrefix(x.Source[name.End():], ",") {
		return kit.Node{}
	}
	module := call.Parent()
	for module.Exists() && !module.Is("mod_item", "impl_item", "trait_item") {
		module = module.Parent()
	}
	isForTests := module.Is("mod_item") && attribute(module, "cfg").Text() == "cfg(test)"
	if !isForTests && !strings.Contains(call.Field("macro").Text(), "test") {
		return kit.Node{}
	}
	return name
}

// itemReader finds, among the tokens of a macro that stands where items do, "#[test] fn name(…) {…}" and
// "static NAME: Type = …;".
type itemReader struct {
	// first is where the item starts, keyword its fn or static, and name the word after that.
	first, keyword, name kit.Node
	isTest               bool
}

// read is given each token in turn. It reports whether it has entered a test, of which the token is the body.
func (r *itemReader) read(x *kit.Extractor, token kit.Node) (entered bool) {
	r.first = r.first.Or(token)
	text := token.Text()
	switch {
	case !r.keyword.Exists() && (text == "fn" || text == "static"):
		r.keyword = token
	case !r.keyword.Exists():
		r.isTest = r.isTest || text == "[test]"
	case !r.name.Exists() && token.Is("identifier") && text != "ref":
		r.name = token
	}
	d := kit.Definition{First: r.first, Header: r.keyword, Node: token, Name: r.name, Body: token}
	switch isFunction, isBlock := r.keyword.Text() == "fn", strings.HasPrefix(text, "{"); {
	case isBlock && isFunction && r.isTest:
		d.Kind = facts.Test
		x.Enter(d)
		*r = itemReader{}
		return true
	case text == ";" && r.keyword.Text() == "static":
		d.Kind, d.Exported = facts.Var, strings.Contains(x.Source[r.first.Start():r.keyword.Start()], "pub")
		// The scope of the macro's own variables does not hold it.
		if symbol := x.DefineValue(d, kit.Unknown); symbol >= 0 {
			x.Symbol(symbol).Local = false
		}
		*r = itemReader{}
	case text == ";" || isBlock && r.keyword.Text() != "static":
		*r = itemReader{}
	}
	return false
}
