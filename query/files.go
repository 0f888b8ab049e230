package query

import (
	"context"

	"codetree/cas"
	"codetree/gitindex"
)

// FilesRequest asks for the file list.
type FilesRequest struct {
	Rev, FilePattern string
	Page
}

// FileInfo is one indexed file.
type FileInfo struct {
	Path string   `json:"path"`
	Hash cas.Hash `json:"hash"`
	// Language is empty for plain text.
	Language string `json:"language"`
	Lines    int    `json:"lines"`
	Symbols  int    `json:"symbols"`
	// Unparsed says why a file is searchable as text only.
	Unparsed string `json:"unparsed,omitempty"`
}

// FilesResult lists what is indexed and what is not.
type FilesResult struct {
	Files   []FileInfo         `json:"files"`
	Total   int                `json:"total"`
	Skipped []gitindex.Skipped `json:"skipped"`
}

// Files lists files in order of path.
func (e *Engine) Files(ctx context.Context, req FilesRequest) (*FilesResult, error) {
	s, keep, err := e.scoped(ctx, req.Rev, req.FilePattern)
	if err != nil {
		return nil, err
	}
	var files []FileInfo
	for _, f := range s.Files() {
		if keep(f.Path) {
			files = append(files, FileInfo{f.Path, f.Hash, f.Language, f.Lines, f.Symbols, f.Unparsed})
		}
	}
	result := &FilesResult{Files: pageOf(s, req.Page, files), Total: len(files), Skipped: []gitindex.Skipped{}}
	for _, skipped := range e.repo.LeftOut(s.Snapshot) {
		if keep(skipped.Path) {
			result.Skipped = append(result.Skipped, skipped)
		}
	}
	return result, nil
}
