package kit

import (
	"slices"

	"codetree/internal/code/facts"
)

// A local variable holds any of the values that it is ever given, or has its declared type. Where the order of
// statements tells more, a version says what it holds at that point. Dropping a version is always safe.

// maxVersions bounds the work at each branch of a very long function. The oldest version makes room.
const maxVersions = 48

type version struct {
	name  nameID
	value Expr
}

// versions is never changed in place, so that a branch can keep the state that it started from.
type versions []version

func (v versions) of(name nameID) Expr {
	if i := slices.IndexFunc(v, func(each version) bool { return each.name == name }); i >= 0 {
		return v[i].value
	}
	return Unknown
}

func (v versions) without(name nameID) versions {
	if v.of(name) == Unknown {
		return v
	}
	return slices.DeleteFunc(slices.Clone(v), func(each version) bool { return each.name == name })
}

// Narrow says that a local has this value or type from here on, as after a test of its type.
func (x *Extractor) Narrow(name string, value Expr) {
	f, id := x.Frame(), x.intern(name)
	f.versions = f.versions.without(id)
	if value != Unknown {
		f.versions = append(slices.Clip(f.versions[max(0, len(f.versions)+1-maxVersions):]), version{id, value})
	}
}

// Reassign says that the local n is given a value here. Call it after Bind, Assign or Store. A language that calls
// it must visit every conditional part of a function with Branches, and every loop and try with Loop.
func (x *Extractor) Reassign(n Node, value Expr) {
	id := x.intern(n.Text())
	if int(x.names[id].innermost) <= x.scopes[x.Frame().scopes].declared && x.names[id].innermost > 0 {
		// Whoever calls this function changes the variable, at a time that is not known.
		x.names[id].changedInClosure = true
	}
	x.reassigned = append(x.reassigned, id)
	x.Narrow(n.Text(), value)
}

// Branches visits alternatives, of which exactly one runs: give an if without an else a second one that visits
// nothing. Each reports whether it leaves, by a return or the like, so that what follows is not reached through it.
func (x *Extractor) Branches(branches ...func() (leaves bool)) {
	before := x.Frame().versions
	var after versions
	reached := false
	for _, branch := range branches {
		x.Frame().versions = before
		switch leaves := branch(); {
		case leaves:
		case reached:
			after = x.either(after, x.Frame().versions)
		default:
			after, reached = x.Frame().versions, true
		}
	}
	x.Frame().versions = after
}

func (x *Extractor) either(a, b versions) (merged versions) {
	for _, v := range a {
		if other := b.of(v.name); other == v.value {
			merged = append(merged, v)
		} else if other != Unknown {
			merged = append(merged, version{v.name, x.Union(v.value, other)})
		}
	}
	return merged
}

// Loop visits statements that may run any number of times or stop half way. What was known before of a local that
// they assign to holds neither in them nor after them.
func (x *Extractor) Loop(visit func()) {
	before, firstDraft, firstAssignment := x.Frame().versions, len(x.drafts), len(x.reassigned)
	visit()
	assigned := x.reassigned[firstAssignment:]
	stale := slices.DeleteFunc(slices.Clone(before), func(v version) bool { return !slices.Contains(assigned, v.name) })
	for _, v := range stale {
		before = before.without(v.name)
	}
	for i := firstDraft; i < len(x.drafts) && len(stale) > 0; i++ {
		d := &x.drafts[i]
		if earlier := stale.of(d.name); earlier != Unknown && x.mayBe(d.version, earlier) {
			d.version = Unknown
		}
	}
	x.Frame().versions = before
}

// mayBe reports whether a version is an earlier one, or may have been merged from it.
func (x *Extractor) mayBe(later, earlier Expr) bool {
	return later == earlier || later > earlier && x.Op(later) == facts.OpUnion
}
