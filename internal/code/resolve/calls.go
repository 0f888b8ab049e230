package resolve

import (
	"slices"
	"strconv"

	"codetree/internal/code/facts"
)

// result gives what calling callee with this many arguments returns.
func (r *worker) result(from *file, callee *value, arguments int) *value {
	return r.through(callee, func(v *value) *value {
		switch v.kind {
		case kindFunc:
			return r.inner(v, v.table.exprs.At(v.expr).X)
		case kindNamed:
			return r.instantiate(from, v)
		case kindGroup:
			overloads := r.narrow(signaturesOf(v.parts), arguments, nil)
			return union(transform(overloads, func(part *value) *value { return r.result(from, part, arguments) })...)
		case kindExternal:
			return r.libraryResult(from, v)
		case kindMissing:
			// These are mostly derived.
			if from.is(familyRust) && (v.name == "clone" || v.name == "default" || v.name == "from") {
				return r.instantiate(from, v.via)
			}
		case kindNamespace:
			if r.isUnfollowed(v) {
				return unknown
			}
			return r.libraryResult(from, external(lastName(v.name)))
		case kindForeign:
			if from.is(familyGo) {
				return opaque
			}
		case kindInstance, kindAll, kindModule:
			if from.is(familyGo) && v.kind == kindInstance {
				return v // A conversion to a type in brackets.
			}
			if signatures := r.callSignatures(v); signatures != nil {
				return r.result(from, signatures, arguments)
			}
		case kindList, kindMap:
			return v
		}
		return unknown
	})
}

// signaturesOf drops the body that serves a list of overload signatures: callers do not see its type.
func signaturesOf(group []*value) []*value {
	declarations := slices.DeleteFunc(slices.Clone(group), func(v *value) bool { return v.kind != kindNamed || !v.symbol.facts().Declaration })
	if len(declarations) == 0 || group[0].kind != kindNamed || !group[0].symbol.file.rules.dynamic {
		return group
	}
	return declarations
}

// callSignatures gives the functions that calling an object or a module runs, or nil.
func (r *worker) callSignatures(v *value) *value {
	switch v.kind {
	case kindModule:
		return r.defaultExport(v.symbol.file, wantCallee)
	case kindAll:
		return combine(kindGroup, slices.DeleteFunc(slices.Clone(v.parts), func(part *value) bool { return part.kind == kindRecord }))
	}
	var signatures []*value
	for b := range v.symbol.bindings(facts.CallSignature) {
		signatures = append(signatures, &value{kind: kindFunc, table: &v.symbol.file.declared, expr: b.Value, env: bind(v.symbol, v.parts)})
	}
	if len(signatures) > 0 {
		return combine(kindGroup, signatures)
	}
	if v.symbol.file.is(familyJVM) && v.symbol.isInterface() {
		abstract := slices.DeleteFunc(r.requirements(v.symbol), func(s symbol) bool { return !s.facts().Declaration })
		if len(abstract) == 1 {
			return r.findOn(v, abstract[0].name(), wantCallee)
		}
	}
	return firstOf(r.findOn(v, facts.CallSignature, wantCallee), r.findOn(v, "__call__", wantCallee))
}

// parameter gives the type that callee expects of an argument. Alternatives that take no such
// argument drop out: the code would not have compiled had they been meant.
func (r *worker) parameter(from *file, callee *value, position int) *value {
	return r.through(callee, func(v *value) *value {
		switch v.kind {
		case kindFunc:
			e := v.table.exprs.At(v.expr)
			at := position
			if _, variadic := e.Arity(); variadic {
				at = min(position, len(e.List)-1)
			}
			if at < 0 || at >= len(e.List) {
				return none
			}
			return r.inner(v, e.List[at])
		case kindCallback:
			return v.part(position)
		case kindGroup:
			return r.anyParameter(from, signaturesOf(v.parts), position)
		case kindNamed:
			if v.symbol.file.is(familyRust) {
				return r.findOn(instanceOf(v.symbol), strconv.Itoa(position), wantValue).orUnknown()
			}
			return r.parameter(from, r.typeMember(v.symbol, facts.ConstructorName, wantCallee).orUnknown(), position)
		case kindExternal:
			return r.libraryParameter(from, v)
		case kindForeign:
			if functionalInterfaces[v.name] {
				return v.part(position)
			}
		case kindInstance, kindAll, kindModule:
			if signatures := r.callSignatures(v); signatures != nil {
				return r.parameter(from, signatures, position)
			}
			return none
		case kindBuiltin, kindList, kindRecord, kindTuple, kindMap:
			return none
		}
		return unknown
	})
}

