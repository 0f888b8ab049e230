package c

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file says which fields a name may mean although nothing leads from it to them.

// macroArgumentHolder stands for the unknown struct of a field that is named to a macro, as "link" is in
// "entry_of(p, job, link)".
var macroArgumentHolder = &infer.Value{Kind: infer.KindForeign, Name: "(macro argument)"}

// isLooseMacroArgument reports whether a name that nothing defines is passed to one of the project's macros.
func (r *Rules) isLooseMacroArgument(ref infer.Reference) bool {
	used := &ref.File.Used
	if len(ref.Meanings) != 1 || ref.Meanings[0][0].Kind != infer.KindExternal || ref.Expression().Op != facts.OpName {
		return false
	}
	into := used.At(ref.Into)
	return into.Op == facts.OpParam && len(r.macrosIn(r.Exprs.Eval(used, into.X, infer.WantCallee))) > 0
}

// CouldReach knows that C names nothing but a field after a dot or an arrow.
func (r *Rules) CouldReach(ref infer.Reference, target infer.Symbol) bool {
	if target.Kind() == facts.Field {
		return ref.Role != facts.RoleType
	}
	return ref.File.Language != "c" || target.Kind() == facts.Macro || ref.Expression().Op != facts.OpMember
}

// MayMean lets a macro's argument be any field, and a type without a definition have any field that a macro declares.
func (r *Rules) MayMean(ref infer.Reference, v *infer.Value, target infer.Symbol) infer.Certainty {
	isField, isBare := target.Kind() == facts.Field, ref.Expression().Op != facts.OpMember
	switch {
	case v.Via != nil && v.Via.Name == macroArgumentHolder.Name:
		return infer.MaybeIf(isField)
	case isField && isBare && ref.File.Language == "c":
		return infer.No
	case isField && v.Kind == infer.KindExternal && v.Via != nil && target.Parent().Kind() == facts.Macro:
		return infer.MaybeIf(strings.HasSuffix(target.Parent().Facts().Signature, ")"))
	}
	return r.Base.MayMean(ref, v, target)
}
