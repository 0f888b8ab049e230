package edit

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"codetree/cas"
	"codetree/internal/base/textedit"
	"codetree/internal/base/textfile"
)

// FuzzJournal reads any bytes as the journal of an interrupted edit, and as the newest step to undo.
func FuzzJournal(f *testing.F) {
	f.Add([]byte(`{"format":1,"files":[{"path":"a","before":"` + cas.Sum([]byte("one")).String() + `","after":"` +
		cas.Sum([]byte("onex")).String() + `","back":[{"at":3,"length":1}]}],"folders":["sub"]}`))
	f.Add([]byte(`{"format":1,"files":[{"path":"sub/b","staged":"a","moved_to":"a","mode":420}],"undoes":"undo-1",` +
		`"emptied":["sub"]}`))
	f.Fuzz(func(t *testing.T, record []byte) {
		// A record gets its checksum, so that it reaches the code behind that.
		if s := (step{}); json.Unmarshal(record, &s) == nil {
			s.Sum = s.checksum()
			record, _ = json.Marshal(s)
		}
		for _, name := range []string{journalName, stepPrefix + "1"} {
			w := newWorktree(t, contents{"a": "onex", "sub/b": "two"})
			h := historyOf(w.project)
			w.must(os.MkdirAll(string(h), 0o700))
			w.must(os.WriteFile(h.path(name), record, 0o600))
			_, _ = w.recover(), w.undo()
			// No record has this file's hash, so none may change it.
			if kept, err := os.ReadFile(w.path("sub/b")); string(kept) != "two" {
				t.Fatalf("as %s it changed another file: %q, %v", name, kept, err)
			}
		}
	})
}

// FuzzSavedText checks that an editor sees the text that a reader does, and that a change can be taken back.
func FuzzSavedText(f *testing.F) {
	f.Add([]byte("\xef\xbb\xbfone\r\ntwo\n"), []byte("one\nthree\xe9\n"))
	f.Add([]byte("\xff\xfea\x00\r\x00\n\x00\x3d\xd8"), []byte("\xfe\xff\x00a"))
	f.Fuzz(func(t *testing.T, before, after []byte) {
		read := textedit.WithLF(string(textfile.Decode(before).Bytes))
		if edited := textedit.Open(before).Text; edited != read {
			t.Fatalf("an editor sees %q, and a reader %q", edited, read)
		}
		if got, err := patched(after, delta(after, before)); err != nil || !bytes.Equal(got, before) {
			t.Fatalf("the way back gives %q, %v", got, err)
		}
	})
}
