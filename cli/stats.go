package cli

import (
	"codetree/internal/render"
	"codetree/query"
)

type statsCommand struct{}

func (*statsCommand) Run(s *session) error {
	engine, err := s.open(query.Options{})
	if err != nil {
		return err
	}
	result, err := engine.Stats()
	if err != nil {
		return err
	}
	return s.print(result, func(w *render.Writer) { w.Stats(result) })
}
