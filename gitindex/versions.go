package gitindex

import (
	"context"

	"codetree/cas"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/project/config"
)

// Document makes a document of bytes that are, or just were, the worktree's file at a path.
// It is stored on the same terms as one that was read.
func (r *Repo) Document(ctx context.Context, cfg *config.Config, path string, raw []byte) *Document {
	d := r.storedDocument(cfg.Dialect(path), path, raw)
	d.stored = false
	if len(raw) > cfg.MaxFileSize {
		d.dialect = facts.PlainText
	} else {
		_ = d.keep(ctx, cfg, false) // If ctx has ended it is not stored, which only costs a diff later.
	}
	return d
}

func (r *Repo) storedDocument(dialect *facts.Dialect, path string, raw []byte) *Document {
	return &Document{Path: path, Raw: raw, Text: textfile.Decode(raw), Hash: cas.Sum(raw), stored: true, repo: r, dialect: dialect}
}

// Earlier gives another version of the document, if the store still has it.
func (d *Document) Earlier(h cas.Hash) (*Document, bool) {
	raw, found := d.repo.store.Blob(h)
	if !found {
		return nil, false
	}
	return d.repo.storedDocument(d.dialect, d.Path, raw), true
}

// Uses gives the references in a document that is one side of a Difference.
func (d *Document) Uses() *facts.Uses {
	_, uses := d.repo.factsOf(d.Hash, d.dialect, d.Text)
	return uses
}
