package cli

import (
	"errors"

	"codetree/internal/render"
	"codetree/query"
)

type readCommands struct {
	Symbol symbolCommand `cmd:"" help:"Print one symbol's source."`
	File   fileCommand   `cmd:"" help:"List a file's symbols and imports."`
	Read   readCommand   `cmd:"" help:"Print a file."`
	Lines  linesCommand  `cmd:"" help:"Print a range of a file's lines."`
}

type knownFlag struct {
	ExpectedHash string `placeholder:"HASH" help:"The version that you have: print only what changed since."`
}

func (k knownFlag) known() query.Known { return query.Known{ExpectedHash: k.ExpectedHash} }

type symbolCommand struct {
	ID      string `arg:"" help:"An id, Type.name, a bare name, or path:line."`
	Context bool   `xor:"extent" help:"Add three lines on each side."`
	SigOnly bool   `xor:"extent" help:"Print only the signature and doc comment."`
	Full    bool   `help:"Print a class with its members' bodies."`
	knownFlag
	revFlag
}

func (c *symbolCommand) Run(s *session) error {
	req := query.SymbolRequest{Rev: c.Rev, Symbol: c.ID, SignatureOnly: c.SigOnly, Full: c.Full, Known: c.known()}
	if c.Context {
		req.Context = query.ContextLines
	}
	return answer(s, (*query.Engine).ReadSymbol, req, (*render.Writer).Symbol)
}

type fileCommand struct {
	Path     string `arg:"" help:"A path, absolute or relative to the project's root."`
	Exported bool   `help:"List only exported symbols."`
	Fields   bool   `help:"List fields and variants in a long outline too."`
	revFlag
}

func (c *fileCommand) Run(s *session) error {
	req := query.OutlineRequest{Rev: c.Rev, Path: c.Path, ExportedOnly: c.Exported, Fields: c.Fields}
	return answer(s, (*query.Engine).Outline, req, func(w *render.Writer, r *query.OutlineResult) { w.Outline(r, 0) })
}

type readCommand struct {
	Path string `arg:"" help:"A path, absolute or relative to the project's root."`
	knownFlag
	revFlag
}

func (c *readCommand) Run(s *session) error {
	req := query.ReadRequest{Rev: c.Rev, Path: c.Path, Known: c.known()}
	return answer(s, (*query.Engine).Read, req, (*render.Writer).Read)
}

type linesCommand struct {
	Path string `arg:"" help:"A path, absolute or relative to the project's root."`
	From int    `arg:"" help:"The first line, counting from 1."`
	To   int    `arg:"" help:"The last line."`
	knownFlag
	revFlag
}

func (c *linesCommand) Run(s *session) error {
	if c.From < 1 || c.To < c.From {
		return errors.New("give FROM and TO with 1 <= FROM <= TO")
	}
	req := query.ReadRequest{Rev: c.Rev, Path: c.Path, Offset: c.From, Limit: c.To - c.From + 1, Known: c.known()}
	return answer(s, (*query.Engine).Read, req, (*render.Writer).Read)
}
