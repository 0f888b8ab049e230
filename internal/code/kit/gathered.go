package kit

import "codetree/internal/code/facts"

// This file serves languages that work out a variable's type from what is later put in it.

const gatheredMark = "(gathered) "

// Gathering gives any of the values that Gather is given for a name, in this scope or one inside it.
func (x *Extractor) Gathering(name string) Expr {
	x.Declare(gatheredMark+name, Variable{Value: Null, inferred: true})
	return x.variableNamed(gatheredMark + name)
}

// Gather adds a value to the innermost Gathering of a name, if there is one.
func (x *Extractor) Gather(name string, value Expr) {
	if id, ok := x.nameIndex[gatheredMark+name]; ok && x.names[id].innermost > 0 {
		x.stores = append(x.stores, store{x.variableNamed(gatheredMark + name), value})
	}
}

// ChosenBy keeps with the reference to a callee what may choose among its meanings, where not every call needs that.
func (x *Extractor) ChosenBy(callee Expr, values ...Expr) {
	if ref := x.calleeRef(callee); ref != nil {
		ref.argTypes = x.add(draft{op: facts.OpTuple}, values...)
	}
}