// anyParameter gathers a parameter from overloads, of which there may be more than a union holds.
func (r *worker) anyParameter(from *file, overloads []*value, position int) *value {
	var found []*value
	for _, overload := range overloads {
		for _, v := range r.parameter(from, overload, position).alternatives() {
			if v.kind == kindTypeVar {
				v = v.part(0)
			}
			alike := func(other *value) bool {
				return other.equals(v) || v.kind == kindInstance && other.kind == v.kind && other.symbol == v.symbol
			}
			if !slices.ContainsFunc(found, alike) {
				found = append(found, v)
			}
		}
	}
	return union(found...)
}

// contents gives what op, one of the operations on containers, takes out of a value.
func (r *worker) contents(from *file, container *value, op facts.Op, position int) *value {
	if op == facts.OpUnwrap {
		return r.unwrap(from, container)
	}
	return r.through(container, func(v *value) *value {
		switch v.kind {
		case kindTuple:
			if op == facts.OpItem {
				return v.part(position)
			}
			return union(v.parts...)
		case kindList:
			return v.part(0)
		case kindMap:
			return mapContents(from, v, op)
		case kindForeign:
			return foreignContents(from, v, op)
		case kindBuiltin:
			return v
		case kindExternal:
			if from.is(familyGo) {
				return opaque
			}
		case kindFunc:
			if op == facts.OpIndex {
				return v
			}
			yielded := r.parameter(from, v, 0)
			if op == facts.OpKey {
				return r.parameter(from, yielded, 0)
			}
			return r.parameter(from, yielded, 1)
		case kindNamed:
			return v // A generic type with its arguments, where a value could be.
		case kindGroup, kindAll:
			return r.contents(from, v.part(0), op, position)
		case kindInstance:
			return r.instanceContents(from, v, op)
		}
		return unknown
	})
}

func mapContents(from *file, v *value, op facts.Op) *value {
	switch {
	case op == facts.OpKey, op == facts.OpElement && from.is(familyPython):
		return v.part(0)
	case op == facts.OpElement && !from.is(familyGo):
		return tupleOf(v.parts...)
	}
	return v.part(1)
}

// instanceContents uses the methods by which a type takes part in subscripts and loops.
func (r *worker) instanceContents(from *file, v *value, op facts.Op) *value {
	call := func(name string) *value {
		if method := r.findOn(v, name, wantCallee); method != nil {
			return r.result(from, method, -1)
		}
		return nil
	}
	switch {
	case op == facts.OpIndex && from.is(familyPython):
		return call("__getitem__").orUnknown()
	case op == facts.OpElement && from.is(familyRust):
		if item := r.findOn(v, "Item", wantType); item != nil {
			return r.instantiate(from, item)
		}
	case op == facts.OpElement && from.is(familyPython):
		if iterator := call("__iter__"); iterator != nil && iterator.kind != kindInstance {
			return r.contents(from, iterator, op, 0)
		}
		return call("__next__").orUnknown()
	}
	return unknown
}

// unwrap gives what is inside a promise, an option or a result. Anything else is awaited as itself.
func (r *worker) unwrap(from *file, wrapper *value) *value {
	return r.each(wrapper, func(original *value) *value {
		wrapped := false
		inside := r.through(original, func(v *value) *value {
			switch {
			case v.kind == kindForeign && (from.is(familyRust) || promises[v.name]):
				wrapped = true
				if v.name == "Coroutine" {
					return v.part(len(v.parts) - 1)
				}
				return v.part(0)
			case v.kind == kindExternal && len(v.parts) > 0:
				wrapped = true
				return v.part(0)
			}
			return v
		})
		switch {
		case wrapped:
			return inside
		case from.is(familyRust):
			return unknown
		}
		return original
	})
}
