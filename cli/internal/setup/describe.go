package setup

import (
	"fmt"
	"io"
	"strings"

	"codetree/internal/project/layout"
)

// Describe says what the plan did, or for a dry run what it would do.
func (p *Plan) Describe(w io.Writer, dryRun bool) {
	copied := "were copied"
	if dryRun {
		copied = "would be copied"
	}
	for _, change := range p.Changes {
		if dryRun {
			fmt.Fprintf(w, "%s would be %s\n%s", change.Path, change.Action, change.Diff)
		} else {
			fmt.Fprintf(w, "  %-10s %s\n", change.Action, change.Path)
		}
	}
	for _, problem := range p.Problems {
		fmt.Fprintf(w, "  %-10s %s: %s\n", "left alone", problem.Path, problem.Message)
	}
	for _, warning := range p.Warnings {
		fmt.Fprintf(w, "  %-10s %s: %s\n", "warning", warning.Path, warning.Message)
	}
	if len(p.Changes)+len(p.Problems) == 0 {
		fmt.Fprintln(w, "  nothing to change")
	}
	if len(p.Denied) > 0 {
		fmt.Fprintf(w, "Claude Code's Read deny rules do not bind MCP tools, so they %s to deny in %s: %s\n",
			copied, layout.ConfigName, strings.Join(p.Denied, ", "))
	}
}
