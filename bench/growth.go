package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"codetree/bench/internal/stats"
	"codetree/internal/test/shapes"
)

const (
	smallShape = 300
	largeShape = 10 * smallShape
	// longestStop is how long a server may take to end once it has been cancelled and its input closed.
	longestStop = time.Second
)

// growth checks that a question costs no more than its project's size warrants, and that it can be cancelled.
func (b *bench) growth() (section, error) {
	costs := newTable("Question", "Shape", fmt.Sprint(smallShape, " parts"), fmt.Sprint(largeShape, " parts"),
		"Ratio", "Target", "Result")
	stops := newTable("Question", "Shape", "From the cancel to the server's exit", "Target", "Result")
	for i, shape := range shapes.All {
		var took [2]time.Duration
		var dir string
		for size, parts := range []int{smallShape, largeShape} {
			dir = filepath.Join(b.scratch, fmt.Sprint("shape", i, "-", parts))
			if err := errors.Join(os.Mkdir(dir, 0o755), shape.Make(dir, parts)); err != nil {
				return section{}, err
			}
			var err error
			took[size], err = b.timeShape(dir, shape)
			if err != nil {
				return section{}, err
			}
		}
		question := "`" + shape.Question + "`"
		costs.judgedRow(atMost(ratio(took[1], took[0]), 15), question, shape.Name, show(took[0]), show(took[1]))
		stop, err := b.timeCancel(dir, shape, took[1]/4)
		if err != nil {
			return section{}, err
		}
		stops.row(question, shape.Name, show(stop), "≤ "+show(longestStop), verdict(stop <= longestStop))
	}
	return section{markdown: costs.String() + "\n" + stops.String()}, nil
}

func shapeCall(shape shapes.Shape) toolCall {
	switch shape.Question {
	case shapes.Impact:
		return toolCall{"codetree_find_refs", map[string]any{"symbol": shapes.Target, "relation": "impact"}}
	case shapes.Summary:
		return toolCall{"codetree_summary", map[string]any{}}
	}
	return toolCall{"codetree_changes", map[string]any{}}
}

// timeShape gives the median CPU time of a command that asks the shape's question of an index that is up to date.
func (b *bench) timeShape(dir string, shape shapes.Shape) (time.Duration, error) {
	if _, err := b.ours.codetreeIndex(dir); err != nil {
		return 0, err
	}
	args := []string{shape.Question}
	if shape.Question == shapes.Impact {
		args = append(args, shapes.Target)
	}
	var timings []time.Duration
	for range b.runs {
		c, _, err := b.ours.run(dir, args...)
		if err != nil {
			return 0, err
		}
		timings = append(timings, c.cpu)
	}
	return stats.Median(timings), nil
}

// timeCancel cancels the shape's question after a while, closes the server's input and waits for it to end.
func (b *bench) timeCancel(dir string, shape shapes.Shape, after time.Duration) (time.Duration, error) {
	s := b.ours.serve(dir, codetreeProtocol)
	s.ask(codetreeProtocol.search(shapes.Target))
	if s.err != nil {
		return 0, s.stop()
	}
	call := shapeCall(shape)
	s.err = s.CallAndCancel(call.tool, call.args, after)
	start := time.Now()
	err := s.stop()
	return time.Since(start), err
}
