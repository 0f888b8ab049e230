package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkPacer shows what package heap gains, on a copy of Go's own package net. Setting GOGC switches it off.
func BenchmarkPacer(b *testing.B) {
	const calls = 3000
	root, err := exec.Command("go", "env", "GOROOT").Output()
	must(b, err)
	dir := b.TempDir()
	must(b, os.CopyFS(dir, os.DirFS(filepath.Join(strings.TrimSpace(string(root)), "src", "net"))))
	used := map[string]time.Duration{}
	cpuOf := func(cmd *exec.Cmd) time.Duration { return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime() }
	for b.Loop() {
		for name, setting := range map[string]string{"with": "GOGC=", "without": "GOGC=100"} {
			env := append(environment(b.TempDir()), setting)
			index := exec.Command(filepath.Join(binDir, "codetree"), "index")
			index.Dir, index.Env = dir, env
			must(b, index.Run())
			used["index-cpu-ms-"+name] += cpuOf(index)

			s, err := startServer(dir, env)
			must(b, err)
			for range calls {
				text, failed, err := s.call("codetree_read", map[string]any{
					"symbol_id": "http/server.go::Server.Serve",
				})
				if failed || err != nil {
					b.Fatal(text, err)
				}
			}
			must(b, s.stop())
			used["calls-cpu-ms-"+name] += cpuOf(s.cmd)
		}
	}
	for name, cpu := range used {
		b.ReportMetric(float64(cpu.Milliseconds())/float64(b.N), name)
	}
}
