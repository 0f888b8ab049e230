// Package query answers questions about a project's code: a typed request in, a typed result out.
// The MCP server and the command line are thin layers over it.
//
// Requests that have a Rev ask about that git revision; an empty Rev means the worktree as it is
// on disk at the moment of the call.
package query

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"codetree/gitindex"
)

// briefWait is how long a server's read waits for the index before answering without it.
const briefWait = 500 * time.Millisecond

// Options adjust an Engine. The zero value suits a program that asks once.
type Options = gitindex.Options

// Engine is an open project. It is safe for concurrent use.
type Engine struct {
	repo    *gitindex.Repo
	options Options

	parts   sync.Map
	closing struct {
		sync.Mutex
		steps []func() error
	}
}

// Open opens the project that holds dir. Queries index it as far as they need.
func Open(dir string, options Options) (*Engine, error) {
	repo, err := gitindex.Open(dir, options)
	if err != nil {
		return nil, err
	}
	e := &Engine{repo: repo, options: options}
	if err := e.Recover(context.Background()); err != nil {
		slog.Warn(err.Error())
	}
	return e, nil
}

// Close releases the project. No query may be running.
func (e *Engine) Close() (err error) {
	e.closing.Lock()
	steps := e.closing.steps
	e.closing.steps = nil
	e.closing.Unlock()
	for _, step := range steps {
		err = errors.Join(err, step())
	}
	return errors.Join(err, e.repo.Close())
}

// Progress says how far indexing has come.
func (e *Engine) Progress() gitindex.Progress { return e.repo.Progress() }

// part gives the engine's one value of type T, making it on first use, so that a command pays
// only for what it needs. If it has a Close method, the engine calls that when it closes.
func part[T any](e *Engine, build func() *T) *T {
	var key *T
	once, ok := e.parts.Load(key)
	if !ok {
		once, _ = e.parts.LoadOrStore(key, sync.OnceValue(func() *T {
			value := build()
			if closer, ok := any(value).(interface{ Close() error }); ok {
				e.closing.Lock()
				defer e.closing.Unlock()
				e.closing.steps = append(e.closing.steps, closer.Close)
			}
			return value
		}))
	}
	return once.(func() *T)()
}

// snapshotIfReady is for what only adds to an answer. In a server that is still indexing it gives nil.
func (e *Engine) snapshotIfReady(ctx context.Context, rev string) (*gitindex.Snapshot, error) {
	if !e.options.Watch {
		return e.repo.Snapshot(ctx, rev)
	}
	const busyFiles = 200
	if p := e.Progress(); p.Total-p.Done > busyFiles {
		return nil, nil
	}
	brief, cancel := context.WithTimeout(ctx, briefWait)
	defer cancel()
	snapshot, err := e.repo.Snapshot(brief, rev)
	if brief.Err() != nil && err != nil {
		return nil, ctx.Err()
	}
	return snapshot, err
}

// Page selects part of a list.
type Page struct {
	// Limit is the most items to give. Zero means all, and DefaultLimit what the settings say.
	Limit  int
	Offset int
}

// DefaultLimit as a Page's Limit stands for the tokenSave.search.defaultLimit setting.
const DefaultLimit = -1

// bounds gives the page's part of a list of total items.
func (p Page) bounds(s *gitindex.Snapshot, total int) (start, end int) {
	limit := p.Limit
	if limit < 0 {
		limit = s.Config().SearchDefaultLimit
	}
	start = min(max(p.Offset, 0), total)
	if limit == 0 {
		return start, total
	}
	return start, start + min(limit, total-start)
}

// pageOf gives the page's part of items. It is never nil, so that JSON has a list.
func pageOf[T any](s *gitindex.Snapshot, p Page, items []T) []T {
	start, end := p.bounds(s, len(items))
	return append([]T{}, items[start:end]...)
}
