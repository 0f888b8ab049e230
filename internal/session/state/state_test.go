package state

import (
	"bufio"
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"codetree/internal/session/usage"
)

const saverVariable = "STATE_TEST_SAVER"

// TestMain doubles as a process that saves notes, and acknowledges each, until it is killed.
func TestMain(m *testing.M) {
	store := os.Getenv(saverVariable)
	for i := 0; store != ""; i++ {
		key := fmt.Sprint(os.Getpid(), "-", i)
		if Open(store).SaveNote(Note{Key: key, Content: key}) != nil {
			os.Exit(1)
		}
		fmt.Println(key)
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func copyOfFormat(t *testing.T, format int) DB {
	db := Open(t.TempDir())
	check(os.WriteFile(db.Path(), must(os.ReadFile(fmt.Sprintf("testdata/format%d.db", format))), 0o600))
	return db
}

var fixtureNotes = []Note{
	{
		Key: "login", Content: "Tokens expire after an hour.", Symbol: "auth.go::Login#function",
		SymbolHash: "0123456789ab", SavedAt: time.UnixMicro(2e15),
	},
	{Key: "café", Content: "two\nlines", SavedAt: time.UnixMicro(1e15)},
}

func TestEveryReleasedFormatOpens(t *testing.T) {
	for format := 1; format <= len(migrations); format++ {
		db := copyOfFormat(t, format)
		if notes := must(db.Notes()); !slices.Equal(notes, fixtureNotes) {
			t.Errorf("format %d: notes %+v", format, notes)
		}
		if got := must(db.Report()).Counts; got != (usage.Counts{Calls: 3, Hits: 2, Misses: 1, Sent: 100, Saved: 900}) {
			t.Errorf("format %d: counts %+v", format, got)
		}
		if warnings := db.Warnings(); warnings != nil {
			t.Error(warnings)
		}
	}
}

func TestMigrationKeepsNotes(t *testing.T) {
	db, released := copyOfFormat(t, 1), migrations
	migrations = append(slices.Clone(released), "ALTER TABLE notes ADD COLUMN extra")
	notes, err := db.Notes()
	migrations = released
	if err != nil || !slices.Equal(notes, fixtureNotes) {
		t.Fatal(notes, err)
	}

	before := must(os.ReadFile(db.Path()))
	_, readErr := db.Notes()
	writeErr := db.SaveNote(Note{Key: "k"})
	if !errors.Is(readErr, ErrNewerFormat) || !errors.Is(writeErr, ErrNewerFormat) {
		t.Errorf("a newer format gave %v and %v", readErr, writeErr)
	}
	if !bytes.Equal(before, must(os.ReadFile(db.Path()))) || db.Warnings() != nil {
		t.Error("a newer format was touched")
	}
}

func TestDamageIsSetAside(t *testing.T) {
	for name, c := range map[string]struct {
		damage func([]byte) []byte
		kept   []Note
	}{
		"emptied":   {func([]byte) []byte { return nil }, nil},
		"truncated": {func(b []byte) []byte { return b[:5000] }, nil},
		"header":    {func(b []byte) []byte { return append([]byte("junk"), b[4:]...) }, nil},
		"schema":    {func(b []byte) []byte { return bytes.Replace(b, []byte("content"), []byte("contend"), 1) }, nil},
		"one note": {
			func(b []byte) []byte { return bytes.Replace(b, []byte("hour"), []byte("hoax"), 1) }, fixtureNotes[1:],
		},
	} {
		db := copyOfFormat(t, 1)
		damaged := c.damage(must(os.ReadFile(db.Path())))
		check(os.WriteFile(db.Path(), damaged, 0o600))
		if notes, err := db.Notes(); err != nil || !slices.Equal(notes, c.kept) {
			t.Errorf("%s: %+v, %v", name, notes, err)
		}
		check(db.SaveNote(Note{Key: "k"}))
		aside := must(filepath.Glob(db.Path() + ".damaged-*[0-9]"))
		if len(aside) != 1 || !bytes.Equal(must(os.ReadFile(aside[0])), damaged) {
			t.Fatalf("%s: the damaged file was not kept as it was: %v", name, aside)
		}
		if warnings := db.Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0], aside[0]) {
			t.Errorf("%s: warnings %q", name, warnings)
		}
	}
}

