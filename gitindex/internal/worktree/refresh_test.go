//go:build unix

package worktree

import (
	"flag"
	"syscall"
	"testing"
	"time"

	"codetree/internal/project/config"
	"codetree/internal/project/layout"
)

var benchmarkTree = flag.String("tree", "", "a large `repository` for BenchmarkRefresh, with a monitor running")

// BenchmarkRefresh times the check before an answer, when nothing has changed. The monitor's own time is not counted.
func BenchmarkRefresh(b *testing.B) {
	if *benchmarkTree == "" {
		b.Skip("give -tree")
	}
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	project, err := layout.Find(*benchmarkTree)
	must(err)
	cfg, err := config.Load(project.Top)
	must(err)
	s := New(Options{Project: project, Config: cfg, Store: b.TempDir()})
	measure := func(b *testing.B) {
		must(s.Refresh(b.Context()))
		before := ownCPU()
		for b.Loop() {
			must(s.Refresh(b.Context()))
		}
		b.ReportMetric(float64(ownCPU()-before)/float64(b.N), "cpu-ns/op")
		b.ReportMetric(float64(len(s.entries)), "files")
	}
	b.Run("sweep", measure)
	s.monitored = &monitored{}
	b.Run("monitor", measure)
	if !s.monitoring() {
		b.Error("no monitor answered")
	}
}

func ownCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for a bad argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
