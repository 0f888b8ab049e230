//go:build linux

package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAServerSeesAMountOnAWatchedFolder(t *testing.T) {
	if !inNamespace(t) {
		return
	}
	r := newRig(t, 4)
	s := serveProject(t, r.project)
	s.expectFresh(t, r.project, "a folder/covered.go", "Covered")
	mountTmpfs(t, filepath.Join(r.dir, "a folder"), "1m")
	got := s.mustCall(t, "codetree_search", map[string]any{"query": "Covered", "mode": "exact"})
	if strings.Contains(got, "covered.go") {
		t.Errorf("a file under the mount is still listed: %q", got)
	}
	s.expectFresh(t, r.project, "a folder/mounted.go", "Mounted")
}
