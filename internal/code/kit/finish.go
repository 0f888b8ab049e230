package kit

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"codetree/internal/code/facts"
)

// finish replaces local variables by their values, and keeps only the expressions that something needs.
func (x *Extractor) finish() (*facts.Outline, *facts.Uses) {
	for len(x.frames) > 1 {
		x.Leave()
	}
	for len(x.scopes) > 0 {
		x.CloseScope()
	}
	x.mergeAssignments()
	x.settleFlow()
	outline, uses := x.finishOutline(), x.finishUses()
	facts.SetGaps(outline, mergeGaps(x.gaps))
	return outline, uses
}

// mergeAssignments makes each inferred variable's value the union of all that it is given.
func (x *Extractor) mergeAssignments() {
	given := map[variableID][]Expr{}
	members := map[nameID]variableID{}
	for id := variableID(1); int(id) < len(x.variables); id++ {
		v := &x.variables[id]
		switch earlier := &x.variables[v.previous]; {
		case v.inferred && v.Member && v.Parent < 0:
			members[v.name] = id
		case v.inferred && v.previous != 0 && earlier.inferred:
			given[v.previous] = append(given[v.previous], earlier.Value)
			given[id] = given[v.previous]
			delete(given, v.previous)
		case v.inferred && v.previous != 0:
			// A parameter or a typed variable keeps its type when it is assigned to.
			v.Value, v.inferred, v.Alias = earlier.Value, false, earlier.Alias
		}
	}
	for _, s := range x.stores {
		target := x.draft(s.target)
		if id := cmp.Or(target.variable, members[target.name]); x.variables[id].inferred {
			given[id] = append(given[id], s.value)
		}
	}
	for id, values := range given {
		x.variables[id].Value = x.Union(append(values, x.variables[id].Value)...)
	}
}

func (x *Extractor) finishOutline() *facts.Outline {
	o := x.Outline
	o.Package = strings.Clone(boundName(o.Package))
	t := x.newTable()
	type identity struct {
		qualified string
		kind      facts.Kind
	}
	seen := make(map[identity]int32, len(o.Symbols))
	for i := range o.Symbols {
		s := &o.Symbols[i]
		s.Value, s.Supers, s.Owner = t.known(Expr(s.Value)), t.known(Expr(s.Supers)), t.known(Expr(s.Owner))
	}
	// Minor symbols are numbered last, so that they take no other's id.
	for _, minor := range [...]bool{false, true} {
		for i := range o.Symbols {
			if s := &o.Symbols[i]; s.Minor == minor {
				s.Ordinal = seen[identity{s.Qualified, s.Kind}] + 1
				seen[identity{s.Qualified, s.Kind}] = s.Ordinal
			}
		}
	}
	o.Bindings = x.bindings(t)
	o.Exprs = t.result()
	return &o
}

// bindings leaves out repeats, and assignments to what has a declared type.
func (x *Extractor) bindings(t *table) []facts.Binding {
	type member struct {
		name   nameID
		parent int32
	}
	typed := map[member]bool{}
	for _, v := range x.variables {
		if v.Member && !v.inferred && !v.Alias {
			typed[member{v.name, v.Parent}] = true
		}
	}
	var bindings []facts.Binding
	seen := map[facts.Binding]bool{}
	for _, v := range x.variables {
		if !v.Member || v.inferred && typed[member{v.name, v.Parent}] {
			continue
		}
		b := facts.Binding{
			Name: x.detachedText(v.name), Parent: v.Parent, Value: t.keep(v.Value, 0), Alias: v.Alias,
			Exported: v.Exported,
		}
		if b.Value == nullID {
			b.Value = t.known(x.Builtin(facts.Null))
		}
		if !seen[b] {
			seen[b], bindings = true, append(bindings, b)
		}
	}
	return bindings
}

// isVariable reports whether e has turned out to be a local variable.
func (x *Extractor) isVariable(e Expr) bool {
	id := x.draft(e).variable
	return id != 0 && !x.variables[id].Alias
}

func (x *Extractor) isTakenOut(e Expr) bool { return x.variables[x.draft(e).variable].takenOut }

func startsWithWord(text, word string) bool {
	rest, found := strings.CutPrefix(text, word)
	next, _ := utf8.DecodeRuneInString(rest)
	return found && next != '_' && !unicode.IsLetter(next) && !unicode.IsDigit(next)
}

func (x *Extractor) finishUses() *facts.Uses {
	u := &facts.Uses{IgnoresCase: x.reader.IgnoresCase, KeysMembers: x.reader.KeysMembers}
	for _, imported := range x.Outline.Imports {
		u.ModuleKeys = append(u.ModuleKeys, facts.ModuleKeys(imported.Module)...)
	}
	slices.Sort(u.ModuleKeys)
	u.ModuleKeys = slices.Compact(u.ModuleKeys)

	indirect := x.indirectCalls()
	refs := slices.DeleteFunc(x.refs, func(r draftRef) bool {
		return x.isVariable(r.expr) && (r.role != facts.RoleCall || !x.isTakenOut(r.expr))
	})
	slices.SortStableFunc(refs, func(a, b draftRef) int { return int(a.offset - b.offset) })
	t := x.newTable()
	u.Refs = slices.Grow(u.Refs, len(refs))
	line := 1
	for _, r := range refs {
		for line < len(x.LineStarts) && x.LineStarts[line] <= int(r.offset) {
			line++
		}
		id := t.known(r.expr)
		if op := t.exprs[id].Op; op != facts.OpName && op != facts.OpMember && op != facts.OpSymbol {
			if id == 0 && t.cutShort {
				x.addGap(int(r.offset), int(r.offset), facts.TooDeep)
			}
			continue
		}
		ref := facts.Ref{Expr: id, Line: int32(line), From: r.from, Role: r.role, Args: -1, Writes: r.writes}
		ref.Column, ref.Form = r.offset-int32(x.LineStarts[line-1]), r.form
		if !startsWithWord(x.Source[r.offset:], t.exprs[id].Name) || x.isTakenOut(r.expr) {
			ref.Form = facts.Implied
		}
		if r.role == facts.RoleValue && !x.isVariable(r.into) {
			ref.Into = t.known(x.destination(r))
		}
		if r.role == facts.RoleCall {
			ref.Args, ref.ArgTypes = r.args, t.known(r.argTypes)
		}
		u.Refs = append(u.Refs, ref)
	}
	if len(u.Refs) == 0 {
		u.Refs = nil
	}
	u.Indirect = x.finishIndirect(indirect, t)
	u.Exprs = t.result()
	return u
}
