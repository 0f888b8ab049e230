package query

import (
	"context"

	"codetree/cas"
	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/query/internal/excerpt"
	"codetree/query/internal/view"
)

// OutlineRequest asks for what one file defines and imports.
type OutlineRequest struct {
	Rev, Path    string
	ExportedOnly bool
}

// Import is one imported module, as written.
type Import struct {
	Module string `json:"module"`
	Line   int    `json:"line"`
}

// OutlineResult has a file's symbols in source order.
type OutlineResult struct {
	Path     string   `json:"path"`
	Hash     cas.Hash `json:"hash"`
	Language string   `json:"language"`
	Lines    int      `json:"lines"`
	Symbols  []Symbol `json:"symbols"`
	Imports  []Import `json:"imports"`
	// Unparsed says why there are no symbols. ErrorLines have syntax errors, near which some may be missing.
	Unparsed   string  `json:"unparsed,omitempty"`
	ErrorLines []int32 `json:"error_lines,omitempty"`
}

// Outline never waits for indexing.
func (e *Engine) Outline(ctx context.Context, req OutlineRequest) (*OutlineResult, error) {
	doc, err := e.document(ctx, req.Rev, req.Path)
	if err != nil {
		return nil, err
	}
	return outlineOf(doc, req.ExportedOnly)
}

func outlineOf(doc *gitindex.Document, exportedOnly bool) (*OutlineResult, error) {
	outline, err := doc.Outline()
	if err != nil {
		return nil, err
	}
	lines, err := excerpt.Count(doc)
	if err != nil {
		return nil, err
	}
	wanted := view.Select(doc.Path, outline, func(s *facts.Symbol) bool { return s.Exported || !exportedOnly })
	result := &OutlineResult{
		Path: doc.Path, Hash: doc.Hash, Language: outline.Language, Lines: lines, Symbols: symbolsOf(wanted),
		Imports: make([]Import, len(outline.Imports)), Unparsed: outline.Unparsed, ErrorLines: outline.ErrorLines,
	}
	for i, imported := range outline.Imports {
		result.Imports[i] = Import{imported.Module, int(imported.Line)}
	}
	return result, nil
}
