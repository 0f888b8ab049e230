package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"codetree/query/internal/excerpt"
	"codetree/query/internal/locate"
)

const (
	maxTargets = 50
	// leastTargetBytes is kept for each target that is still to be read, so that an early one cannot take it all.
	leastTargetBytes = 2000
	// targetHeadingBytes is about what a reply spends on a target beside its path and its text.
	targetHeadingBytes = 100
)

// TargetsRequest asks for the source of several things at once.
type TargetsRequest struct {
	Rev string
	// Targets are symbols' ids or names, paths, path:60-70 for some lines, and path:60 for the symbol at a line.
	Targets []string
	// MaxBytes caps all the text together, and MaxLines that of each target, if they are positive.
	MaxBytes, MaxLines int
	// Known may have an ExpectedHash only if there is one target.
	Known
}

// TargetResult has one of File, Symbol and Error. A Symbol has no References.
type TargetResult struct {
	Target string        `json:"target"`
	File   *ReadResult   `json:"file,omitempty"`
	Symbol *SymbolResult `json:"symbol,omitempty"`
	Error  string        `json:"error,omitempty"`
	// Budget is this target's part of MaxBytes.
	Budget int `json:"-"`
}

// TargetsResult is in the order of the request, without repeats.
type TargetsResult struct {
	Results []TargetResult `json:"results"`
}

// ReadTargets reads each target that it can, and says what is wrong with the others. It fails if it can read none.
func (e *Engine) ReadTargets(ctx context.Context, req TargetsRequest) (*TargetsResult, error) {
	switch {
	case len(req.Targets) == 0 || len(req.Targets) > maxTargets:
		return nil, fmt.Errorf("give from 1 to %d targets", maxTargets)
	case req.ExpectedHash != "" && len(req.Targets) > 1:
		return nil, errors.New("expected_hash is of one file: give it with one target")
	}
	result, room := &TargetsResult{}, req.MaxBytes
	var failures []error
	for i, target := range req.Targets {
		if slices.Contains(req.Targets[:i], target) {
			continue
		}
		read := TargetResult{Target: target}
		if req.MaxBytes > 0 {
			later := len(req.Targets) - i - 1
			read.Budget = max(1, max(room-later*leastTargetBytes, room/(later+1))-targetHeadingBytes)
		}
		if err := e.readTarget(ctx, req, &read); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			read.Error, failures = err.Error(), append(failures, err)
		}
		room -= targetHeadingBytes + len(target) + min(read.size(), read.Budget)
		result.Results = append(result.Results, read)
	}
	if len(failures) == len(result.Results) {
		return nil, errors.Join(failures...)
	}
	return result, nil
}

func (e *Engine) readTarget(ctx context.Context, req TargetsRequest, read *TargetResult) (err error) {
	target := strings.TrimSpace(read.Target)
	file := ReadRequest{Rev: req.Rev, Path: target, MaxBytes: read.Budget, MaxLines: req.MaxLines, Known: req.Known}
	path, lines, hasLines := cutLines(target)
	if hasLines && lines.isRange {
		if lines.First < 1 || lines.Empty() {
			return fmt.Errorf("%q is no range of lines: they count from 1, and the first comes first", target)
		}
		file.Path, file.Offset, file.Limit = path, lines.First, lines.Last-lines.First+1
		read.File, err = e.Read(ctx, file)
		return err
	}
	mustBeFile := locate.LooksLikePath(target) && len(locate.Splits(target)) == 0
	if mustBeFile {
		// A name such as Response.json may look like a path too, so a symbol is still tried.
		read.File, err = e.Read(ctx, file)
		if err == nil || strings.Contains(target, "/") {
			return err
		}
	}
	symbol, symbolErr := e.ReadSymbol(ctx, SymbolRequest{
		Rev: req.Rev, Symbol: target, MaxBytes: read.Budget, MaxLines: req.MaxLines, Known: req.Known,
		sourceOnly: true,
	})
	if symbolErr == nil {
		read.Symbol = symbol
		return nil
	}
	if hasLines {
		// The line is in no symbol.
		file.Path, file.Offset = path, max(1, lines.First-ContextLines)
		file.Limit = lines.First + ContextLines - file.Offset + 1
	}
	if other, fileErr := e.Read(ctx, file); fileErr == nil {
		read.File = other
		return nil
	}
	return cmp.Or(err, symbolErr)
}

// size is about how many bytes the result takes as text.
func (r *TargetResult) size() (size int) {
	text, delta, listed := (*Excerpt)(nil), (*Delta)(nil), []Symbol(nil)
	switch {
	case r.Symbol != nil:
		text, delta, listed = r.Symbol.Excerpt, r.Symbol.Delta, r.Symbol.Members
		size = len(r.Symbol.Doc)
	case r.File != nil && r.File.Outline != nil:
		listed = r.File.Outline.Symbols
	case r.File != nil:
		text, delta, listed = r.File.Excerpt, r.File.Delta, r.File.Symbols
	}
	if text != nil {
		size += len(text.Content) + (text.LineEnd-text.LineStart+1)*excerpt.NumberingBytes
	}
	if delta != nil {
		size += len(delta.Diff)
	}
	for i := range listed {
		size += len(listed[i].Signature) + 2*excerpt.NumberingBytes
	}
	return size + len(r.Error)
}

// delta is nil unless every target was answered with one. It then says what they spared together.
func (r *TargetsResult) delta() *Delta {
	all := &Delta{}
	for _, read := range r.Results {
		switch {
		case read.File != nil && read.File.Delta != nil:
			all.spared += read.File.spared
		case read.Symbol != nil && read.Symbol.Delta != nil:
			all.spared += read.Symbol.spared
		default:
			return nil
		}
	}
	return all
}
