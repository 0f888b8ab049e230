package kit

import (
	"testing"

	"codetree/internal/code/facts"
)

// held says what the local v holds at each point where a function's body calls look.
func held(body func(x *Extractor, assign func(string), look func())) (seen string) {
	x := newExtractor(&Reader{}, "toy", "m")
	x.EnterFunc()
	x.BindName("v", x.Builtin("declared"))
	assign := func(name string) {
		x.reassign("v", x.Builtin(name), nil)
	}
	body(x, assign, func() { x.ReferAt(x.Dot(x.Named("v"), "m"), 0, -1) })
	_, uses := x.finish()
	for _, ref := range uses.Refs {
		value := uses.Exprs.At(uses.Exprs.At(ref.Expr).X)
		seen += " " + value.Name
		if value.Op == facts.OpUnion {
			seen += uses.Exprs.At(value.List[0]).Name + "|" + uses.Exprs.At(value.List[1]).Name
		}
	}
	return seen
}

func TestALocalHoldsWhatReachesItsUse(t *testing.T) {
	got := held(func(x *Extractor, assign func(string), look func()) {
		stays := func() bool { return false }
		look()
		assign("a")
		look()
		x.Branches(func() bool { assign("b"); look(); return false }, stays)
		look()
		x.Branches(func() bool { assign("c"); return true }, func() bool { assign("d"); return false })
		x.Loop(look)
		x.EnterFunc()
		look()
		x.Leave()
		x.Loop(func() { look(); assign("e"); look() })
		look()
	})
	if want := " declared a b b|a d declared d|e e declared"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
