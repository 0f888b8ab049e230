package main

import (
	"fmt"
	"slices"
	"strings"

	"codetree/query"
)

// finding is a compiler's error. Its Kind is that of a query.Break, or empty for any other sort of error.
type finding struct {
	Path    string
	Line    int
	Kind    string
	Message string
}

// checker is a compiler that stays in memory between edits.
type checker interface {
	// check gives the errors as the files are now. If words is set, it may look only at the files that have one of
	// those in their text or as their path.
	check(words []string) ([]finding, error)
	covers(path string) bool
	close() error
}

type score struct {
	// edits counts those that caused an error of a kind that codetree reports.
	edits int
	// errors counts the lines with such an error, and reported those of them that codetree gave.
	errors, reported int
	// reports counts the lines that codetree gave, and wrong those on which the compiler has no error at all.
	reports, wrong int
}

// agree reports whether an error and a report are about the same thing.
func agree(f finding, b query.Break) bool {
	switch {
	case f.Path == b.Path && f.Line == b.Line:
		return true
	case f.Kind == "override" && b.Kind == f.Kind:
		// javac points at the annotation, which may be a few lines above the name.
		return f.Path == b.Path && f.Line < b.Line && b.Line <= f.Line+3
	case f.Kind == "unimplemented" && strings.HasSuffix(f.Path, ".go"):
		// Go finds the fault wherever the type is used as the interface, and codetree at the type.
		iface, rest, isSilent := strings.Cut(b.Reason, " is no longer implemented by ")
		types, _, _ := strings.Cut(rest, " (")
		isBlamed := func(t string) bool { return strings.Contains(f.Message, t+" does not implement ") }
		isAboutIt := isSilent && strings.Contains(f.Message, iface+" (")
		return isAboutIt && slices.ContainsFunc(strings.Split(types, ", "), isBlamed)
	}
	return false
}

func (t *trial) compare(symbol query.Symbol, breaks []query.Break, found []finding) {
	type place struct {
		path string
		line int
	}
	counted := map[place]bool{}
	for _, f := range found {
		if f.Kind == "" || counted[place{f.Path, f.Line}] {
			continue
		}
		counted[place{f.Path, f.Line}] = true
		t.score.errors++
		if slices.ContainsFunc(breaks, func(b query.Break) bool { return agree(f, b) }) {
			t.score.reported++
		} else if t.verbose {
			fmt.Printf("missed: %s: %s:%d: %.150q\n", symbol.ID, f.Path, f.Line, f.Message)
		}
	}
	t.score.edits += min(1, len(counted))
	clear(counted)
	for _, b := range breaks {
		if counted[place{b.Path, b.Line}] {
			continue
		}
		counted[place{b.Path, b.Line}] = true
		t.score.reports++
		isConfirmed := func(other query.Break) bool {
			isHere := other.Path == b.Path && other.Line == b.Line
			return isHere && slices.ContainsFunc(found, func(f finding) bool { return agree(f, other) })
		}
		if !slices.ContainsFunc(breaks, isConfirmed) {
			t.score.wrong++
			if t.verbose {
				fmt.Printf("false: %s: %s:%d: %s\n", symbol.ID, b.Path, b.Line, b.Reason)
			}
		}
	}
}
