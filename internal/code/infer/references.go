package infer

import (
	"slices"

	"codetree/internal/code/facts"
)

// References works out what a reference means, and whether that may be a given symbol.
type References struct{ *World }

// Reference is a facts.Ref with all that it may mean.
type Reference struct {
	*facts.Ref
	File *File
	// Meanings exclude one another. Each has the definitions that are meant together.
	Meanings [][]*Value
	// ModuleKeys are those of the file's imports.
	ModuleKeys []string
	// Limited is set if a limit on work cut the search short. The reference may then mean anything of its name.
	Limited bool
}

// Expression is the name or the member that the reference spells.
func (ref Reference) Expression() *facts.Expr { return ref.File.Used.At(ref.Expr) }

// Resolve evaluates a reference of a file whose uses have been loaded.
func (x *References) Resolve(f *File, ref *facts.Ref) Reference {
	x.Work.Begin()
	m := f.Rules.ModeOf(ref)
	found := x.Exprs.Eval(&f.Used, ref.Expr, m)
	if ref.Role == facts.RoleImport && f.Traits.ImportsEveryKind && found.Kind != KindUnion {
		found = x.withOtherKinds(f, ref.Expr, found)
	}
	if e := f.Used.At(ref.Expr); ref.Role == facts.RoleCall && e.Op == facts.OpName && f.Traits.FindsByArguments {
		arguments := x.Exprs.EvalList(&f.Used, f.Used.At(ref.ArgTypes).List, WantValue)
		found = f.Rules.ByArguments(Call{From: f, Count: int(ref.Args), Arguments: arguments}, e.Name, found)
	}
	resolved := Reference{Ref: ref, File: f, ModuleKeys: f.Uses.ModuleKeys}
	for _, v := range found.Alternatives() {
		if v.Kind == KindModule && f.Traits.Dynamic && ref.Role != facts.RoleImport {
			v = x.Modules.DefaultExport(v.Symbol.File, m).Or(v)
		}
		resolved.Meanings = append(resolved.Meanings, x.meaningsOf(resolved, x.Members.Declared(v.Group()))...)
	}
	if found.Kind == KindUnion && found.Declared && ref.Role == facts.RoleCall {
		resolved.Meanings = callsOfAll(resolved)
	}
	resolved.Meanings = f.Rules.Settle(resolved)
	if x.Mounts != nil {
		resolved.Meanings = x.withDeclarations(resolved, m)
	}
	resolved.Limited = x.Work.Limited()
	return resolved
}

// withOtherKinds adds the type or the macro that an import brings in under the same name.
func (x *References) withOtherKinds(f *File, id facts.ExprID, found *Value) *Value {
	group := slices.Clone(found.Group())
	for _, m := range []Mode{WantType, WantMacro} {
		for _, v := range x.Exprs.Eval(&f.Used, id, m).Group() {
			isOurs := v.Kind == KindNamed || v.Kind == KindModule
			isOfKind := m == WantType || v.Symbol.Kind() == facts.Macro
			if isOurs && isOfKind && !slices.ContainsFunc(group, v.equals) {
				group = append(group, v)
			}
		}
	}
	return GroupOf(group)
}

// meaningsOf splits overloads into separate meanings, and lets a call of a type mean its constructor too.
func (x *References) meaningsOf(ref Reference, group []*Value) (meanings [][]*Value) {
	var types []*Value
	if ref.Role == facts.RoleCall && group[0].IsType() {
		if constructors := x.Members.OfType(group[0].Symbol, facts.ConstructorName, WantCallee); constructors != nil {
			types, group = group, constructors.Group()
		}
	}
	areFunctions := len(group) > 1 && group[0].Kind == KindNamed && group[0].Symbol.Kind().IsCallable()
	if !areFunctions || !ref.File.Traits.Overloaded || ref.Role == facts.RoleImport {
		return [][]*Value{slices.Concat(types, group)}
	}
	used := &ref.File.Used
	arguments := x.Exprs.EvalList(used, used.At(ref.ArgTypes).List, WantValue)
	if spelled := used.At(used.At(ref.ArgTypes).X).List; len(spelled) > 0 && types == nil {
		group = x.Values.applyTypes(GroupOf(group), x.Exprs.EvalList(used, spelled, AsInstance)).Group()
	}
	overloads := x.Overloads.Narrow(Call{From: ref.File, Count: int(ref.Args), Arguments: arguments}, group)
	// Pairing prototypes with bodies is quadratic, and among this many none is certain anyway.
	const maxPaired = 24
	if len(overloads) > maxPaired {
		for _, v := range overloads {
			meanings = append(meanings, append(slices.Clone(types), v))
		}
		return meanings
	}
	if ref.File.Traits.OneDefinition {
		group, overloads = x.withoutSharedPrototypes(ref.File, group, overloads)
	}
	for len(overloads) > 0 {
		chosen := overloads[0]
		isChosen := func(v *Value) bool { return v == chosen || x.Types.Same(v.Symbol, chosen.Symbol) }
		meanings = append(meanings, slices.Concat(types, Keep(group, isChosen)))
		overloads = slices.DeleteFunc(slices.Clone(overloads), isChosen)
	}
	return meanings
}

// Means tells whether a reference stands for target.
func (x *References) Means(ref Reference, target Symbol) Certainty {
	verdict, contested := No, false
	for _, meaning := range ref.Meanings {
		own := No
		for _, v := range meaning {
			if means := x.ValueMeans(ref, v, target); means != Maybe || !x.RulesOut(ref, v, target) {
				own = max(own, means)
			}
		}
		verdict = max(verdict, own)
		contested = contested || own != Yes && !isRuledOut(meaning[0])
	}
	if contested {
		return min(verdict, Maybe)
	}
	return verdict
}

// isRuledOut reports whether an alternative cannot be the one in working code that has another.
func isRuledOut(v *Value) bool {
	if v.Kind == KindExternal && v.Via != nil {
		return v.Via.Kind == KindBuiltin || v.Via.Kind == KindFunc
	}
	return v.Kind == KindNone || v.Kind == KindMissing || v.dormant
}

// ValueMeans tells whether one of a reference's values stands for target.
func (x *References) ValueMeans(ref Reference, v *Value, target Symbol) Certainty {
	if ref.Limited {
		return Maybe
	}
	x.Work.Begin()
	verdict := x.judge(ref, v, target)
	if x.Work.Limited() {
		return Maybe
	}
	return verdict
}

func (x *References) judge(ref Reference, v *Value, target Symbol) Certainty {
	switch {
	case v.Kind == KindNamed && x.Types.Same(v.Symbol, target):
		return Yes
	case v.Kind == KindNamespace && target.Kind() == facts.Namespace && v.Name == target.FullName():
		return Yes
	}
	if verdict, isOtherCase := mayMeanInOtherCase(ref, v, target); isOtherCase {
		return verdict
	}
	// What comes from a module that was not found is known by the name that it has there.
	isRenamed := (v.Kind == KindLost || v.Kind == KindNamespace) && LastName(v.Name) == target.Name()
	if ref.Expression().Name != target.Name() && !isRenamed || !ref.File.Rules.CouldReach(ref, target) {
		return No
	}
	return target.File.Rules.MayMean(ref, v, target)
}
