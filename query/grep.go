package query

import (
	"context"
	"errors"

	"codetree/gitindex"
	"codetree/internal/base/textfile"
	"codetree/internal/index/grep"
	"codetree/query/internal/excerpt"
	"codetree/query/internal/search"
	"codetree/query/internal/view"
)

// GrepRequest asks for the lines that match a pattern, in Go's regexp syntax unless Literal is set.
type GrepRequest struct {
	Rev, Pattern string
	// FilePattern and Language narrow the search if they are set.
	FilePattern, Language          string
	Literal, IgnoreCase, WholeWord bool
	// Snippets cuts each line to the part around its match, as tokenSave.search.snippetMaxChars says.
	Snippets bool
	// PlacesOnly leaves Text and Symbol empty.
	PlacesOnly bool
	Page
	// Context asks for this many lines on each side of each match.
	Context int
}

// Line is one matching line.
type Line struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
	// Symbol is the qualified name of the innermost symbol that holds the line.
	Symbol string `json:"symbol,omitempty"`
	// Masked is set if a password, a token or a key is hidden in Text or Context.
	Masked bool `json:"masked,omitempty"`
	// Context has the line and those around it, if the request asked for that.
	Context *PassagePart `json:"context,omitempty"`
}

// GrepResult is in order of path and line.
type GrepResult struct {
	Results []Line `json:"results"`
	Total   int    `json:"total"`
	// Files counts those with a match, and Searched those that FilePattern let through.
	Files    int `json:"files"`
	Searched int `json:"searched"`
	// Unsearched counts the text files that were too large or could not be read.
	Unsearched int `json:"unsearched"`
	// UnsearchedFiles has the first few of those.
	UnsearchedFiles []gitindex.Skipped `json:"unsearched_files,omitempty"`
}

// Grep searches the content of every indexed file.
func (e *Engine) Grep(ctx context.Context, req GrepRequest) (*GrepResult, error) {
	return promptly(gitindex.ByText(ctx), e, req, e.grep)
}

func (e *Engine) grep(ctx context.Context, req GrepRequest) (*GrepResult, error) {
	if req.Pattern == "" {
		return nil, errors.New("give some text or a pattern to search for")
	}
	if err := checkContext(req.Context); err != nil {
		return nil, err
	}
	options := grep.Options{Literal: req.Literal, IgnoreCase: req.IgnoreCase, WholeWord: req.WholeWord}
	pattern, err := grep.Compile(req.Pattern, options)
	if err != nil {
		return nil, err
	}
	filter, err := search.NewFilter("", req.Language)
	if err != nil {
		return nil, err
	}
	s, keep, err := e.scoped(ctx, req.Rev, req.FilePattern)
	if err != nil {
		return nil, err
	}
	filter.KeepPath = keep
	found, err := search.CountLines(ctx, s, pattern, filter)
	if err != nil {
		return nil, err
	}
	unsearched := search.Unsearched(s, keep)
	result := &GrepResult{
		Results: []Line{}, Total: found.Total, Files: found.Files, Searched: found.Searched,
		Unsearched: len(unsearched), UnsearchedFiles: view.First(unsearched, maxElsewhereFiles),
	}
	start, end := req.bounds(s, found.Total)
	err = found.Page(start, end, func(f *gitindex.File, text *textfile.Text, matches []search.Line) error {
		lines, err := req.describe(s, found, f, text, matches)
		result.Results = append(result.Results, lines...)
		return err
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// describe gives one file's matches as the request wants them shown.
func (req *GrepRequest) describe(
	s *view.Snapshot, found *search.Lines, f *gitindex.File, text *textfile.Text, matches []search.Line,
) ([]Line, error) {
	lines := make([]Line, len(matches))
	for i, match := range matches {
		lines[i] = Line{Path: f.Path, Line: match.Number}
	}
	if req.PlacesOnly {
		return lines, nil
	}
	shown := excerpt.Show(f.Path, text, req.FilePattern)
	for i, match := range matches {
		if shown.Hides(match.Number, match.Number) {
			match.Text, lines[i].Masked = shown.Line(match.Number)
			match.Focus = found.FocusIn(match.Text)
		}
		if req.Snippets {
			lines[i].Text = excerpt.Snippet(match.Text, match.Focus, s.Config().SnippetMaxChars)
		} else {
			lines[i].Text = string(match.Text)
		}
		lines[i].Context = contextOf(shown.Masked, match.Number, match.Number, req.Context, lineWidth(s, req.Snippets))
		if around := lines[i].Context; around != nil {
			lines[i].Masked = shown.Hides(around.LineStart, around.LineEnd)
		}
	}
	// A scan gives its files unparsed.
	f = s.File(f.Path)
	if f.Symbols == 0 {
		return lines, nil
	}
	outline, err := s.Outline(f)
	if err != nil {
		return nil, err
	}
	for i := range lines {
		if index := outline.Enclosing(lines[i].Line); index >= 0 {
			lines[i].Symbol = outline.Symbols[index].Qualified
		}
	}
	return lines, nil
}
