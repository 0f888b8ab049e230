package render

import (
	"fmt"
	"text/tabwriter"

	"codetree/internal/session/state"
	"codetree/query"
)

// Stats writes the usage counters.
func (w *Writer) Stats(r *query.StatsResult) {
	w.warnings(r.Warnings)
	if !r.Enabled {
		w.note("telemetry.enabled is false, so this project's calls are not being counted")
	}
	w.usageReport("This project", &r.Project)
	w.usageReport("All projects", &r.Total)
	w.note("a read hits if it is answered with unchanged or a diff; any other call, if it needs no parsing")
	w.note("%s", r.Baseline)
	w.note("estimates assume %d bytes a token and $%g a million input tokens",
		r.BytesPerToken, r.DollarsPerMillionTokens)
}

func (w *Writer) usageReport(title string, r *state.Report) {
	w.Print(w.styled(styleName, title), "\n")
	if r.Calls == 0 {
		w.Print("  no calls yet\n\n")
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  tool\tcalls\thits\tmisses\tbytes sent\tbytes saved")
	for _, t := range append(r.Tools, state.Subtotal{Name: "all", Counts: r.Counts}) {
		fmt.Fprintf(table, "  %s\t%d\t%d\t%d\t%d\t%d\n", OneLine(t.Name), t.Calls, t.Hits, t.Misses, t.Sent, t.Saved)
	}
	_ = table.Flush() // A Writer cannot fail.
	w.Printf("  hit rate: %.0f%% of calls", 100*float64(r.Hits)/float64(r.Calls))
	for _, cache := range r.Caches {
		w.Printf("; %s cache %.0f%% of %d", OneLine(cache.Name), 100*cache.HitRate, cache.Hits+cache.Misses)
	}
	w.Printf("\n  estimated: %d tokens sent, %d tokens saved, $%.2f saved\n\n",
		r.EstimatedTokensSent, r.EstimatedTokensSaved, r.EstimatedDollarsSaved)
}
