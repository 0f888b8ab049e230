package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"codetree/bench/accuracy/truth"
	"codetree/query"
)

// The kinds of difference, worst first.
const (
	wrong       = "WRONG: resolved, but the compiler says otherwise"
	unindexed   = "NO SYMBOL: the target has none"
	missed      = "MISSED: true, but not listed"
	unsure      = "UNSURE: true, but only possible"
	wrongAccess = "ACCESS: a read is listed as a write, or the reverse"
	extra       = "EXTRA: possible, but false"
)

func (j judgement) difference() string {
	switch {
	case j.isWronglyResolved():
		return wrong
	case j.verdict == isFalse:
		return extra
	case j.verdict != isTrue:
		return ""
	case j.listed.Certainty == query.Resolved && j.target.Kind == truth.Field && !j.hasRightAccess():
		return wrongAccess
	}
	return map[string]string{noSymbol: unindexed, absent: missed, query.Possible: unsure}[j.listed.Certainty]
}

// lister prints one repository's differences with their source lines.
type lister struct {
	*result
	out   io.Writer
	texts map[string][]string
	// targets has what the compiler binds on each line.
	targets map[truth.Line][]*truth.Definition
}

// listDifferences groups by the kind of difference, and then by the target's name, the commonest first.
// For truth.Other it lists every definition that has no symbol.
func listDifferences(out io.Writer, r *result, kind string, examples int) {
	l := &lister{result: r, out: out, texts: map[string][]string{}, targets: map[truth.Line][]*truth.Definition{}}
	if kind == truth.Other {
		l.listDefinitions()
		return
	}
	for _, d := range definitionsOf(r.truth) {
		for line := range d.Sites {
			l.targets[line] = append(l.targets[line], d)
		}
	}
	for _, difference := range []string{wrong, unindexed, missed, unsure, wrongAccess, extra} {
		groups, count := map[string][]judgement{}, 0
		for _, j := range r.judgements {
			if j.target.Kind == kind && j.difference() == difference {
				groups[j.target.Name] = append(groups[j.target.Name], j)
				count++
			}
		}
		if count > 0 {
			fmt.Fprintf(out, "== %s: %d %s\n", r.repository.Name, count, difference)
			l.listGroups(groups, examples)
		}
	}
	fmt.Fprintln(out)
}

func (l *lister) listGroups(groups map[string][]judgement, examples int) {
	names := slices.SortedFunc(maps.Keys(groups), func(a, b string) int {
		return cmp.Or(cmp.Compare(len(groups[b]), len(groups[a])), cmp.Compare(a, b))
	})
	for _, name := range names {
		group := groups[name]
		fmt.Fprintf(l.out, "%d × %s\n", len(group), name)
		shown := min(cmp.Or(examples, len(group)), len(group))
		for i := range shown {
			// Neighbours tend to be alike, so the examples are spread over the group.
			l.listSite(group[i*len(group)/shown])
		}
	}
}

func (l *lister) listSite(j judgement) {
	fmt.Fprintf(l.out, "    %s: %s\n", j.line, l.source(j.line))
	if j.verdict == isTrue {
		fmt.Fprintf(l.out, "        true    %s\n", l.describe(j.target))
		return
	}
	fmt.Fprintf(l.out, "        listed  %s\n", l.describe(j.target))
	// A line without one means a library's namesake or a local variable.
	for _, d := range l.targets[j.line] {
		// An alias or a macro may have led from the name that is written to another.
		isWrittenThere := slices.ContainsFunc(d.Sites[j.line], func(site truth.Site) bool {
			characters := []rune(l.line(j.line))
			return strings.HasPrefix(string(characters[min(site.Column-1, len(characters)):]), j.target.Name+"(")
		})
		if d.Name == j.target.Name || isWrittenThere {
			fmt.Fprintf(l.out, "        true    %s\n", l.describe(d))
		}
	}
}

func (l *lister) listDefinitions() {
	fmt.Fprintf(l.out, "== %s: definitions without a symbol\n", l.repository.Name)
	for _, d := range definitionsOf(l.truth) {
		if _, ok := l.answers[d]; !ok {
			fmt.Fprintf(l.out, "%s %s %s\n", d.Kind, d.Name, l.describe(d))
		}
	}
	fmt.Fprintln(l.out)
}

func (l *lister) describe(d *truth.Definition) string {
	return fmt.Sprintf("%s: %s", d.Places[0].Line, l.source(d.Places[0].Line))
}

func (l *lister) source(line truth.Line) string {
	return fmt.Sprintf("%.160s", strings.TrimSpace(l.line(line)))
}

func (l *lister) line(line truth.Line) string {
	if l.texts[line.Path] == nil {
		text, err := os.ReadFile(filepath.Join(l.repository.Dir, line.Path))
		if err != nil {
			return err.Error()
		}
		l.texts[line.Path] = strings.Split(string(text), "\n")
	}
	if line.Number < 1 || line.Number > len(l.texts[line.Path]) {
		return "(no such line)"
	}
	return l.texts[line.Path][line.Number-1]
}
