package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"codetree/bench/accuracy/truth"
)

// result is one repository, scored.
type result struct {
	repository repository
	truth      *truth.Truth
	answers    answers
	judgements []judgement
}

// percent rounds down, so that a figure never reaches a target that the counts miss.
func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	hundredths := int64(part) * 10000 / int64(whole)
	return fmt.Sprintf("%d.%02d", hundredths/100, hundredths%100)
}

func printTables(out io.Writer, results []*result) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(cells ...any) {
		texts := make([]string, len(cells))
		for i, cell := range cells {
			texts[i] = fmt.Sprint(cell)
		}
		fmt.Fprintln(w, strings.Join(texts, "\t"))
	}
	for _, table := range []struct{ title, kind string }{{"CALLS", truth.Function}, {"FIELDS", truth.Field}} {
		row(table.title, "true", "precision", "recall", "+possible", "false/true", "wrong", "unsure", "missed", "extra",
			"access", "column")
		for _, r := range results {
			if n := tallyOf(r.judgements, table.kind); n.trueSites > 0 {
				row(append([]any{r.repository.Name}, n.figures(table.kind)...)...)
			}
		}
		row()
	}
	row("LISTED, NOT COUNTED", "override", "through value", "optional", "uncompiled", "skipped", "unbound")
	for _, r := range results {
		calls, fields := tallyOf(r.judgements, truth.Function), tallyOf(r.judgements, truth.Field)
		cells := []any{r.repository.Name}
		for v := isOverride; v <= isUnbound; v++ {
			cells = append(cells, fmt.Sprintf("%d+%d", calls.apart[v], fields.apart[v]))
		}
		row(cells...)
	}
	row("(calls+fields)\n")
	row("ORACLE", "files", "uncompiled", "skipped lines", "unbound names", "definitions", "found", "fields", "found")
	for _, r := range results {
		t := r.truth
		cells := []any{r.repository.Name, len(t.Files), len(t.Uncompiled), len(t.Skipped), len(t.Unknown)}
		row(append(cells, r.symbolFigures()...)...)
	}
	return w.Flush()
}

func (n tally) figures(kind string) []any {
	listed := n.resolvedTrue + n.possibleTrue
	access := "-"
	if kind == truth.Field {
		access = percent(n.rightAccess, n.resolvedTrue)
	}
	return []any{
		n.trueSites, percent(n.resolvedTrue, n.resolvedTrue+n.resolvedFalse), percent(n.resolvedTrue, n.trueSites),
		percent(listed, n.trueSites), fmt.Sprintf("%.3f", float64(n.possibleFalse)/float64(n.trueSites)),
		n.resolvedFalse, n.possibleTrue, n.trueSites - listed, n.possibleFalse,
		access, percent(n.rightColumn, n.resolvedTrue),
	}
}

// symbolFigures counts the definitions that are not fields and the share that have a symbol, then the same for fields.
func (r *result) symbolFigures() (cells []any) {
	for _, wantsFields := range []bool{false, true} {
		var all, found int
		for _, d := range r.truth.Definitions {
			if d.Kind == "" || (d.Kind == truth.Field) != wantsFields {
				continue
			}
			all++
			if _, ok := r.answers[d]; ok {
				found++
			}
		}
		cells = append(cells, all, percent(found, all))
	}
	return cells
}
