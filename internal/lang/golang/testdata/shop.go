// Package shop sells things.
package shop

import (
	. "example.com/shop/money"
	store "example.com/shop/storage"
	"fmt"
)

// Size is how big a thing is.
type Size int

const (
	// Small fits a pocket.
	Small Size = iota
	Large
)

var defaultCart, spare = NewCart(), 3

// Pricer knows prices.
type Pricer interface {
	fmt.Stringer
	// Price is in cents.
	Price(item string) (Cents, error)
}

type (
	Stack[T any] struct{ items []T }
	Alias        = store.Shelf
)

type Cart struct {
	*store.Shelf
	lines, gifts map[string]*Line // by name
}

func (s *Stack[T]) Push(item T) { s.items = append(s.items, item) }

// NewCart makes an empty cart.
// It never fails.
func NewCart(
	options ...func(*Cart), // applied in order
) *Cart {
	cart := &Cart{Shelf: store.Open("Total")}
	for _, apply := range options {
		apply(cart)
	}
	return cart
}

func (c *Cart) Total(p Pricer, store any) (total Cents) {
	for name, line := range c.lines {
		price, err := p.Price(name)
		if line := line.Parent(); err == nil {
			total += price.Times(line.Count())
		}
	}
	switch s := store.(type) {
	case *Line:
		s.Count()
	default:
		fmt.Println(s)
	}
	for _, test := range []struct{ cart *Cart }{{cart: c}} {
		defer test.cart.Close()
	}
	return Sum[Cents](total)
}

func init() {}

func init() { _ = Large }
