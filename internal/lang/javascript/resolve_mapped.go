package javascript

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file follows TypeScript's intersections, and its mapped types, which the facts hold as maps whose key is
// a tuple.

// entryByDiscriminant gives the member of { [N in Shape as N["kind"]]: Handler<N> } that has this name.
func (r *rules) entryByDiscriminant(mapped *infer.Value, name string) *infer.Value {
	variable, discriminant := mapped.Part(0).Part(0), mapped.Part(0).Part(1).Name
	if variable.Kind != infer.KindTypeVar {
		return infer.Unknown
	}
	absent := infer.None
	for _, shape := range r.Values.Bare(variable).Alternatives() {
		constants := r.literalsOf(r.Members.Find(shape, discriminant, infer.WantValue))
		if slices.Contains(constants, name) {
			arguments := append(slices.Repeat([]*infer.Value{infer.Unknown}, int(variable.Expr)), shape)
			return infer.Substitute(mapped.Part(1), infer.Bind(variable.Symbol, arguments))
		}
		if constants == nil {
			absent = infer.Unknown
		}
	}
	return absent
}

// Settle takes a member of { [K in keyof T]: Other } for a usage of that member of T, although its type is another.
func (r *rules) Settle(ref infer.Reference) [][]*infer.Value {
	isMapped := func(meaning []*infer.Value) bool {
		v := meaning[0]
		return v.Kind == infer.KindMissing && v.Via.Kind == infer.KindMap && v.Via.Part(0).Kind == infer.KindTuple
	}
	if meanings := r.acrossIntersection(ref); meanings != nil {
		return meanings
	}
	if !slices.ContainsFunc(ref.Meanings, isMapped) {
		return r.acrossUnion(ref)
	}
	var meanings [][]*infer.Value
	for _, meaning := range ref.Meanings {
		if !isMapped(meaning) {
			meanings = append(meanings, meaning)
			continue
		}
		source := meaning[0].Via.Part(0).Part(0)
		for _, member := range r.Members.Of(ref.File, source, meaning[0].Name, infer.WantValue).Alternatives() {
			declared := r.Members.Declared(member.Group())
			if declared[0].Kind != infer.KindNamed || !declared[0].Symbol.HoldsValue() {
				declared = meaning // What stands for a method there is not that method.
			}
			meanings = append(meanings, declared)
		}
	}
	ref.Meanings = meanings
	return r.acrossUnion(ref)
}

// acrossIntersection gives each declaration of a field of A & B, since one usage is of them all, or else nil.
// Where B is a union, an object literal is only one of its alternatives, so their fields are not certain.
func (r *rules) acrossIntersection(ref infer.Reference) [][]*infer.Value {
	isField := func(v *infer.Value) bool { return v.Kind == infer.KindNamed && v.Symbol.Kind() == facts.Field }
	e, used := ref.Expression(), &ref.File.Used
	if e.Op != facts.OpMember || !isTyped(ref.File) || len(ref.Meanings) != 1 || !isField(ref.Meanings[0][0]) {
		return nil
	}
	receiver := r.Values.Bare(r.Exprs.Eval(used, e.X, infer.WantReceiver))
	if receiver.Kind != infer.KindAll {
		return nil
	}
	var certain, uncertain []*infer.Value
	for _, part := range receiver.Parts {
		for _, member := range r.Members.Of(ref.File, part, e.Name, infer.WantValue).Alternatives() {
			fields := infer.Keep(r.Members.Declared(member.Group()), isField)
			if literalOf(ref) != nil && r.Values.Bare(part).Kind == infer.KindUnion {
				uncertain = append(uncertain, fields...)
			} else {
				certain = append(certain, fields...)
			}
		}
	}
	switch {
	case len(certain) == 0:
		return nil
	case len(uncertain) == 0:
		return [][]*infer.Value{certain}
	}
	return [][]*infer.Value{certain, slices.Concat(certain, uncertain)}
}
