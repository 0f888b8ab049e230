package query

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"codetree/cas"
	"codetree/diffing"
	"codetree/gitindex"
	"codetree/internal/base/sourcefile"
	"codetree/internal/base/textedit"
	"codetree/internal/base/textfile"
	"codetree/internal/project/config"
	"codetree/internal/project/layout"
	"codetree/internal/session/readrules"
	"codetree/query/internal/edit"
)

// Limits on what a refusal shows.
const (
	refusalDiffBytes = 8000
	candidateBytes   = 1500
)

// EditRequest asks to replace text in a worktree's file.
type EditRequest struct {
	// Path may be left out if Symbol is set.
	Path     string
	Old, New string
	All      bool
	// Symbol is replaced whole if Old is empty. Otherwise Old is looked for only in its lines.
	Symbol string
	// ExpectedHash, if set, refuses the edit unless the file has that hash. SessionID is as for reads.
	ExpectedHash, SessionID string
}

// WriteRequest asks to give a file a whole new text.
type WriteRequest struct {
	Path, Content           string
	ExpectedHash, SessionID string
}

// EditResult describes a file after an edit or write.
type EditResult struct {
	Path    string   `json:"path"`
	Hash    cas.Hash `json:"hash"`
	Created bool     `json:"created"`
	// Changed is false if the file already had these bytes.
	Changed      bool `json:"changed"`
	Replacements int  `json:"replacements"`
	// Line is the first that differs.
	Line int `json:"line"`
	// SyntaxErrors are the lines of errors that the file did not have before.
	SyntaxErrors []int `json:"syntax_errors,omitempty"`
}

// Refusal is the error of an edit that changed nothing, with what the caller needs to try again.
type Refusal struct {
	Reason string
	// Candidates are the places that match, or come nearest.
	Candidates []*Excerpt
	// Diff is what changed since the expected version.
	Diff string
}

func (r *Refusal) Error() string { return r.Reason }

// Edit needs no earlier read. It keeps every byte outside the match.
func (e *Engine) Edit(ctx context.Context, req EditRequest) (*EditResult, error) {
	if req.Old == "" && req.Symbol == "" {
		return nil, errors.New("give old_string, or symbol_id to replace a whole definition; write makes a new file")
	}
	symbol, err := e.editedSymbol(ctx, &req)
	if err != nil {
		return nil, err
	}
	replacements := 1
	result, err := e.update(ctx, req.Path, Known{ExpectedHash: req.ExpectedHash, SessionID: req.SessionID}, func(doc *gitindex.Document) ([]byte, error) {
		if doc == nil {
			_, err := e.document(ctx, "", req.Path)
			return nil, cmp.Or(err, errors.New("the file has only just appeared: try again"))
		}
		within := diffing.Everything()
		if symbol != nil {
			found, err := locateInDocument(doc, *symbol)
			if err != nil {
				return nil, err
			}
			if req.Old == "" {
				cfg, err := e.repo.Config()
				if err != nil {
					return nil, err
				}
				source := edit.NewSource(doc.Path, doc.Raw, cfg.Dialect(doc.Path))
				source.UseOutline(found.outline)
				next, err := source.Replace(found.facts(), req.New)
				if err != nil {
					return nil, err
				}
				return next.Raw, nil
			}
			within = linesAround(found.facts(), 0).span()
		}
		edited, count, err := diffing.Replace(doc.Raw, within, req.Old, req.New, req.All)
		replacements = count
		return edited, explainMismatch(doc, err)
	})
	if err == nil {
		result.Replacements = replacements
	}
	return result, err
}

// editedSymbol settles the request's path, and names its symbol so that it can be found again under the lock.
func (e *Engine) editedSymbol(ctx context.Context, req *EditRequest) (*symbolRef, error) {
	if req.Symbol == "" {
		return nil, nil
	}
	found, err := e.locateWithText(ctx, "", symbolInFile(req.Path, req.Symbol))
	if err != nil {
		return nil, err
	}
	if req.Path != "" {
		if named, err := e.document(ctx, "", req.Path); err != nil {
			return nil, err
		} else if named.Path != found.path {
			return nil, fmt.Errorf("%s is not in %q: leave file_path out, or correct it", found.id(), req.Path)
		}
	}
	req.Path = found.path
	f := found.facts()
	return &symbolRef{name: f.Qualified, kind: f.Kind, ordinal: f.Ordinal}, nil
}

func explainMismatch(doc *gitindex.Document, err error) error {
	var mismatch *diffing.MatchError
	if !errors.As(err, &mismatch) {
		return err
	}
	refusal, context := &Refusal{Reason: fmt.Sprintf("old_string is not in %q; nothing changed", doc.Path)}, 0
	if mismatch.Matches > 0 {
		refusal.Reason = fmt.Sprintf("old_string is in %q %d times; nothing changed. Add nearby text or symbol_id, or set replace_all",
			doc.Path, mismatch.Matches)
		context = 1
	}
	for _, c := range slices.Compact(mismatch.Candidates) {
		if excerpt, err := excerptOf(doc, lineRange{max(1, c.First-context), c.Last + context}, candidateBytes, 0); err == nil {
			refusal.Candidates = append(refusal.Candidates, excerpt)
		}
	}
	return refusal
}

