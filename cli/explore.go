package cli

import (
	"codetree/internal/render"
	"codetree/query"
)

type exploreCommands struct {
	Explore exploreCommand `cmd:"" help:"Show the code that bears on a question, a bug report or a stack trace."`
}

type exploreCommand struct {
	Query string `arg:"" help:"Words, names, paths or a report; - reads stdin. Two function names give a call path."`

	File      string `placeholder:"GLOB" help:"Only these files; a leading ! inverts it."`
	MaxTokens uint32 `placeholder:"N" help:"Print about this much, instead of 1,500 tokens."`
	revFlag
	pageFlags
}

func (c *exploreCommand) Run(s *session) error {
	if c.Query == "-" {
		text, err := s.readStdin()
		if err != nil {
			return err
		}
		c.Query = string(text.Bytes)
	}
	req := query.ExploreRequest{
		Rev: c.Rev, Query: c.Query, FilePattern: c.File, Budget: int(c.MaxTokens) * query.BytesPerToken,
		Page: c.page(query.DefaultLimit),
	}
	return answer(s, (*query.Engine).Explore, req, (*render.Writer).Explore)
}
