package infer

import "codetree/internal/code/facts"

// Marked gives v with more marks. They pass to whatever v is found to hold or to be another name for.
func Marked(v *Value, marks facts.Marks) *Value { return Remark(v, marks, 0) }

// Remark is Marked that also takes marks away.
func Remark(v *Value, added, removed facts.Marks) *Value {
	marks := v.Marks&^removed | added
	switch {
	case added|removed == 0, v == Unknown, v == None, v == Lost:
		return v
	case v.Kind == KindUnion || v.Kind == KindGroup:
		parts := Transform(v.Parts, func(part *Value) *Value { return Remark(part, added, removed) })
		return v.With(func(v *Value) { v.Parts = parts })
	case marks == v.Marks:
		return v
	}
	return v.With(func(v *Value) { v.Marks = marks })
}

// marked evaluates an OpMarked.
func (x *Exprs) marked(t *Table, e *facts.Expr, m Mode) *Value {
	added, removed := facts.UnpackMarks(e.N)
	v := x.Eval(t, e.X, m)
	if removed != 0 {
		v = x.Values.Plain(v) // What a variable holds has marks of its own.
	}
	return Remark(v, added, removed)
}