// Write makes the file and its folders if need be. An existing file keeps its encoding, line ends and mode.
func (e *Engine) Write(ctx context.Context, req WriteRequest) (*EditResult, error) {
	if len(req.Content) > sourcefile.MaxBytes {
		return nil, fmt.Errorf("the content is %w", sourcefile.ErrTooLarge)
	}
	return e.update(ctx, req.Path, Known{ExpectedHash: req.ExpectedHash, SessionID: req.SessionID}, func(doc *gitindex.Document) ([]byte, error) {
		if doc == nil {
			return []byte(req.Content), nil
		}
		text := textedit.Open(doc.Raw)
		return text.Apply([]textedit.Span{text.Whole(req.Content)})
	})
}

// update calls change with the file as it is under the lock, which is nil if there is none.
func (e *Engine) update(ctx context.Context, given string, known Known, change func(*gitindex.Document) ([]byte, error)) (*EditResult, error) {
	cfg, err := e.repo.Config()
	if err != nil {
		return nil, err
	}
	path, pathErr := writablePath(cfg, given)
	expected, hashErr := checkHash(known.ExpectedHash)
	if err := cmp.Or(pathErr, hashErr); err != nil {
		return nil, err
	}
	mayWrite := readrules.WriteCheck(e.repo.Project().Top, cfg)
	named, _ := cfg.Relative(given)
	if err := cmp.Or(mayWrite(named), mayWrite(path)); err != nil {
		return nil, err
	}
	var before *gitindex.Document
	var edited []byte
	var refused error
	err = sourcefile.Update(ctx, cfg.Root, filepath.FromSlash(path), e.repo.Project().Store, func(raw []byte, exists bool) ([]byte, error) {
		before = nil
		if exists {
			if textfile.IsBinary(raw) {
				return nil, errors.New("it is binary (or UTF-16 without a byte order mark)")
			}
			before = e.repo.Document(ctx, cfg, path, raw)
		}
		refused = e.checkExpected(before, path, expected)
		if refused == nil {
			edited, refused = change(before)
		}
		return edited, refused
	})
	if err != nil {
		return nil, cmp.Or(refused, fmt.Errorf("cannot write %q, which is as it was: %w", given, config.Cause(err)))
	}
	after := e.repo.Document(ctx, cfg, path, edited)
	if r, err := e.reading(known, "", after); err == nil && known.SessionID != "" {
		_ = r.reader().Glimpse(r.file, after.Hash) // A failure drops the reader's log, which is as safe.
	}
	return describeEdit(before, after), nil
}

func writablePath(cfg *config.Config, given string) (string, error) {
	if given == "" || strings.HasSuffix(given, "/") {
		return "", errors.New("give the path of a file")
	}
	path, err := cfg.Resolve(given)
	switch {
	case err != nil:
		return "", err
	case path == "":
		return "", fmt.Errorf("%q is the project's root: give the path of a file", given)
	case filepath.Base(path) == sourcefile.TempName:
		return "", fmt.Errorf("%q is the name of codetree's temporary file: choose another", given)
	case len(cfg.Deny) > 0 && strings.EqualFold(path, layout.ConfigName):
		return "", fmt.Errorf("%s holds the deny list that confines these tools: change it some other way", layout.ConfigName)
	}
	return path, nil
}

func (e *Engine) checkExpected(doc *gitindex.Document, path, expected string) error {
	switch {
	case expected == "" || doc != nil && doc.Hash.HasPrefix(expected):
		return nil
	case doc == nil:
		return &Refusal{Reason: fmt.Sprintf("%q does not exist, so it cannot have expected_hash; nothing changed", path)}
	}
	refusal := &Refusal{Reason: fmt.Sprintf("expected_hash is stale: %q now has hash=%s; nothing changed", path, doc.Hash.Short())}
	base, _ := e.findVersion(doc.Hash, expected)
	earlier, found := doc.Earlier(base)
	if !found {
		refusal.Reason += ". The expected version is not in the store: read the file again"
		return refusal
	}
	diff := diffing.Lines(earlier.Text.Bytes, diffing.Everything(), doc.Text.Bytes, diffing.Everything()).Unified(path)
	refusal.Diff = diff
	if len(diff) > refusalDiffBytes {
		refusal.Diff = diff[:strings.LastIndexByte(diff[:refusalDiffBytes], '\n')+1]
		refusal.Reason += ". The diff is cut: read with that expected_hash for all of it"
	}
	return refusal
}

func describeEdit(before, after *gitindex.Document) *EditResult {
	result := &EditResult{Path: after.Path, Hash: after.Hash, Created: before == nil, Changed: before == nil || before.Hash != after.Hash, Line: 1}
	if !result.Changed {
		return result
	}
	if before != nil {
		same, old, now := 0, before.Text.Bytes, after.Text.Bytes
		for same < min(len(old), len(now)) && old[same] == now[same] {
			same++
		}
		result.Line += bytes.Count(now[:same], []byte{'\n'})
	}
	result.SyntaxErrors = newSyntaxErrors(before, after)
	return result
}

// newSyntaxErrors knows an old error by its line's text or number, since an edit changes at most one of them.
func newSyntaxErrors(before, after *gitindex.Document) (lines []int) {
	now, err := after.Outline()
	if err != nil || len(now.ErrorLines) == 0 {
		return nil
	}
	var old []int32
	if before != nil {
		if outline, err := before.Outline(); err == nil {
			old = slices.Clone(outline.ErrorLines)
		}
	}
	for _, line := range now.ErrorLines {
		i := slices.IndexFunc(old, func(was int32) bool {
			return was == line || bytes.Equal(before.Text.Line(int(was)), after.Text.Line(int(line)))
		})
		if i < 0 {
			lines = append(lines, int(line))
		} else {
			old = slices.Delete(old, i, i+1)
		}
	}
	return lines
}
