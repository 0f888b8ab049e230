package resolve

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// Bearing says what a reference has to do with a set of symbols.
type Bearing uint8

// The bearings.
const (
	// Unrelated leads to another definition, or to a library.
	Unrelated Bearing = iota
	// Unfollowed leads nowhere, so nothing rules the symbols out.
	Unfollowed
	// Possible may mean one of the symbols, and Certain does.
	Possible
	Certain
)

// Namesake is a reference by a name.
type Namesake struct {
	Path     string
	At       facts.Position
	Role     facts.Role
	Form     facts.Form
	IsMember bool
	Bearing  Bearing
	// Others are the definitions of the name, outside the set, that it means too or may mean instead.
	Others []Symbol
}

// Namesakes gives every reference by a name in the files that keep accepts, and says which mean one of the symbols.
func (r *Resolver) Namesakes(name string, symbols []Symbol, keep func(path string) bool) ([]Namesake, error) {
	return ask(r, func(w *worker) (found []Namesake) {
		set := symbolSet{w.World, infer.SymbolSet{Has: map[infer.Symbol]bool{}}, name}
		for _, s := range symbols {
			target := w.Files.Get(s.Path).Symbol(int32(s.Index))
			set.All, set.Has[target] = append(set.All, target), true
		}
		for _, p := range w.Paths.Mentioning(name).All {
			if keep(p) {
				found = set.appendNamesakes(found, w.Files.Get(p))
			}
		}
		return found
	})
}

// OtherCases gives the other capitalisations by which references may reach a symbol, where its language allows that.
func (r *Resolver) OtherCases(s Symbol) ([]string, error) {
	return askAbout(r, s, func(w *worker, target infer.Symbol) []string { return w.Spellings.OtherCases(target) })
}

type symbolSet struct {
	*infer.World
	infer.SymbolSet
	name string
}

func (s symbolSet) appendNamesakes(found []Namesake, f *infer.File) []Namesake {
	uses := s.Files.Uses(f)
	// Most references in a file repeat a few expressions.
	type question struct {
		expr, argTypes facts.ExprID
		args           int32
		role           facts.Role
		writes         bool
	}
	answers := map[question]Namesake{}
	for _, i := range f.RefsNamed(s.name) {
		ref := &uses.Refs[i]
		q := question{ref.Expr, ref.ArgTypes, ref.Args, ref.Role, ref.Writes}
		answer, known := answers[q]
		if !known {
			answer = s.judge(s.References.Resolve(f, ref))
			answers[q] = answer
		}
		answer.At, answer.Form = facts.Position{Line: ref.Line, Column: ref.Column}, ref.Form
		found = append(found, answer)
	}
	return found
}

func (s symbolSet) judge(ref infer.Reference) Namesake {
	n := Namesake{Path: ref.File.Path, Role: ref.Role, IsMember: ref.Expression().Op == facts.OpMember}
	for _, meaning := range ref.Meanings {
		for _, v := range meaning {
			if v.Kind == infer.KindNamed && v.Symbol.Name() == s.name && !s.Has[v.Symbol] {
				n.Others = append(n.Others, symbolOf(v.Symbol))
			}
		}
	}
	switch best := s.References.MeansAny(ref, s.SymbolSet); {
	case best == infer.Yes:
		n.Bearing = Certain
	case best != infer.No:
		n.Bearing = Possible
	case len(s.All) > 0 && s.isUnfollowed(ref):
		n.Bearing = Unfollowed
	}
	return n
}

// isUnfollowed is wider than isDoubt, since a name that is changed in one place only breaks the code.
func (s symbolSet) isUnfollowed(ref infer.Reference) bool {
	target := s.All[0]
	if isDoubt(s.World, ref, target) {
		return true
	}
	if !target.IsMember() || !s.Files.CanUse(target.File, ref.File.Path) {
		return false
	}
	return slices.ContainsFunc(ref.Meanings, func(meaning []*infer.Value) bool {
		v := meaning[0]
		if ref.Expression().Op != facts.OpMember {
			// Where members go by bare names, one that nothing defines may be found by a rule that is not known.
			isUndefined := v.Kind == infer.KindUnknown || v.Kind == infer.KindExternal && !ref.File.Binds(s.name)
			return isUndefined && ref.File.Traits.MembersInScope
		}
		// A variable is a member that is no symbol. Its object may be passed where the symbol's type is wanted.
		return v.Kind == infer.KindUnknown || v.Kind == infer.KindMissing || v.Kind == infer.KindVariable
	})
}
