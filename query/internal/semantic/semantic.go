// Package semantic ranks symbols by the meaning of a query, with vectors from the endpoint that the user has set up.
package semantic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"codetree/internal/index/segment"
	"codetree/query/internal/search"
	"codetree/query/internal/view"
)

const (
	// neighbours is how many symbols count as matches, since every symbol is similar to some degree.
	neighbours = 200
	// A query waits this long for its own vector, and for symbols that lack one. A command has
	// no background work to leave those to, so it waits longer than a server.
	queryVectorWait = 10 * time.Second
	serverCatchUp   = time.Second
	commandCatchUp  = 10 * time.Second
	embedRetryPause = 30 * time.Second

	byWordsAlone = "; these results are by words alone"
)

var errEmbeddingsOff = errors.New("semantic search is off: set CODETREE_EMBED_URL and CODETREE_EMBED_MODEL")

// Mode is the name of this way to search.
const Mode = "semantic"

// Search is Nearest, with ranked search to fall back on.
func (v *Index) Search(ctx context.Context, s *view.Snapshot, text string, filter search.Filter) (search.Found, error) {
	matches, note := v.Nearest(ctx, s, text, filter)
	if matches == nil && ctx.Err() == nil {
		found, err := search.ByWords(s, text, filter)
		found.Notes = slices.Insert(found.Notes, 0, cmp.Or(note, errEmbeddingsOff.Error()+byWordsAlone))
		return found, err
	}
	found := search.Found{Matches: matches, Mode: Mode}
	if note != "" {
		found.Notes = append(found.Notes, note)
	}
	if len(matches) == neighbours {
		found.Notes = append(found.Notes, fmt.Sprintf("only the %d nearest symbols count as matches", len(matches)))
	}
	return found, ctx.Err()
}

// Nearest gives the symbols nearest to text, best first. It gives none if embeddings are off, and none
// with a note if they are on and cannot serve. A note beside matches says that they are from part of the project.
func (v *Index) Nearest(
	ctx context.Context, s *view.Snapshot, text string, filter search.Filter,
) (matches []search.Match, note string) {
	if v.client == nil && v.err == nil {
		return nil, ""
	}
	embedded, err := 0, v.err
	if err == nil {
		matches, embedded, err = v.compareAll(ctx, s, text, filter)
	}
	total := s.MajorSymbols()
	progress := fmt.Sprintf("only %d of %d symbols are embedded yet (see codetree wait-embeddings)", embedded, total)
	switch {
	case err != nil:
		return nil, err.Error() + byWordsAlone
	case 2*embedded < total:
		return nil, progress + byWordsAlone
	case embedded < total:
		note = progress + ", so some may be missed"
	}
	return search.Best(matches, neighbours), note
}

func (v *Index) compareAll(
	ctx context.Context, s *view.Snapshot, text string, filter search.Filter,
) (matches []search.Match, embedded int, err error) {
	asking, cancel := context.WithTimeout(ctx, queryVectorWait)
	defer cancel()
	asked, err := v.client.Embed(asking, []string{fmt.Sprintf("%.*s", maxEmbeddedBytes, text)})
	if err != nil {
		return nil, 0, err
	}
	filling, cancel := context.WithTimeout(ctx, v.catchUp)
	defer cancel()
	if err := v.Fill(filling, s); err != nil && filling.Err() == nil {
		return nil, 0, err
	}

	matches = []search.Match{}
	for _, f := range s.Files() {
		vectors, _, err := v.of(s, f)
		if err != nil {
			return nil, 0, err
		}
		var wanted []bool
		if filter.KeepsFile(f) {
			f.EachSymbol(func(_ int, symbol segment.Symbol) { wanted = append(wanted, filter.KeepsKind(symbol.Kind)) })
		}
		for i, vector := range vectors[:min(len(vectors), f.Symbols)] {
			if vector == nil {
				continue
			}
			embedded++
			if len(vector) != len(asked[0]) {
				return nil, 0, v.otherDimension(len(asked[0]), len(vector))
			}
			if wanted != nil && wanted[i] {
				// Cosines lie close together, so a file's role only tips near ties.
				score := vector.Similarity(asked[0]) + 0.1*search.RoleWeight(f.Role)
				matches = append(matches, search.MatchIn(f, i, score))
			}
		}
	}
	return matches, embedded, nil
}

// Follow embeds each snapshot that it is sent until ctx ends, trying again after a failure.
func (v *Index) Follow(ctx context.Context, snapshots <-chan *view.Snapshot) {
	var latest *view.Snapshot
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
		if err := v.Fill(ctx, latest); err != nil && ctx.Err() == nil {
			retry = time.After(embedRetryPause)
			if err.Error() != lastFailure {
				lastFailure = err.Error()
				slog.Warn("embedding is paused", "cause", err)
			}
		}
	}
}
