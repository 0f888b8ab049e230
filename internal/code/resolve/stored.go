package resolve

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// A call through a field, a variable or a table is a possible call of each function that is stored there.
// This file follows that in both directions.

// holder is where a function is stored: a symbol, or else any field or variable of a name that has none.
// If op is OpParam, it is the parameter of symbol that has this name, or without a name this position.
type holder struct {
	symbol   infer.Symbol
	name     string
	op       facts.Op
	position int32
}

// holdersOf gives where a reference stores its value.
func holdersOf(w *infer.World, f *infer.File, store *facts.Ref) (holders []holder) {
	if isParameter(f, store.Into) {
		return nil
	}
	into := w.References.Resolve(f, &facts.Ref{Expr: store.Into, From: store.From, Args: -1})
	for _, v := range slices.Concat(into.Meanings...) {
		switch {
		case v.Kind == infer.KindNamed && v.Symbol.HoldsValue():
			holders = append(holders, holder{symbol: v.Symbol})
		case hasNoSymbol(v):
			holders = append(holders, holder{name: into.Expression().Name, op: into.Expression().Op})
		}
	}
	return holders
}

// hasNoSymbol reports whether a value may be a field or a variable that the project does not declare.
func hasNoSymbol(v *infer.Value) bool {
	return v.Kind == infer.KindVariable || v.Kind == infer.KindUnknown || v.Kind == infer.KindMissing
}

// throughValues gives the calls that may reach a function through where it is stored, which are all only possible.
// own are its direct calls and its stores. It passes over the holders that have been given.
func (u *usageSearch) throughValues(function infer.Symbol, own []hit, given *given) (calls []hit) {
	if !function.Kind().IsCallable() && !function.IsType() {
		return nil
	}
	calls = u.hits(function, indirectCalls, given)
	for queue := [][]hit{own}; len(queue) > 0; queue = queue[1:] {
		for _, h := range queue[0] {
			if h.ref.Into == 0 || h.verdict != infer.Yes {
				continue
			}
			places := holdersOf(u.World, h.file, h.ref)
			if given.followsArguments {
				places = append(places, parametersOf(u.World, h.file, h.ref)...)
			}
			for _, place := range places {
				if !given.holders[place] {
					given.holders[place] = true
					uses := u.usesOf(place, function.File, given)
					calls, queue = append(calls, only(uses, isCall)...), append(queue, uses)
				}
			}
		}
	}
	if function.File.Traits.IncludesText {
		// A pointer to a function has its type, and so takes as many arguments.
		calls = only(calls, func(ref *facts.Ref) bool { return function.Accepts(int(ref.Args)) })
	}
	for i := range calls {
		calls[i].verdict = infer.Maybe
	}
	return calls
}

// usesOf gives the calls of what a holder has, and the places where that is stored again.
func (u *usageSearch) usesOf(place holder, from *infer.File, given *given) (uses []hit) {
	if place.op == facts.OpParam {
		return usesOfParameter(u.World, place)
	}
	for _, kind := range []refKind{callsAndStores, indirectCalls} {
		if place.symbol.Exists() {
			uses = append(uses, u.hits(place.symbol, kind, given)...)
			continue
		}
		area := infer.Area{Name: place.name, Family: from.Traits.Family}
		for _, class := range u.indexOf(mentionsKey{area, kind, place.op == facts.OpMember}, from).classes {
			v := class.value
			isHolder := hasNoSymbol(v) || v.Kind == infer.KindNamed && v.Symbol.HoldsValue()
			if isHolder && class.sample.Expression().Op == place.op && len(class.sample.ModuleKeys) == 0 {
				uses = u.appendHits(uses, class.mentions, infer.Maybe, infer.Symbol{})
			}
		}
	}
	return uses
}

// maxStoredCallees is how many functions a field may hold for a call through it to list them all.
const maxStoredCallees = 8

