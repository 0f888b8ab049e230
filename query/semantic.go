package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"codetree/gitindex"
)

// Semantic is the search mode that ranks symbols by the meaning of the query. It needs an embedding endpoint.
const Semantic = "semantic"

const (
	// semanticNeighbours is how many symbols count as matches, since every symbol is similar to some degree.
	semanticNeighbours = 200
	// A query waits this long for its own vector, and for symbols that lack one. A command has
	// no background work to leave those to, so it waits longer than a server.
	queryVectorWait = 10 * time.Second
	serverCatchUp   = time.Second
	commandCatchUp  = 10 * time.Second
	embedRetryPause = 30 * time.Second

	byWordsAlone = "; these results are by words alone"
)

var errEmbeddingsOff = errors.New("semantic search is off: set CODETREE_EMBED_URL and CODETREE_EMBED_MODEL")

// semanticMatches gives the symbols nearest to text, best first. It gives none if embeddings are off, and none
// with a note if they are on and cannot serve. A note beside matches says that they are from part of the project.
func (e *Engine) semanticMatches(ctx context.Context, s *gitindex.Snapshot, text string, filter symbolFilter) (matches []match, note string) {
	v := e.vectors()
	if v.client == nil && v.err == nil {
		return nil, ""
	}
	embedded, err := 0, v.err
	if err == nil {
		matches, embedded, err = e.nearestByMeaning(ctx, s, text, filter)
	}
	total := s.Totals().Symbols
	switch {
	case err != nil:
		return nil, err.Error() + byWordsAlone
	case 2*embedded < total:
		return nil, fmt.Sprintf("only %d of %d symbols are embedded yet (see codetree wait-embeddings)", embedded, total) + byWordsAlone
	case embedded < total:
		note = fmt.Sprintf("only %d of %d symbols are embedded yet (see codetree wait-embeddings), so some may be missed", embedded, total)
	}
	return best(matches, semanticNeighbours), note
}

func (e *Engine) nearestByMeaning(ctx context.Context, s *gitindex.Snapshot, text string, filter symbolFilter) (matches []match, embedded int, err error) {
	v := e.vectors()
	asking, cancel := context.WithTimeout(ctx, queryVectorWait)
	defer cancel()
	asked, err := v.client.Embed(asking, []string{fmt.Sprintf("%.*s", maxEmbeddedBytes, text)})
	if err != nil {
		return nil, 0, err
	}
	catchUp := commandCatchUp
	if e.options.Watch {
		catchUp = serverCatchUp
	}
	filling, cancel := context.WithTimeout(ctx, catchUp)
	defer cancel()
	if err := v.fill(filling, s); err != nil && filling.Err() == nil {
		return nil, 0, err
	}

	matches = []match{}
	for f, symbols := range filesWithSymbols(s) {
		vectors, _, err := v.of(s, f)
		if err != nil {
			return nil, 0, err
		}
		kept := filter.keepsFile(f)
		for i, vector := range vectors[:min(len(vectors), f.Symbols)] {
			if vector == nil {
				continue
			}
			embedded++
			if len(vector) != len(asked[0]) {
				return nil, 0, v.otherDimension(len(asked[0]), len(vector))
			}
			if kept && filter.keepsKind(symbols(i).Kind) {
				// Cosines lie close together, so a file's role only tips near ties.
				matches = append(matches, match{f, i, vector.Similarity(asked[0]) + 0.1*roleWeight(f.Role)})
			}
		}
	}
	return matches, embedded, nil
}

// embedInBackground embeds each snapshot that it is sent until ctx ends, trying again after a failure.
func (e *Engine) embedInBackground(ctx context.Context, snapshots <-chan *gitindex.Snapshot) {
	var latest *gitindex.Snapshot
	var retry <-chan time.Time
	lastFailure := ""
	for {
		select {
		case <-ctx.Done():
			return
		case latest = <-snapshots:
		case <-retry:
		}
		retry = nil
		if err := e.vectors().fill(ctx, latest); err != nil && ctx.Err() == nil {
			retry = time.After(embedRetryPause)
			if err.Error() != lastFailure {
				lastFailure = err.Error()
				slog.Warn("embedding is paused", "cause", err)
			}
		}
	}
}

// EmbeddingsRequest asks for every symbol to be embedded.
type EmbeddingsRequest struct {
	Rev string
	// Timeout ends the wait if it is positive. What was embedded by then is kept.
	Timeout time.Duration
	// Report, if set, is called every PollInterval.
	Report       func(*EmbeddingsResult)
	PollInterval time.Duration
}

// EmbeddingsResult says how far embedding has come.
type EmbeddingsResult struct {
	// Status is "complete", "in_progress" or "timeout".
	Status   string `json:"status"`
	Model    string `json:"model"`
	Embedded int    `json:"embedded"`
	Total    int    `json:"total"`
}

// WaitForEmbeddings embeds what is missing, or waits while another process does.
func (e *Engine) WaitForEmbeddings(ctx context.Context, req EmbeddingsRequest) (*EmbeddingsResult, error) {
	v := e.vectors()
	if v.client == nil {
		return nil, cmp.Or(v.err, errEmbeddingsOff)
	}
	s, err := e.repo.Snapshot(ctx, req.Rev)
	if err != nil {
		return nil, err
	}
	progress := func(unfinished string) (*EmbeddingsResult, error) {
		embedded, _, lacking, err := v.survey(s)
		if len(lacking) == 0 {
			unfinished = "complete"
		}
		return &EmbeddingsResult{unfinished, v.client.Model, embedded, s.Totals().Symbols}, err
	}
	filling, cancel := context.WithCancel(ctx)
	defer cancel()
	if req.Timeout > 0 {
		defer time.AfterFunc(req.Timeout, cancel).Stop()
	}
	finished := make(chan error, 1)
	go func() { finished <- v.fill(filling, s) }()
	for {
		var poll <-chan time.Time
		if req.Report != nil {
			poll = time.After(max(req.PollInterval, 10*time.Millisecond))
		}
		select {
		case <-poll:
			if now, err := progress("in_progress"); err == nil {
				req.Report(now)
			}
		case err := <-finished:
			if err != nil && filling.Err() == nil || ctx.Err() != nil {
				return nil, cmp.Or(ctx.Err(), err)
			}
			return progress("timeout")
		}
	}
}
