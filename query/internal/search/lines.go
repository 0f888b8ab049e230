package search

import (
	"bytes"
	"context"
	"slices"

	"codetree/gitindex"
	"codetree/internal/base/parallel"
	"codetree/internal/base/textfile"
	"codetree/internal/index/grep"
	"codetree/internal/project/config"
	"codetree/query/internal/view"
)

// Lines is a search of text that has counted its matches. Collecting only a page of them keeps memory flat
// however many lines match.
type Lines struct {
	// Total counts the matching lines, Files the files that have them, and Searched those that the filter kept.
	Total, Files, Searched int

	snapshot *view.Snapshot
	pattern  *grep.Pattern
	// counts has the number of matching lines in each of the candidates.
	candidates []*gitindex.File
	counts     []int
}

// CountLines starts a search for the lines that match a pattern.
func CountLines(ctx context.Context, s *view.Snapshot, pattern *grep.Pattern, filter Filter) (_ *Lines, err error) {
	l := &Lines{snapshot: s, pattern: pattern}
	if !l.scanIfEarly(filter) {
		err = l.narrowByFilters(ctx, filter)
	}
	if err != nil {
		return nil, err
	}
	l.counts, err = countMatches(ctx, s, pattern, l.candidates)
	for _, count := range l.counts {
		l.Total += count
		l.Files += min(count, 1)
	}
	return l, err
}

func (l *Lines) narrowByFilters(ctx context.Context, filter Filter) error {
	type share struct {
		files, candidates []*gitindex.File
		searched          int
	}
	var shares []*share
	for files := range slices.Chunk(l.snapshot.Files(), 512) {
		shares = append(shares, &share{files: files})
	}
	mayMatch := l.pattern.MayMatch
	err := parallel.Each(ctx, shares, func(s *share) {
		for _, f := range s.files {
			if !filter.KeepsFile(f) {
				continue
			}
			s.searched++
			if f.MayMatch(mayMatch) {
				s.candidates = append(s.candidates, f)
			}
		}
	})
	for _, s := range shares {
		l.Searched, l.candidates = l.Searched+s.searched, append(l.candidates, s.candidates...)
	}
	return err
}

// scanIfEarly finds the candidates in a snapshot that has no trigram filters yet.
func (l *Lines) scanIfEarly(filter Filter) (isEarly bool) {
	// How many files have a language is known only once all are parsed.
	if filter.language != "" {
		return false
	}
	keep := func(path string) bool { return filter.KeepPath == nil || filter.KeepPath(path) }
	l.candidates, isEarly = l.snapshot.Matching(keep, func(text []byte) (found bool) {
		l.pattern.EachLine(text, func(_, _, _ int) bool {
			found = true
			return false
		})
		return found
	})
	if !isEarly {
		return false
	}
	for path := range l.snapshot.Paths("") {
		if keep(path) {
			l.Searched++
		}
	}
	return true
}

func countMatches(
	ctx context.Context, s *view.Snapshot, pattern *grep.Pattern, files []*gitindex.File,
) ([]int, error) {
	counts := make([]int, len(files))
	return counts, parallel.Workers(ctx, len(files), func() func(int) error {
		countIn := s.Counter(func(text []byte) (count int) {
			pattern.EachLine(text, func(_, _, _ int) bool {
				count++
				return true
			})
			return count
		})
		return func(i int) (err error) {
			counts[i], err = countIn(files[i])
			return err
		}
	})
}

// Line is a matching line. Focus is the offset of its first match in Text.
type Line struct {
	Number, Focus int
	Text          []byte
}

// Page reports the matches from number start up to end, a file at a time and in order of path.
func (l *Lines) Page(start, end int, report func(f *gitindex.File, text *textfile.Text, lines []Line) error) error {
	for i, passed := 0, 0; passed < end; i, passed = i+1, passed+l.counts[i] {
		skip, stop := max(0, start-passed), min(l.counts[i], end-passed)
		if skip >= stop {
			continue
		}
		text, err := l.snapshot.Text(l.candidates[i])
		if err != nil {
			return err
		}
		if err := report(l.candidates[i], text, l.collect(text.Bytes, skip, stop)); err != nil {
			return err
		}
	}
	return nil
}

// collect gives a text's matches from number skip up to stop.
func (l *Lines) collect(text []byte, skip, stop int) []Line {
	lines := make([]Line, 0, stop-skip)
	seen, number, counted := 0, 1, 0
	l.pattern.EachLine(text, func(start, end, matchStart int) bool {
		seen++
		if seen > skip {
			number += bytes.Count(text[counted:start], []byte{'\n'})
			counted = start
			lines = append(lines, Line{number, matchStart - start, text[start:end]})
		}
		return seen < stop
	})
	return lines
}

// FocusIn gives the offset of the first match in a line, or zero if it has none.
func (l *Lines) FocusIn(line []byte) (focus int) {
	l.pattern.EachLine(line, func(_, _, matchStart int) bool {
		focus = matchStart
		return false
	})
	return focus
}

// Unsearched gives the text files that are not indexed, and that a search therefore passes over.
func Unsearched(s *view.Snapshot, keep func(string) bool) (files []gitindex.Skipped) {
	for _, skipped := range s.Skipped() {
		if config.HidesText(skipped.Reason) && keep(skipped.Path) {
			files = append(files, skipped)
		}
	}
	return files
}
