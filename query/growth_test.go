package query_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"codetree/internal/test/shapes"
	"codetree/query"
)

// countingContext counts how often it is asked whether it is done, which the resolver does at a steady rate
// as it works. From the check numbered cancelAt on, it is cancelled.
type countingContext struct {
	context.Context
	checks   atomic.Int64
	cancelAt int64
}

func (c *countingContext) Err() error {
	if n := c.checks.Add(1); c.cancelAt > 0 && n >= c.cancelAt {
		return context.Canceled
	}
	return nil
}

func makeShape(t *testing.T, shape shapes.Shape, parts int) string {
	dir := t.TempDir()
	check(shape.Make(dir, parts))
	return dir
}

// askShape opens an engine of its own, so that nothing is remembered. It gives the bytes that the question allocated.
func askShape(ctx context.Context, dir string, shape shapes.Shape) (allocated uint64, err error) {
	engine, err := query.Open(dir, query.Options{})
	check(err)
	defer func() { check(engine.Close()) }()
	_, err = engine.Index(context.Background(), query.IndexRequest{})
	check(err)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	switch shape.Question {
	case shapes.Impact:
		_, err = engine.References(ctx, query.ReferencesRequest{Symbol: shapes.Target, Relation: query.Impact})
	case shapes.Summary:
		_, err = engine.Summary(ctx, "")
	case shapes.Affected:
		_, err = engine.Affected(ctx, query.ChangesRequest{})
	default:
		_, err = engine.Changes(ctx, query.ChangesRequest{})
	}
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc, err
}

func TestWorkGrowsWithTheProjectAndStopsWhenCancelled(t *testing.T) {
	const small, large, mostGrowth = 20, 200, 15
	all := slices.Clone(shapes.All)
	for _, command := range shapes.Commands() {
		if command.Question == shapes.Affected {
			all = append(all, command.Shape)
		}
	}
	for _, shape := range all {
		t.Run(shape.Name, func(t *testing.T) {
			var checks, allocated [2]float64
			var dir string
			for i, parts := range []int{small, large} {
				dir = makeShape(t, shape, parts)
				ctx := &countingContext{Context: t.Context()}
				bytes, err := askShape(ctx, dir, shape)
				check(err)
				checks[i], allocated[i] = float64(ctx.checks.Load()), float64(bytes)
			}
			if checks[1] > mostGrowth*checks[0] || allocated[1] > mostGrowth*allocated[0] {
				t.Errorf("at ten times the size, checks grew as %.0f and bytes as %.0f", checks, allocated)
			}
			ctx := &countingContext{Context: t.Context(), cancelAt: int64(checks[1] * 3 / 4)}
			_, err := askShape(ctx, dir, shape)
			if late := ctx.checks.Load() - ctx.cancelAt; !errors.Is(err, context.Canceled) || late > small {
				t.Errorf("got %v, %d checks after the cancel", err, late)
			}
		})
	}
}
