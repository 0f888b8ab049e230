package query

import (
	"context"
	"errors"
	"fmt"

	"codetree/cas"
	"codetree/internal/base/sourcefile"
	"codetree/query/internal/edit"
)

// maxBatch is how many edits one batch may have. Each may parse its file again.
const maxBatch = 1000

// EditRequest asks to replace text in a worktree's file.
type EditRequest struct {
	// Path may be left out if Symbol is set.
	Path     string
	Old, New string
	All      bool
	// Symbol is replaced whole if Old is empty, and deleted if New is too. Otherwise Old is looked for
	// only in its lines.
	Symbol string
	// ExpectedHash, if set, refuses the edit unless the file has that hash. SessionID is as for reads.
	ExpectedHash, SessionID string
	// Insert is "before", "after" or "into". It puts New there, and leaves Symbol as it is.
	Insert string
	// RenameTo and Possible make an edit of a batch a rename of Symbol: see RenameRequest.
	RenameTo string
	Possible bool
	// DryRun gives the diff and writes nothing.
	DryRun bool
	// Pattern makes New a template for each of its matches, in Symbol, in Path or else everywhere. Path may then be
	// a folder or a glob. Such an edit may change many files, so give it to Rewrite or EditBatch.
	Pattern, Language string
}

// WriteRequest asks to give a file a whole new text.
type WriteRequest struct {
	Path, Content           string
	ExpectedHash, SessionID string
	DryRun                  bool
}

// BatchRequest asks for several edits, all or none. Each sees the files as those before it left them.
type BatchRequest struct {
	// An edit's ExpectedHash is that of the file before the batch. If any edit has DryRun, nothing is written.
	Edits     []EditRequest
	SessionID string
	DryRun    bool
}

// UndoRequest asks to take back the worktree's last edit, write, batch or rename.
type UndoRequest struct {
	SessionID string
	DryRun    bool
}

// EditResult describes a file after an edit or write.
type EditResult struct {
	Path string `json:"path"`
	// Hash is that of the file on disk: after a dry run still the old one, and zero if there is no file.
	Hash    cas.Hash `json:"hash"`
	Created bool     `json:"created"`
	// Changed is false if the file already had these bytes.
	Changed      bool `json:"changed"`
	Replacements int  `json:"replacements"`
	// Line is the first that differs.
	Line int `json:"line"`
	// SyntaxErrors are the lines of errors that the file did not have before.
	SyntaxErrors []int `json:"syntax_errors,omitempty"`

	Removed   bool   `json:"removed,omitempty"`
	MovedFrom string `json:"moved_from,omitempty"`
	// After a DryRun the other fields say what would happen, and Diff shows it.
	DryRun bool   `json:"dry_run,omitempty"`
	Diff   string `json:"diff,omitempty"`
	// StillUsed lists the remaining usages of each symbol that was deleted from the file, at their new lines.
	StillUsed []*ReferencesResult `json:"still_used,omitempty"`
	Notes     []string            `json:"notes,omitempty"`
	// Renames are those of a batch. Its first result has them all.
	Renames []*Renamed `json:"renames,omitempty"`
	// Breaks are the lines, in any file, that the request has broken. Of several results the first has them all.
	Breaks []Break `json:"breaks,omitempty"`
}

// UndoResult says what an undo put back.
type UndoResult struct {
	Files   []string      `json:"files"`
	Results []*EditResult `json:"results"`
	// Earlier is how many more steps can be undone after this one.
	Earlier int `json:"earlier"`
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
	if req.RenameTo != "" {
		return nil, errors.New("a rename changes many files: call Rename or EditBatch")
	}
	if req.Pattern != "" {
		return nil, errors.New("an edit by pattern may change many files: call Rewrite or EditBatch")
	}
	return onlyResult(e.runPlan(ctx, req.SessionID, req.DryRun, func(p *planning) error { return p.edit(req) }))
}

// Write makes the file and its folders if need be. An existing file keeps its encoding and mode,
// and its line ends unless the content has a CRLF.
func (e *Engine) Write(ctx context.Context, req WriteRequest) (*EditResult, error) {
	if len(req.Content) > sourcefile.MaxBytes {
		return nil, fmt.Errorf("the content is %w", sourcefile.ErrTooLarge)
	}
	return onlyResult(e.runPlan(ctx, req.SessionID, req.DryRun, func(p *planning) error { return p.write(req) }))
}

func onlyResult(results []*EditResult, err error) (*EditResult, error) {
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

// EditBatch gives a result for each file, in the order in which the edits first name them.
func (e *Engine) EditBatch(ctx context.Context, req BatchRequest) ([]*EditResult, error) {
	if len(req.Edits) == 0 || len(req.Edits) > maxBatch {
		return nil, fmt.Errorf("a batch takes 1 to %d edits, and this one has %d", maxBatch, len(req.Edits))
	}
	for _, one := range req.Edits {
		req.DryRun = req.DryRun || one.DryRun
	}
	return e.runPlan(ctx, req.SessionID, req.DryRun, func(p *planning) error {
		for i, one := range req.Edits {
			if err := errors.Join(ctx.Err(), p.edit(one)); err != nil {
				return fmt.Errorf("edit %d of %d failed, so none was made: %w", i+1, len(req.Edits), err)
			}
		}
		return nil
	})
}

// Undo works across processes, and refuses if one of the files has changed since.
func (e *Engine) Undo(ctx context.Context, req UndoRequest) (*UndoResult, error) {
	p, err := e.startPlanning(ctx, req.SessionID, req.DryRun)
	if err != nil {
		return nil, err
	}
	result := &UndoResult{Files: []string{}}
	p.Plan, result.Earlier, err = p.editor.Undo(ctx, req.DryRun)
	if err != nil {
		return nil, err
	}
	for _, f := range p.Files() {
		result.Files = append(result.Files, f.Path)
	}
	result.Results = p.results()
	return result, nil
}

// Recover finishes an edit of several files that a crash interrupted. Open does so too, and so does every edit;
// a program that stays open calls it before each question. Its error, which names a file that has changed since,
// is a warning: questions are answered all the same.
func (e *Engine) Recover(ctx context.Context) error {
	return edit.Recover(ctx, e.repo.Project(), e.repo.Config)
}
