package rust

import (
	"strings"

	"codetree/internal/code/infer"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// wrappersIn finds the macros that stand where items do, and have items in their braces, as "cfg_unix! { fn f() {} }"
// and "cfg_if! { if #[cfg(unix)] { fn f() {} } }" have.
func wrappersIn(list kit.Node) (wrappers []kit.Wrapper) {
	for item := range list.Children() {
		if item.Is("mod_item", "impl_item", "trait_item") {
			wrappers = append(wrappers, wrappersIn(item.Field("body"))...)
			continue
		}
		if item.Is("expression_statement") {
			item = item.First()
		}
		body := item.Child("token_tree")
		hasBraces := len(body.Text()) > len("{ }") && body.Text()[0] == '{'
		if item.Is("macro_invocation") && hasBraces && startsWithItem(body) {
			remove := func(text []byte) { unwrap(text, body) }
			wrappers = append(wrappers, kit.Wrapper{Start: item.Start(), End: item.End(), Remove: remove})
		}
	}
	return wrappers
}

// startsWithItem passes over attributes and "pub". A static is left to itemReader, since macros give it other forms.
func startsWithItem(body kit.Node) bool {
	const keywords infer.Words = "fn struct enum union impl trait mod use type const unsafe async extern macro_rules if"
	previous := ""
	for token := range body.Tokens() {
		text := token.Text()
		isPrefix := token.IsComment() || text == "{" || text == "#" || text == "!" && previous == "#" ||
			text == "pub" || token.Is("token_tree") && text[0] != '{'
		if !isPrefix {
			return keywords.Has(text) || strings.HasPrefix(body.Text()[token.End()-body.Start():], "!")
		}
		previous = text
	}
	return false
}

// unwrap leaves the macro an empty body, so that it is still called, and its items after that.
func unwrap(text []byte, body kit.Node) {
	switch open := body.Start(); {
	case text[open+1] <= ' ':
		text[open+1] = '}'
	case text[open-1] <= ' ':
		text[open-1], text[open] = '{', '}'
	default:
		return
	}
	text[body.End()-1] = ' '
	isChain := false
	for token := range body.Tokens() {
		switch {
		case token.Text() == "if" || isChain && token.Text() == "else":
			isChain = true
			scan.BlankOut(text[token.Start():token.End()])
		case isChain && token.Is("token_tree") && token.Text()[0] == '{':
			text[token.Start()], text[token.End()-1] = ' ', ' '
		}
	}
}
