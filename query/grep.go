package query

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"codetree/gitindex"
	"codetree/internal/base/parallel"
	"codetree/internal/index/grep"
	"codetree/internal/project/config"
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
}

// Line is one matching line.
type Line struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
	// Symbol is the qualified name of the innermost symbol that holds the line.
	Symbol string `json:"symbol,omitempty"`
	// Masked is set if a password, a token or a key is hidden in Text.
	Masked bool `json:"masked,omitempty"`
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
	if req.Pattern == "" {
		return nil, errors.New("give some text or a pattern to search for")
	}
	pattern, err := grep.Compile(req.Pattern, grep.Options{Literal: req.Literal, IgnoreCase: req.IgnoreCase, WholeWord: req.WholeWord})
	if err != nil {
		return nil, err
	}
	filter, err := newSymbolFilter("", req.Language)
	if err != nil {
		return nil, err
	}
	s, keep, err := e.scoped(ctx, req.Rev, req.FilePattern)
	if err != nil {
		return nil, err
	}
	filter.keepPath = keep
	unsearched := unsearchedFiles(s, keep)
	result := &GrepResult{
		Results: []Line{}, Unsearched: len(unsearched), UnsearchedFiles: firstFew(unsearched, maxElsewhereFiles),
	}
	files := candidateFiles(s, pattern, filter, result)
	// Counting first, and collecting only the page, keeps memory flat however many lines match.
	counts, err := countMatches(ctx, s, pattern, files)
	if err != nil {
		return nil, err
	}
	for _, count := range counts {
		result.Total += count
		result.Files += min(count, 1)
	}
	start, end := req.bounds(s, result.Total)
	for i, passed := 0, 0; passed < end; i, passed = i+1, passed+counts[i] {
		if skip, stop := max(0, start-passed), min(counts[i], end-passed); skip < stop {
			result.Results, err = appendLines(result.Results, s, files[i], pattern, &req, skip, stop)
			if err != nil {
				return nil, err
			}
		}
	}
	return result, nil
}

func candidateFiles(s *gitindex.Snapshot, pattern *grep.Pattern, filter symbolFilter, result *GrepResult) (files []*gitindex.File) {
	for _, shard := range s.Shards() {
		for unit, twins := range shard.Files {
			for _, f := range twins {
				if !filter.keepsFile(f) {
					continue
				}
				result.Searched++
				if pattern.MayMatch(shard.Units[unit].Filter) {
					files = append(files, f)
				}
			}
		}
	}
	slices.SortFunc(files, func(a, b *gitindex.File) int { return strings.Compare(a.Path, b.Path) })
	return files
}

func unsearchedFiles(s *gitindex.Snapshot, keep func(string) bool) (files []gitindex.Skipped) {
	for _, skipped := range s.Skipped() {
		if config.HidesText(skipped.Reason) && keep(skipped.Path) {
			files = append(files, skipped)
		}
	}
	return files
}

func countMatches(ctx context.Context, s *gitindex.Snapshot, pattern *grep.Pattern, files []*gitindex.File) ([]int, error) {
	counts := make([]int, len(files))
	return counts, parallel.Workers(ctx, len(files), func() func(int) error {
		return func(i int) error {
			text, err := s.Text(files[i])
			if err != nil {
				return err
			}
			count := 0
			pattern.EachLine(text.Bytes, func(_, _, _ int) bool {
				count++
				return true
			})
			counts[i] = count
			return nil
		}
	})
}

// appendLines adds a file's matches from number skip up to stop.
func appendLines(lines []Line, s *gitindex.Snapshot, f *gitindex.File, pattern *grep.Pattern, req *GrepRequest, skip, stop int) ([]Line, error) {
	text, err := s.Text(f)
	if err != nil {
		return nil, err
	}
	shown := shownText{f.Path, text, text}
	if !req.PlacesOnly {
		shown = showText(f.Path, text, req.FilePattern)
	}
	first, seen, line, counted := len(lines), 0, 1, 0
	pattern.EachLine(text.Bytes, func(start, end, matchStart int) bool {
		seen++
		if seen > skip {
			line, counted = line+bytes.Count(text.Bytes[counted:start], []byte{'\n'}), start
			found := Line{Path: f.Path, Line: line}
			content, focus := text.Bytes[start:end], matchStart-start
			if shown.hides(line, line) {
				content, found.Masked = shown.line(line)
				focus = 0
				pattern.EachLine(content, func(_, _, matchStart int) bool {
					focus = matchStart
					return false
				})
			}
			if req.Snippets && !req.PlacesOnly {
				found.Text = snippet(content, focus, s.Config().SnippetMaxChars)
			} else if !req.PlacesOnly {
				found.Text = string(content)
			}
			lines = append(lines, found)
		}
		return seen < stop
	})
	if req.PlacesOnly || f.Symbols == 0 {
		return lines, nil
	}
	outline, err := s.Outline(f)
	for i := first; i < len(lines) && err == nil; i++ {
		if index := outline.Enclosing(lines[i].Line); index >= 0 {
			lines[i].Symbol = outline.Symbols[index].Qualified
		}
	}
	return lines, err
}

// snippet gives about width characters of a line around the byte at focus, without the indentation.
// An ellipsis marks each cut.
func snippet(line []byte, focus, width int) string {
	trimmed := bytes.TrimLeft(line, " \t")
	focus = min(max(0, focus-(len(line)-len(trimmed))), len(trimmed))
	line = bytes.TrimRight(trimmed, " \t")
	if len(line) <= width || len(line) <= utf8.UTFMax*width && utf8.RuneCount(line) <= width {
		return string(line)
	}
	start, end := min(focus, len(line)), min(focus, len(line))
	for taken := 0; taken < width; taken++ {
		if start > 0 && (taken < width/3 || end == len(line)) {
			_, size := utf8.DecodeLastRune(line[:start])
			start -= size
		} else {
			_, size := utf8.DecodeRune(line[end:])
			end += size
		}
	}
	cut := string(line[start:end])
	if start > 0 {
		cut = "…" + cut
	}
	if end < len(line) {
		cut += "…"
	}
	return cut
}
