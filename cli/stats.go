package cli

import (
	"codetree/internal/render"
	"codetree/query"
)

type statsCommands struct {
	Stats statsCommand `cmd:"" aliases:"usage-stats" help:"Show calls and bytes sent and saved, here and in total."`
}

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
