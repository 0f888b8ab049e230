package gitindex

import (
	"testing"
	"time"

	"codetree/internal/code/facts"
	"codetree/internal/index/derived"
)

// machine is a clock, and a parser that overruns for as long as the machine is slow.
type machine struct {
	now  time.Time
	slow bool
}

func (m *machine) run(repo *Repo) *Repo {
	parser := repo.contents.parser
	extract := parser.extract
	parser.now = func() time.Time { return m.now }
	parser.extract = func(d *facts.Dialect, text []byte) (*facts.Outline, *facts.Uses) {
		outline, uses := extract(d, text)
		if m.slow {
			failed := overrunFacts(outline.Language)
			return failed.outline, failed.uses
		}
		return outline, uses
	}
	return repo
}

func TestAParseThatOverranIsTriedAgainWithBackOff(t *testing.T) {
	for name, rev := range map[string]string{"worktree": "", "revision": "HEAD"} {
		for process, restarts := range map[string]bool{"server": false, "commands": true} {
			t.Run(name+" "+process, func(t *testing.T) { testBackOff(newRig(t), rev, restarts) })
		}
	}
}

func testBackOff(r *rig, rev string, restarts bool) {
	r.define("a.go", "Slow")
	r.commit()
	m := &machine{now: time.Unix(1e9, 0)}
	repo := m.run(r.open())
	for i, step := range []struct {
		wait            time.Duration
		slow            bool
		parses, symbols int
	}{
		{0, true, 1, 0},
		{derived.FirstWait - time.Second, false, 0, 0},
		{time.Second, true, 1, 0},
		{2 * derived.FirstWait, false, 0, 0},
		{2 * derived.FirstWait, false, 1, 1},
		{time.Hour, true, 0, 1},
	} {
		m.now, m.slow = m.now.Add(step.wait), step.slow
		if restarts {
			repo = m.run(r.open())
		}
		before := repo.Progress().Parsed
		s := r.snapshot(repo, rev)
		f := s.File("a.go")
		outline, err := s.Outline(f)
		r.must(err)
		parses := repo.Progress().Parsed - before
		if parses != step.parses || f.Symbols != step.symbols || len(outline.Symbols) != step.symbols {
			r.Fatalf("step %d: %d parses, %d symbols indexed and %d in the outline; want %+v",
				i, parses, f.Symbols, len(outline.Symbols), step)
		}
	}
}
