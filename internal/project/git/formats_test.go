package git

import (
	"strings"
	"testing"
	"time"
)

func TestOnlyAVersionKnownToBeOldIsRefused(t *testing.T) {
	for output, refused := range map[string]bool{
		"git version 1.99.0\n":                 true,
		"git version 2.9.5\n":                  true,
		"git version 2.24.3 (Apple Git-128)\n": true,
		"git version 2.25.0.windows.1\n":       false,
		"git version 3.0.0\n":                  false,
		"a wrapper's greeting\n":               false,
	} {
		if err := checkVersion(output); (err != nil) != refused {
			t.Errorf("%q gives %v", output, err)
		}
	}
}

func TestANameCannotPassForMetadata(t *testing.T) {
	const metadata = "  ctime: 3:4\n  mtime: 5:6\n  dev: 1\tino: 2\n  uid: 0\tgid: 0\n  size: 7\tflags: 0\n"
	const name = "a\t\n  size: 9"
	staged, err := parseStaged("h 100644 ab 0\t" + name + "\x00" + metadata + "M 100755 cd 2\tb\x00" + metadata)
	want := StagedFile{
		Path: name, Mode: 0o100644, ID: "ab", Overlooked: true,
		Changed: time.Unix(3, 4), Modified: time.Unix(5, 6), Size: 7,
	}
	if err != nil || len(staged) != 2 || staged[0] != want || !staged.Find("b").Unmerged {
		t.Errorf("got %+v, %v", staged, err)
	}
}

func FuzzGitTree(f *testing.F) {
	f.Add([]byte("100644 a\x00" + strings.Repeat("i", 20)))
	f.Fuzz(func(t *testing.T, data []byte) {
		treeID := strings.Repeat("0", 40)
		_ = EachTreeEntry(treeID, data, func(_ string, _ uint32, id string) {
			if len(id) != len(treeID) {
				t.Errorf("the id %q", id)
			}
		})
	})
}
