package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"codetree/bench/internal/stats"
)

// The targets are for the median of codetree's bytes over the shell's.
const (
	overallTarget = 0.7
	kindTarget    = 1.1
)

// report prints a row for each kind and one for all, and says whether every target was met.
func report(out io.Writer, outcomes []outcome, each bool) (met bool) {
	byKind := map[string][]outcome{}
	var kinds []string
	for _, o := range outcomes {
		if byKind[o.kind] == nil {
			kinds = append(kinds, o.kind)
		}
		byKind[o.kind] = append(byKind[o.kind], o)
	}
	slices.Sort(kinds)

	fmt.Fprintln(out,
		"| Kind | Answered | codetree: calls / bytes | Shell: calls / bytes | Median ratio | Floor | Target |")
	fmt.Fprintln(out, "|---|--:|--:|--:|--:|--:|---|")
	met = true
	for _, kind := range kinds {
		met = row(out, kind, byKind[kind], kindTarget) && met
		if each {
			for _, o := range byKind[kind] {
				row(out, "  "+o.name+" "+o.corpus, []outcome{o}, kindTarget)
			}
		}
	}
	met = row(out, "all", outcomes, overallTarget) && met

	fmt.Fprintln(out)
	for _, o := range outcomes {
		printFailure(out, o.name+": codetree", o.codetree)
		printFailure(out, o.name+": the shell", o.shell)
	}
	return met
}

// row leaves failed questions out of its sums and its median, since a refusal is short. They miss the target.
func row(out io.Writer, name string, outcomes []outcome, target float64) (met bool) {
	var ratios, floors []float64
	var ourCalls, ourBytes, shellCalls, shellBytes int
	for _, o := range outcomes {
		if o.codetree.failed() || o.shell.failed() {
			continue
		}
		ratios = append(ratios, o.ratio())
		floors = append(floors, float64(o.factBytes)/float64(len(o.shell.text)))
		ourCalls += o.codetree.calls
		ourBytes += len(o.codetree.text)
		shellCalls += o.shell.calls
		shellBytes += len(o.shell.text)
	}
	median := stats.Median(ratios)
	met = len(ratios) == len(outcomes) && median <= target
	verdict, shown := "MISSED", "- | -"
	if met {
		verdict = "met"
	}
	if len(ratios) > 0 {
		shown = fmt.Sprintf("%.2f | %.2f", median, stats.Median(floors))
	}
	fmt.Fprintf(out, "| %s | %d of %d | %d / %d | %d / %d | %s | %.1f %s |\n",
		name, len(ratios), len(outcomes), ourCalls, ourBytes, shellCalls, shellBytes, shown, target, verdict)
	return met
}

func printFailure(out io.Writer, who string, a answer) {
	switch {
	case a.refused:
		fmt.Fprintf(out, "%s refused: %.100q\n", who, a.text)
	case len(a.missing) > 0:
		fmt.Fprintf(out, "%s lacks %d of the facts, first %.100q\n", who, len(a.missing), a.missing[0])
	}
}

func printAnswers(out io.Writer, o outcome) {
	arguments, _ := json.Marshal(o.arguments) // They were read from JSON.
	fmt.Fprintf(out, "=== %s, %s: %s\n", o.name, o.corpus, o.text)
	printAnswer(out, o.tool+" "+string(arguments), o.codetree)
	printAnswer(out, strings.Join(o.question.shell, "; "), o.shell)
}

func printAnswer(out io.Writer, request string, a answer) {
	fmt.Fprintf(out, "--- %s (%d bytes)\n%s\n", request, len(a.text), a.text)
	for _, fact := range a.missing {
		fmt.Fprintf(out, "MISSING %s\n", fact)
	}
}
