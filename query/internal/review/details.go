package review

import (
	"slices"

	"codetree/diffing"
	"codetree/internal/code/facts"
)

// withoutImplied drops the changes of fields that go without saying: those that came, went or moved with their type.
func withoutImplied(changes []diffing.SymbolChange, pair *diffing.FilePair) []diffing.SymbolChange {
	type event struct {
		change diffing.Change
		symbol *facts.Symbol
	}
	subject := func(c diffing.SymbolChange) (*facts.Symbol, *facts.Outline) {
		if c.After == nil {
			return c.Before, pair.Before.Outline
		}
		return c.After, pair.After.Outline
	}
	happened := map[event]bool{}
	for _, c := range changes {
		if symbol, _ := subject(c); c.Change != diffing.Signature && c.Change != diffing.Body {
			happened[event{c.Change, symbol}] = true
		}
	}
	return slices.DeleteFunc(changes, func(c diffing.SymbolChange) bool {
		symbol, outline := subject(c)
		if !facts.IsDetail(symbol) || symbol.Parent < 0 {
			return false
		}
		// An assignment that defines an attribute changes as a line of its method.
		parent := &outline.Symbols[symbol.Parent]
		isAssignment := parent.Kind.IsCallable() && c.Before != nil && c.After != nil
		return isAssignment || happened[event{c.Change, parent}]
	})
}
