package resolve

import (
	"cmp"
	"slices"
	"strings"
)

// Fault is a way in which a change breaks other code.
type Fault string

// The faults.
const (
	// Undefined is a reference that led to a definition, and now leads to none.
	Undefined Fault = "undefined"
	// Arguments is a call whose arguments no longer fit.
	Arguments Fault = "arguments"
	// LostOverride is a method that no longer overrides anything.
	LostOverride Fault = "override"
	// Unimplemented is a type that no longer implements an interface or an abstract class.
	Unimplemented Fault = "unimplemented"
)

// Break is a line of the later tree that a change has broken.
type Break struct {
	Path   string
	Line   int
	Fault  Fault
	Reason string
}

// Change is two trees that differ only in some files.
type Change struct {
	Before, After *Resolver
	// Paths are the files that differ, in order. Each is in at least one of the trees.
	Paths []string
}

// Breaks gives, by path and line, what is wrong after the change and was right before it.
//
// Syntax alone finds many faults that are none, since it does not see libraries, macros or generated code. But it
// finds those in both trees, so comparing the two leaves only what the change did. It goes in three steps:
//
//  1. The earlier tree says what the change took away or altered, and which files and types may depend on that.
//  2. The later tree is searched for faults in just those.
//  3. The earlier tree confirms each fault, by showing that the same place was sound.
func (c Change) Breaks() ([]Break, error) {
	before, after := c.Before.pool.source, c.After.pool.source
	edited, err := editsOf(before, after, c.Paths)
	if err != nil {
		return nil, err
	}
	suspects, err := ask(c.Before, func(w *worker) *suspects { return suspectsOf(w.World, before, edited) })
	if err != nil {
		return nil, err
	}
	found, err := ask(c.After, func(w *worker) faults {
		return faults{c.referenceFaults(w.World, suspects, edited), typeFaults(w.World, after, suspects, edited)}
	})
	if err != nil {
		return nil, err
	}
	breaks, err := ask(c.Before, func(w *worker) []Break {
		confirmed := c.confirmReferences(w.World, found.references, edited)
		return append(confirmed, confirmTypes(w.World, before, found.types)...)
	})
	slices.SortFunc(breaks, func(a, b Break) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, strings.Compare(a.Reason, b.Reason))
	})
	return slices.Compact(breaks), err
}

// faults are what is wrong in the later tree, before they are confirmed.
type faults struct {
	references []referenceFault
	types      []typeFault
}
