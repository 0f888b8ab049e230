package javascript

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// ResultOf keeps one instance of each class that a call may return. The branches of a conditional type, and
// overloads, mostly differ in type arguments alone, and would multiply along a chain of calls.
func (r *rules) ResultOf(call infer.Call, callee *infer.Value) *infer.Value {
	if callee.Kind == infer.KindBuiltin && strings.HasPrefix(callee.Name, "(") {
		return r.ofBuiltin(callee.Name, call)
	}
	if isDoubt(callee) {
		return doubt
	}
	result := r.Base.ResultOf(call, callee)
	if callee.Kind == infer.KindGroup {
		result = r.oneOf(result) // The overloads are not told apart by their arguments' types.
	}
	if result == infer.Unknown && isTyped(call.From) && r.isPlainObject(callee) {
		return infer.None
	}
	return r.merged(result, maxAliasDepth)
}

// isPlainObject reports whether v is of a type that cannot be called, and so is not the alternative that was.
func (r *rules) isPlainObject(v *infer.Value) bool {
	if v.Kind != infer.KindInstance || !isTyped(v.Symbol.File) || !v.Symbol.IsInterface() {
		return false
	}
	isOpen := func(ancestor *infer.Value) bool { return ancestor.Kind != infer.KindInstance }
	return r.Members.Find(v, facts.CallSignature, infer.WantCallee) == nil &&
		!slices.ContainsFunc(r.Types.Ancestors(v.Symbol), isOpen)
}

const maxAliasDepth = 6

// merged joins the alternatives that are instances of one class, looking through the aliases that lead to such.
func (r *rules) merged(v *infer.Value, depth int) *infer.Value {
	var kept []*infer.Value
	for _, alternative := range v.Alternatives() {
		isAlias := alternative.Kind == infer.KindInstance && alternative.Symbol.Kind() == facts.TypeAlias
		if (isAlias || alternative.Kind == infer.KindDeferred) && depth > 0 {
			inner := r.merged(r.Values.Underlying(alternative), depth-1)
			if !slices.ContainsFunc(inner.Alternatives(), isNoInstance) {
				alternative = inner
			}
		}
		for _, each := range alternative.Alternatives() {
			kept = withInstance(kept, each)
		}
	}
	if slices.Contains(kept, doubt) && len(kept) == 2 {
		kept = slices.DeleteFunc(kept, isDoubt)
	}
	return infer.Union(kept...)
}

func isNoInstance(v *infer.Value) bool {
	return v.Kind != infer.KindInstance && v != infer.None && v != doubt
}

// withInstance adds v to a list. If that has an instance of the same class, the type arguments are joined instead.
func withInstance(list []*infer.Value, v *infer.Value) []*infer.Value {
	at := slices.IndexFunc(list, func(other *infer.Value) bool {
		return v.Kind == infer.KindInstance && other.Kind == v.Kind && other.Symbol == v.Symbol
	})
	if at < 0 {
		return append(list, v)
	}
	list[at] = list[at].With(func(joined *infer.Value) {
		joined.Parts = slices.Clone(joined.Parts)
		for i, part := range joined.Parts {
			joined.Parts[i] = infer.Union(part, v.Part(i))
		}
	})
	return list
}

// ContentsOf knows iterators and index signatures, and that nothing else can be looped over.
func (r *rules) ContentsOf(from *infer.File, v *infer.Value, op facts.Op, position int) *infer.Value {
	switch {
	case isDoubt(v):
		return doubt
	case v.Kind == infer.KindList && op == facts.OpItem:
		return r.oneOf(v.Part(0)) // It may be a tuple, whose items are not kept apart.
	case v.Kind == infer.KindFunc && op != facts.OpIndex:
		return infer.None
	case v.Kind == infer.KindAll:
		return r.inAny(v.Parts, func(part *infer.Value) *infer.Value {
			return r.Values.Contents(from, part, op, position)
		})
	case v.Kind != infer.KindInstance:
		return r.Base.ContentsOf(from, v, op, position)
	case op != facts.OpElement && r.Members.Find(v, indexSignature, infer.WantValue) != nil:
		return r.Members.Find(v, indexSignature, infer.WantValue)
	case op != facts.OpIndex:
		if method := r.Members.Find(v, "[Symbol.iterator]", infer.WantCallee); method != nil {
			return r.Values.Contents(from, r.Calls.Result(infer.ImpliedCall(from), method), op, position)
		}
	}
	for _, super := range r.Types.Supertypes(v.Symbol) {
		if super.Kind == infer.KindList || super.Kind == infer.KindMap || super.Kind == infer.KindForeign {
			return r.Base.ContentsOf(from, infer.Substitute(super, infer.Bind(v.Symbol, v.Parts)), op, position)
		}
	}
	if op != facts.OpIndex && isTyped(from) && !r.Types.HasExternalAncestor(v.Symbol) &&
		r.Members.Find(v, "[Symbol.asyncIterator]", infer.WantCallee) == nil {
		return infer.None
	}
	return infer.Unknown
}

