package render

import (
	"fmt"
	"strings"
	"testing"

	"codetree/query"
)

func TestAWideSelectionSaysWhereToStart(t *testing.T) {
	r := &query.TestsResult{Commands: []string{"pytest"}}
	for i := range 2 * maxNamedTests {
		test := query.TestSymbol{Certainty: query.Possible}
		test.Path, test.Name = fmt.Sprintf("test_%d.py", i), "test_it"
		r.Results, r.Files = append(r.Results, test), append(r.Files, test.Path)
	}
	r.Total, r.Results[7].Certainty = len(r.Results), query.Resolved
	var w Writer
	w.TestsToRun(r, 0)
	if got := w.String(); !strings.Contains(got, "run first") || !strings.HasSuffix(got, ": test_7.py\n") {
		t.Errorf("got %q", got)
	}
}