func TestANoteOutlivesDamageToItsTime(t *testing.T) {
	db := copyOfFormat(t, 1)
	check(db.SaveNote(Note{Key: "zz", Content: "kept", SavedAt: time.UnixMicro(1 << 62)}))
	notes := must(db.Notes())
	last := notes[len(notes)-1]
	if _, err := last.SavedAt.MarshalJSON(); err != nil || last.Content != "kept" {
		t.Errorf("%+v, %v", last, err)
	}
}

func TestAcknowledgedNotesSurviveKills(t *testing.T) {
	db := Open(filepath.Join(t.TempDir(), "odd ?#% name"))
	var acknowledged []string
	for round := range 12 {
		saver := exec.Command(os.Args[0])
		saver.Env = append(os.Environ(), saverVariable+"="+db.dir)
		keys := bufio.NewScanner(must(saver.StdoutPipe()))
		check(saver.Start())
		// The first rounds strike while the file is being made.
		if round > 3 && keys.Scan() {
			acknowledged = append(acknowledged, keys.Text())
		}
		time.Sleep(rand.N(15 * time.Millisecond))
		check(saver.Process.Kill())
		for keys.Scan() {
			acknowledged = append(acknowledged, keys.Text())
		}
		_ = saver.Wait()
	}
	notes := must(db.Notes())
	for _, key := range acknowledged {
		if !slices.ContainsFunc(notes, func(n Note) bool { return n.Content == key }) {
			t.Errorf("note %s is lost", key)
		}
	}
	if len(acknowledged) < 8 || db.Warnings() != nil {
		t.Errorf("%d notes acknowledged, warnings %q", len(acknowledged), db.Warnings())
	}
	if mode := must(os.Stat(db.Path())).Mode().Perm(); runtime.GOOS != "windows" && mode != 0o600 {
		t.Errorf("mode %v", mode)
	}
}

func TestEachEventCountsOnce(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	db := Open(t.TempDir())
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for i := range 50 {
				usage.Append(db.dir, usage.Event{Tool: "read", Hit: i%2 == 0, Sent: 1, Saved: 4})
				if i%20 == 0 {
					check(db.TakeInLogs())
				}
			}
		})
	}
	group.Wait()
	usage.AppendCache(db.dir, "facts", 3, 1)
	usage.Append(t.TempDir(), usage.Event{Tool: "read"})
	old := usage.LogPath(db.dir, "2020-01-01")
	check(os.WriteFile(old, []byte("\"search\" 1 1 0 7 0\n\x00\x00damaged\n\"search\" 1"), 0o600))

	for range 2 {
		r := must(db.Report())
		want := usage.Counts{Calls: 201, Hits: 101, Misses: 100, Sent: 207, Saved: 800}
		if r.Counts != want || r.EstimatedTokensSaved != 200 ||
			len(r.Tools) != 2 || r.Days[0].Name != "2020-01-01" || r.Caches[0].HitRate != 0.75 {
			t.Errorf("report %+v", r)
		}
	}
	if _, err := os.Stat(old); err == nil {
		t.Error("the old log is still there")
	}
	if total := must(Open(must(usage.TotalDir())).Report()); total.Calls != 201 || total.Sent != 200 {
		t.Errorf("total %+v", total.Counts)
	}
}

func TestReadingCreatesNothing(t *testing.T) {
	db := Open(t.TempDir())
	must(db.Notes())
	must(db.Report())
	check(db.read(func(*sql.Tx) error { return errDamaged }))
	if entries := must(os.ReadDir(db.dir)); len(entries) > 0 {
		t.Error(entries)
	}
}

func TestDigestFits(t *testing.T) {
	const want = "- login [auth.go::Login#function]: Tokens expire after an hour.\n- café: two lines\n"
	if got := Digest(fixtureNotes, 2048); got != want {
		t.Errorf("got %q", got)
	}
	notes := slices.Repeat([]Note{{Key: "k", Content: strings.Repeat("é", 500)}}, 30)
	for limit := 0; limit < 3000; limit += 37 {
		got := Digest(notes, limit)
		leftOut := fmt.Sprint(30-strings.Count(got, "- k"), " left out")
		if len(got) > limit || !utf8.ValidString(got) || limit > 100 && !strings.Contains(got, leftOut) {
			t.Fatalf("limit %d: %q", limit, got)
		}
	}
}