// CalleesThroughValues gives the functions that calls inside a symbol may reach through a field, a variable or a
// table, and the calls for which there are too many.
func (r *Resolver) CalleesThroughValues(s Symbol) (found []Edge, unlisted []UnlistedCall, err error) {
	_, err = askAbout(r, s, func(w *worker, from infer.Symbol) bool {
		f, stored := from.File, map[infer.Symbol][]infer.Symbol{}
		follow := func(ref *facts.Ref, isIndirect bool) {
			if ref.Role != facts.RoleCall || !from.Holds(ref.From) || isParameter(f, ref.Expr) {
				return
			}
			functions := functionsBehind(w.World, w.References.Resolve(f, ref), isIndirect, stored)
			if len(functions) > maxStoredCallees {
				unlisted = append(unlisted, UnlistedCall{f.Uses.Name(ref), int(ref.Line)})
				return
			}
			for _, function := range functions {
				found = append(found, Edge{siteOf(f, ref, infer.Maybe), symbolOf(function)})
			}
		}
		uses := w.Files.Uses(f)
		for i := range uses.Refs {
			follow(&uses.Refs[i], false)
		}
		for i := range uses.Indirect {
			follow(&uses.Indirect[i], true)
		}
		return true
	})
	return found, unlisted, err
}

// FieldCalls gives the calls of fields inside a symbol. What a table stores there by position, as C's do, is found
// only from the other end: by the callers of the function.
func (r *Resolver) FieldCalls(s Symbol) ([]UnlistedCall, error) {
	return askAbout(r, s, func(w *worker, from infer.Symbol) (calls []UnlistedCall) {
		f := from.File
		if !f.Traits.IncludesText {
			return nil
		}
		isField := func(v *infer.Value) bool { return v.Symbol.Kind() == facts.Field }
		uses := w.Files.Uses(f)
		for _, refs := range [][]facts.Ref{uses.Refs, uses.Indirect} {
			for i := range refs {
				ref := &refs[i]
				isMemberCall := ref.Role == facts.RoleCall && uses.Exprs.At(ref.Expr).Op == facts.OpMember
				if isMemberCall && from.Holds(ref.From) &&
					slices.ContainsFunc(slices.Concat(w.References.Resolve(f, ref).Meanings...), isField) {
					calls = append(calls, UnlistedCall{uses.Name(ref), int(ref.Line)})
				}
			}
		}
		return calls
	})
}

// functionsBehind gives what a call may reach through a value. stored remembers what each holder has.
func functionsBehind(
	w *infer.World, call infer.Reference, isIndirect bool, stored map[infer.Symbol][]infer.Symbol,
) (functions []infer.Symbol) {
	for _, meaning := range call.Meanings {
		for _, v := range infer.PreferDefinitions(meaning) {
			switch s := v.Symbol; {
			case v.Kind != infer.KindNamed:
			case s.HoldsValue():
				if _, known := stored[s]; !known {
					stored[s] = storedIn(w, s)
				}
				functions = append(functions, stored[s]...)
			case isIndirect && s.Kind().IsCallable():
				functions = append(functions, s)
			}
		}
	}
	return functions
}

// storedIn gives the functions that are stored in a field or a variable. It stops once there are too many.
func storedIn(w *infer.World, target infer.Symbol) (functions []infer.Symbol) {
	files := w.Spellings.FilesIn(infer.Area{Name: target.Name()}, target.File)
	if !slices.Contains(files, target.File) {
		files = append(files, target.File)
	}
	for _, f := range files {
		uses := w.Files.Uses(f)
		for i := range uses.Refs {
			ref := &uses.Refs[i]
			if ref.Into == 0 || uses.Exprs.At(ref.Into).Name != target.Name() || len(functions) > maxStoredCallees {
				continue
			}
			if slices.Contains(holdersOf(w, f, ref), holder{symbol: target}) {
				functions = appendFunctions(functions, w.References.Resolve(f, ref))
			}
		}
	}
	return functions
}

func appendFunctions(functions []infer.Symbol, ref infer.Reference) []infer.Symbol {
	for _, meaning := range ref.Meanings {
		for _, v := range infer.PreferDefinitions(meaning) {
			if v.Kind == infer.KindNamed && v.Symbol.Kind().IsCallable() && !slices.Contains(functions, v.Symbol) {
				functions = append(functions, v.Symbol)
			}
		}
	}
	return functions
}
