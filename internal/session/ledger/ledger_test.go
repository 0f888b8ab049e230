package ledger

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zeebo/blake3"
	"pgregory.net/rapid"

	"codetree/diffing"
)

// file is one path with all its versions.
type file struct {
	lines    []string
	versions map[Hash][]byte
}

func newFile(lineCount int) *file {
	f := &file{versions: map[Hash][]byte{}}
	for i := range lineCount {
		f.lines = append(f.lines, fmt.Sprintf("line %d, long enough for a diff to pay\n", i+1))
	}
	return f
}

func (f *file) request(lines diffing.Span) Request {
	content := []byte(strings.Join(f.lines, ""))
	hash := blake3.Sum256(content)
	f.versions[hash] = content
	return Request{Path: "f", Hash: hash, Content: content, Lines: lines, Load: func(h Hash) ([]byte, bool) {
		old, found := f.versions[h]
		return old, found
	}}
}

func (f *file) read(t rapid.TB, r Reader, lines diffing.Span) Answer {
	request := f.request(lines)
	answer := r.Decide("/f", request)
	if err := r.Record("/f", request.Hash, answer.Lines, answer.Form); err != nil {
		t.Fatal(err)
	}
	return answer
}

func span(first, last int) diffing.Span { return diffing.Span{First: first, Last: last} }

// The model of a reader is the text that it last had at each line number.
func TestNeverUnchangedOfLinesNotSent(t *testing.T) {
	store, run, spared := t.TempDir(), 0, 0
	rapid.Check(t, func(t *rapid.T) {
		run++
		f := newFile(40)
		past := [][]string{f.lines}
		beliefs := map[string]map[int]string{"": {}, "agent": {}}
		agent := rapid.SampledFrom([]string{"", "", "agent"})
		reader := func(agent string) Reader { return Open(store, ID(fmt.Sprint(run), agent)) }
		read := func(t *rapid.T) {
			who := agent.Draw(t, "agent")
			asked := rapid.SampledFrom([]diffing.Span{
				diffing.Everything(), span(1, 20), span(21, 60), span(10, 30), span(12, 14),
			}).Draw(t, "lines")
			request := f.request(asked)
			answer := reader(who).Decide("/f", request)
			if answer.Form == Full {
				answer.Lines.Last -= rapid.SampledFrom([]int{0, 0, 5}).Draw(t, "cut")
			} else {
				spared++
			}
			for n := answer.Lines.First; n <= answer.Lines.Last; n++ {
				if answer.Form == Unchanged && beliefs[who][n] != f.lines[n-1] {
					t.Fatalf("line %d is %q, but the reader has %q", n, f.lines[n-1], beliefs[who][n])
				}
				beliefs[who][n] = f.lines[n-1]
			}
			for n := answer.BaseLines.First; answer.Form == Diff && n <= answer.BaseLines.Last; n++ {
				if beliefs[who][n] == "" {
					t.Fatalf("a diff from line %d, which the reader never had", n)
				}
			}
			if err := reader(who).Record("/f", request.Hash, answer.Lines, answer.Form); err != nil {
				t.Fatal(err)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"read": read, "read again": read, "read more": read,
			"edit": func(t *rapid.T) {
				at := rapid.IntRange(0, len(f.lines)-2).Draw(t, "at")
				added := rapid.SliceOfN(rapid.StringMatching(`[ab]\n`), 0, 2).Draw(t, "added")
				f.lines = slices.Concat(f.lines[:at], added,
					f.lines[at+rapid.IntRange(0, min(1, len(f.lines)/30)).Draw(t, "removed"):])
				past = append(past, f.lines)
			},
			"revert": func(t *rapid.T) { f.lines = rapid.SampledFrom(past).Draw(t, "version") },
			"forget": func(t *rapid.T) {
				who := agent.Draw(t, "agent")
				clear(beliefs[who])
				if err := reader(who).Forget(); err != nil {
					t.Fatal(err)
				}
			},
		})
	})
	if spared == 0 {
		t.Error("no read was ever spared")
	}
}

func TestDecide(t *testing.T) {
	all := diffing.Everything()
	for name, c := range map[string]struct {
		before func(*file, Reader)
		want   Form
	}{
		"pages add up": {func(f *file, r Reader) { f.read(t, r, span(21, 99)); f.read(t, r, span(1, 20)) }, Unchanged},
		"a gap":        {func(f *file, r Reader) { f.read(t, r, span(22, 99)); f.read(t, r, span(1, 20)) }, Full},
		"edited":       {func(f *file, r Reader) { f.read(t, r, all); f.lines[5] = "x\n" }, Diff},
		"rewritten":    {func(f *file, r Reader) { f.read(t, r, all); f.lines = []string{"x\n"} }, Full},
		"blob gone":    {func(f *file, r Reader) { f.read(t, r, all); f.lines[5] = "x\n"; clear(f.versions) }, Full},
		"not UTF-8":    {func(f *file, r Reader) { f.read(t, r, all); f.lines[5] = "\xe9\n" }, Full},
		"compacted":    {func(f *file, r Reader) { f.read(t, r, all); _ = r.ForgetConversation() }, Full},
		"own edit": {func(f *file, r Reader) {
			f.read(t, r, all)
			f.lines[5] = "x\n"
			_ = r.Glimpse("/f", f.request(all).Hash)
		}, Diff},
		"own edit undone": {func(f *file, r Reader) {
			f.read(t, r, all)
			f.lines[5] = "x\n"
			_ = r.Glimpse("/f", f.request(all).Hash)
			f.lines = newFile(40).lines
		}, Full},
		"torn log": {func(f *file, r Reader) {
			f.read(t, r, all)
			f.read(t, r, all)
			_ = os.Truncate(filepath.Join(r.dir, fileName("/f")), 2*entrySize-1)
		}, Full},
	} {
		f, r := newFile(40), Open(t.TempDir(), "c")
		c.before(f, r)
		if got := f.read(t, r, all).Form; got != c.want {
			t.Errorf("%s: form %d, want %d", name, got, c.want)
		}
	}
}

func TestEntriesExpire(t *testing.T) {
	store := t.TempDir()
	r, then := Open(store, "c"), time.Now().Add(-lifetime-time.Minute)
	if err := r.Record("/new", Hash{1}, span(1, 2), Full); err != nil {
		t.Fatal(err)
	}
	old := filepath.Join(r.dir, fileName("/old"))
	if err := os.WriteFile(old, Entry{Hash{2}, span(1, 2), Full, then}.encode(), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Chtimes(old, then, then); err != nil {
		t.Fatal(err)
	}
	if live := Sweep(store); len(live) != 1 || !live[Hash{1}] {
		t.Errorf("live versions: %v", live)
	}
	if _, err := os.Stat(old); err == nil || len(r.Entries("/new")) != 1 {
		t.Error("the sweep must remove the expired log and no other")
	}
}
