package resolve

import (
	"math"
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// maxGuesses is how many symbols may share a name for a call on an unknown receiver to list them all.
const maxGuesses = 3

// Callees gives the calls inside a symbol that reach the project's own symbols, in source order.
func (r *Resolver) Callees(s Symbol) ([]Edge, error) {
	return askAbout(r, s, func(w *worker, from infer.Symbol) []Edge { return edges(w.World, from, true, math.MaxInt) })
}

// UsesUpTo gives the references to the project's own symbols inside a symbol, in source order up to a line.
func (r *Resolver) UsesUpTo(s Symbol, lastLine int) ([]Edge, error) {
	return askAbout(r, s, func(w *worker, from infer.Symbol) []Edge { return edges(w.World, from, false, lastLine) })
}

// FileUses gives every reference in a file to the project's own symbols, in source order.
func (r *Resolver) FileUses(path string) ([]Edge, error) {
	return ask(r, func(w *worker) []Edge { return edges(w.World, w.Files.Get(path).Top(), false, math.MaxInt) })
}

// UnlistedCall is a call that Callees leaves out, because it may mean any of many symbols called Name.
type UnlistedCall struct {
	Name string
	Line int
}

// UnlistedCalls gives the calls inside a symbol that Callees leaves out, in source order.
func (r *Resolver) UnlistedCalls(s Symbol) ([]UnlistedCall, error) {
	return askAbout(r, s, func(w *worker, from infer.Symbol) (calls []UnlistedCall) {
		uses := w.Files.Uses(from.File)
		for i := range uses.Refs {
			ref := &uses.Refs[i]
			if ref.Role != facts.RoleCall || !from.Holds(ref.From) {
				continue
			}
			if _, tooMany := candidates(w.World, w.References.Resolve(from.File, ref)); tooMany {
				calls = append(calls, UnlistedCall{uses.Name(ref), int(ref.Line)})
			}
		}
		return slices.Compact(calls)
	})
}

func edges(w *infer.World, from infer.Symbol, callsOnly bool, lastLine int) (found []Edge) {
	f := from.File
	uses := w.Files.Uses(f)
	listed := map[Edge]bool{}
	for i := range uses.Refs {
		ref := &uses.Refs[i]
		isInside := int(ref.Line) <= lastLine && (!from.Exists() || from.Holds(ref.From))
		if !isInside || callsOnly && ref.Role != facts.RoleCall {
			continue
		}
		resolved := w.References.Resolve(f, ref)
		targets, _ := candidates(w, resolved)
		for _, target := range targets {
			verdict := w.References.Means(resolved, target)
			edge := Edge{siteOf(f, ref, verdict), symbolOf(target)}
			onLine := edge
			onLine.Column, onLine.Writes = 0, false
			if verdict != infer.No && !listed[onLine] {
				listed[onLine] = true
				found = append(found, edge)
			}
		}
	}
	return found
}

// candidates lists the symbols that a reference names, or failing that the few that a call might.
// It leaves out fields and other minor symbols, which would crowd out the rest.
func candidates(w *infer.World, ref infer.Reference) (found []infer.Symbol, tooMany bool) {
	isOpen := ref.Limited
	for _, meaning := range ref.Meanings {
		isOpen = isOpen || leadsNowhere(meaning[0]) || w.Modules.IsUnfollowed(meaning[0])
		for _, v := range infer.PreferDefinitions(meaning) {
			if v.Kind == infer.KindNamed && !v.Symbol.Facts().Minor {
				found = append(found, v.Symbol)
			}
		}
	}
	if len(found) > 0 || !isOpen || ref.Role != facts.RoleCall {
		return found, false
	}
	name := ref.Expression().Name
	if v := ref.Meanings[0][0]; v.Kind == infer.KindLost && v.Name != "" && v.Name != facts.Default {
		name = v.Name // The import may have renamed it.
	}
	// Some of the files may have only a field of that name.
	if len(w.Paths.Defining(name).All) > 2*maxGuesses {
		return nil, true
	}
	isMinor := func(s infer.Symbol) bool { return s.Facts().Minor }
	found = slices.DeleteFunc(slices.Collect(w.Files.Definitions(ref.File, name)), isMinor)
	if len(found) > maxGuesses {
		return nil, true
	}
	return found, false
}

// leadsNowhere reports whether a value is neither the project's nor known to be a library's.
func leadsNowhere(v *infer.Value) bool {
	return v.Kind == infer.KindUnknown || v.Kind == infer.KindLost || v.Kind == infer.KindMissing
}
