package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestPublishReplacesOnlyItsOwnPart(t *testing.T) {
	page := filepath.Join(t.TempDir(), "page.md")
	const before = "a\n<!-- bench:edit -->\nold\n<!-- /bench:edit -->\n" +
		"<!-- bench:linux -->\nkept\n<!-- /bench:linux -->\n"
	if err := os.WriteFile(page, []byte(before), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := publish(page, "edit", "new\n"); err != nil {
		t.Fatal(err)
	}
	if err := publish(page, "regex", "lost\n"); err == nil {
		t.Error("a group without markers was published")
	}
	if after, _ := os.ReadFile(page); string(after) != strings.Replace(before, "old", "new", 1) {
		t.Errorf("the page is now %q", after)
	}
}

func TestAMissedTargetIsNamedAndAMissingPeerIsNoPass(t *testing.T) {
	run := func(name string, ours, theirs time.Duration) repoRun {
		round := func(cpu time.Duration) toolRun { return toolRun{cold: indexed{cost: cost{cpu: cpu}}} }
		return repoRun{name: name, ours: rounds{round(9 * ours), round(ours), round(ours / 9)},
			codegraph: rounds{round(theirs)}}
	}
	report := reportRepos([]repoRun{run("fast", time.Second, 7*time.Second), run("slow", time.Second, 4*time.Second),
		run("alone", time.Second, 0)})
	for _, want := range []string{
		"| fast | 1.00 s | 7.00 s | 7.00× | ≥ 7× | met |",
		"| slow | 1.00 s | 4.00 s | 4.00× | ≥ 7× | **MISSED** |",
		"| alone | 1.00 s | not run | not run | ≥ 7× | not run |",
	} {
		if !strings.Contains(report.markdown, want) {
			t.Errorf("no row %q in\n%s", want, report.markdown)
		}
	}
	if report.chart != "" {
		t.Error("a chart was drawn without the peer's figures")
	}
}

func TestChartPutsAMissLeftOfItsTarget(t *testing.T) {
	var svg struct {
		Circles []struct {
			X float64 `xml:"cx,attr"`
		} `xml:"circle"`
	}
	chart := drawChart([]string{"a<b", "c"}, []comparison{{label: "CPU", target: 5, ratios: []float64{0.5, 5}}})
	if err := xml.Unmarshal([]byte(chart), &svg); err != nil {
		t.Fatal(err)
	}
	miss, hit := svg.Circles[2].X, svg.Circles[3].X
	targetMark := fmt.Sprintf(`d="M%.1f %dv24"`, hit, plotTop+rowHeight/2-12)
	if miss < plotLeft || miss >= hit || !strings.Contains(chart, targetMark) {
		t.Errorf("dots at %v and %v in\n%s", miss, hit, chart)
	}
}