// inAny gives the first that is known of what f makes of the parts of an intersection.
func (r *rules) inAny(parts []*infer.Value, f func(*infer.Value) *infer.Value) *infer.Value {
	for _, part := range parts {
		if found := f(part); found != infer.Unknown && found != infer.None {
			return found
		}
	}
	return infer.Unknown
}

// isTyped reports whether a compiler has checked that the values in a file have the members that it uses.
func isTyped(f *infer.File) bool { return f.Language != "javascript" }

// isDictionary reports whether a map is like Record<string, Item>, whose keys are declared nowhere.
// Those of a mapped type may be another type's members.
func isDictionary(v *infer.Value) bool {
	holds := v.Part(1)
	hasPlainKeys := v.Part(0) != infer.Unknown && v.Part(0).Kind != infer.KindTuple
	return hasPlainKeys && holds != infer.Unknown && holds != infer.None && holds.Kind != infer.KindFunc
}

// AbsentMember knows that a map here is a plain object, which may have any member, and what arrays and promises have.
func (r *rules) AbsentMember(from *infer.File, v *infer.Value, name string, m infer.Mode) *infer.Value {
	isPromise := v.Kind == infer.KindForeign && from.Library.Promises.Has(v.Name)
	isArray := v.Kind == infer.KindList || v.Kind == infer.KindTuple
	isPosition := len(name) == 1 && name[0] >= '0' && name[0] <= '9'
	switch {
	case isDoubt(v):
		return doubt
	case isPosition && v.Kind == infer.KindTuple:
		return v.Part(int(name[0] - '0'))
	case isPosition, strings.HasPrefix(name, "["):
		return r.Values.Contents(from, v, facts.OpIndex, 0)
	case v.Kind == infer.KindMap && v.Part(0).Kind == infer.KindTuple && len(v.Part(0).Parts) == 2:
		return r.entryByDiscriminant(v, name)
	case v.Kind == infer.KindMap && isTyped(from) && m != infer.WantCallee && isDictionary(v):
		return v.Part(1)
	case v.Kind == infer.KindMap:
		return &infer.Value{Kind: infer.KindMissing, Name: name, Via: v}
	case v.Kind == infer.KindBuiltin && v.Name == intrinsicElements:
		return r.intrinsicElement(from, name)
	case objectMembers.Has(name):
	case arrayMembers.Has(name) && r.arrayBase(v) != nil:
		return &infer.Value{Kind: infer.KindExternal, Name: name, Via: v, Virtual: true}
	case v.Kind == infer.KindInstance && isTyped(from) && m != infer.WantCallee:
		if entry := r.entryOf(v); entry != nil {
			return entry
		}
	case isArray && !arrayMembers.Has(name), isPromise && !promiseMembers.Has(name):
		return &infer.Value{Kind: infer.KindMissing, Name: name, Via: v}
	}
	return r.Base.AbsentMember(from, v, name, m)
}

// entryOf gives what an index signature has under any key, if that is one of the project's types. Otherwise it is nil.
func (r *rules) entryOf(instance *infer.Value) *infer.Value {
	signature := r.Members.Find(instance, indexSignature, infer.WantValue)
	if signature == nil {
		return nil
	}
	entry := r.Values.Bare(signature)
	if !slices.ContainsFunc(entry.Alternatives(), isObject) {
		return nil
	}
	return entry
}

// intrinsicElement gives the attributes of an HTML element, where the project declares them itself.
func (r *rules) intrinsicElement(from *infer.File, tag string) *infer.Value {
	var declared []*infer.Value
	for s := range r.Files.Definitions(from, "IntrinsicElements") {
		if found := r.Members.Own(s, tag, infer.WantValue); found != nil && s.Parent().Name() == "JSX" {
			declared = append(declared, found)
		}
	}
	if len(declared) == 0 {
		return infer.External(tag)
	}
	return infer.Union(declared...)
}
