package kit

import (
	"strings"

	"codetree/internal/code/facts"
)

// attribute names a field of a class.
type attribute struct {
	class int32
	name  string
}

// DefineValue adds a field, a variant or a variable that has this type or value, as a minor symbol.
func (x *Extractor) DefineValue(d Definition, value Expr) int32 {
	d.Minor = true
	symbol := x.Define(d)
	x.SetValue(symbol, value)
	return symbol
}

// DefineAttribute adds a field to the enclosing class from inside a method, as "self.size = 0" does, unless the
// class has it already. It gives the field, or -1. Record its values with BindField, and the write with Write.
func (x *Extractor) DefineAttribute(d Definition) int32 {
	d.OwnerType = x.Self()
	return x.DefineAttributeOf(x.Frame().Class, d)
}

// DefineAttributeOf is DefineAttribute for any owner. The definition needs its OwnerType.
func (x *Extractor) DefineAttributeOf(owner int32, d Definition) int32 {
	key := attribute{owner, d.Text}
	if key.name == "" {
		key.name = d.Name.Text()
	}
	if key.class < 0 {
		return -1
	}
	if symbol, ok := x.attributes[key]; ok {
		return symbol
	}
	d.Kind = facts.Field
	symbol := x.Define(d)
	if symbol >= 0 {
		s := x.Symbol(symbol)
		s.Qualified, s.Local = x.qualifyIn(key.class, s.Name), x.Symbol(key.class).Local
		x.attributes[key] = symbol
	}
	return symbol
}

// Reserve says that the enclosing class or file has a definition of this name, perhaps further on, so that
// DefineAttribute and DefineOnce make no symbol of an assignment to it.
func (x *Extractor) Reserve(name string) { x.attributes[attribute{x.Frame().Symbol, name}] = -1 }

// DefineOnce is DefineValue where each assignment may be the first. It gives -1 for any but the first.
func (x *Extractor) DefineOnce(d Definition) int32 {
	key := attribute{x.Frame().Symbol, d.Name.Text()}
	if _, ok := x.attributes[key]; ok {
		return -1
	}
	x.attributes[key] = x.DefineValue(d, Unknown)
	return x.attributes[key]
}

// EnterTest goes inside a test that a call such as it("adds", …) makes, until Leave. title is the string's node.
func (x *Extractor) EnterTest(call, title, body Node) int32 {
	text := title.Text()
	if last := len(text) - 1; last > 0 && text[0] == text[last] && strings.IndexByte("\"'`", text[0]) >= 0 {
		text = text[1:last]
	}
	text = strings.Join(strings.Fields(text), " ")
	symbol := x.Define(Definition{Node: call, Name: title, Text: text, Kind: facts.Test, Body: body})
	// A test's body is a closure like any other, which sees the locals around it.
	x.EnterFunc()
	if symbol >= 0 {
		x.Frame().Innermost = symbol
	}
	return symbol
}

func (x *Extractor) refOf(e Expr) *draftRef {
	if ref := x.draft(e).ref; ref > 0 {
		return &x.refs[ref-1]
	}
	return &draftRef{}
}

// Write marks the reference that made target as one that is assigned to, and gives target. The value, which may be
// Unknown, is stored there. Assigning to an element, as in "table[i] = f", stores in the table but only reads it.
func (x *Extractor) Write(target, value Expr) Expr {
	x.refOf(target).writes = true
	holder := target
	for x.Op(holder) == facts.OpIndex {
		holder = x.Operand(holder)
	}
	x.StoreIn(holder, value)
	return target
}

// StoreIn notes that the field or variable holder is given a value, which may be a function or a table of them.
func (x *Extractor) StoreIn(holder, value Expr) {
	if op := x.Op(holder); op == facts.OpName || op == facts.OpMember || op == facts.OpSymbol {
		x.markStored(holder, value, 0)
	}
}

func (x *Extractor) markStored(holder, value Expr, depth int) {
	const maxNesting = 6
	if value <= 0 || depth > maxNesting {
		return
	}
	parts, isTable := x.held[value]
	switch d := x.draft(value); d.op {
	case facts.OpName, facts.OpMember, facts.OpSymbol:
		if ref := x.refOf(value); ref.into == Unknown {
			ref.into = holder
		}
	case facts.OpList, facts.OpMap, facts.OpField, facts.OpMarked:
		x.markStored(holder, d.x, depth+1)
	case facts.OpUnion, facts.OpTuple, facts.OpRecord:
		if !isTable {
			parts = x.operands(d)
		}
	}
	for _, part := range parts {
		x.markStored(holder, part, depth+1)
	}
}

// Holding is a value of the type t whose elements are these. It tells StoreIn what a literal of that type holds.
func (x *Extractor) Holding(t Expr, elements ...Expr) Expr {
	if len(elements) == 0 {
		return t
	}
	table := x.Detach(t)
	x.held[table] = elements
	return table
}

// Shorthand marks the references that one word makes as both key and value. Either may be Unknown.
func (x *Extractor) Shorthand(key, value Expr) {
	x.refOf(key).form, x.refOf(value).form = facts.ShorthandKey, facts.ShorthandValue
}

// DefineVariable adds a variable that assignments make, unless an earlier one here has. It gives the symbol, or -1.
func (x *Extractor) DefineVariable(d Definition) int32 {
	key := attribute{x.Frame().Innermost, d.Owner + facts.Separator + d.Name.Text()}
	if symbol, ok := x.attributes[key]; ok {
		return symbol
	}
	d.Minor = true
	x.attributes[key] = x.Define(d)
	return x.attributes[key]
}
