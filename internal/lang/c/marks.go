package c

import "codetree/internal/code/facts"

// The marks of the family's types and values. Only overloads depend on them.
const (
	Const facts.Marks = 1 << iota
	// MaybeConst is on what may be const or not.
	MaybeConst
	// Reference is on what is declared with "&". It is on a mutable field too, since neither is const with its object.
	Reference
	RvalueReference
	// Array tells an array from a pointer: its elements are const if it is.
	Array
	// Temporary is on an rvalue.
	Temporary

	AllMarks = Temporary<<1 - 1
)
