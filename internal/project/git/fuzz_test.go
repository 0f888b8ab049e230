package git

import (
	"bufio"
	"strings"
	"testing"
)

func FuzzGitOutput(f *testing.F) {
	f.Add("H 100644 ab 0\ta.go\x00  ctime: 1:2\n  mtime: 3:4\n  size: 5\tflags: 0\n")
	f.Add("ab\x00cd ef\x002020-01-02\x00A\x00Subject\x00Body\x00\n:100644 100644 ab cd R90\x00a\x00b\x00")
	f.Fuzz(func(t *testing.T, output string) {
		if staged, err := parseStaged(output); err == nil && len(staged) > strings.Count(output, "\x00")+1 {
			t.Errorf("%d files were read", len(staged))
		}
		for in := bufio.NewReader(strings.NewReader(output)); hasMore(in); {
			if _, err := readCommit(in); err != nil {
				return
			}
		}
	})
}
