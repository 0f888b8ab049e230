package gitindex

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"

	"github.com/zeebo/blake3"

	"codetree/cas"
	"codetree/gitindex/internal/worktree"
	"codetree/gitindex/lang"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/project/config"
	"codetree/internal/project/git"
)

// ErrFolder reports that a path names a folder.
var ErrFolder = worktree.ErrFolder

// Document is one file, read by name. It needs no snapshot, so it never waits for indexing.
type Document struct {
	Path string
	// Raw, Text and Hash are unset for a file above maxFileSize, which only Scan reads.
	Raw  []byte
	Text *textfile.Text
	Hash cas.Hash

	// stored is false for a file that the index leaves out, such as one that git ignores.
	stored  bool
	repo    *Repo
	dialect *facts.Dialect
	stream  func(use func(content io.Reader, size int64) error) error
}

// Read reads a text file of a revision, or of the worktree if rev is empty. It refuses paths that are
// outside the root, in .git or secret. The error for an unknown path is fs.ErrNotExist.
func (r *Repo) Read(ctx context.Context, rev, given string) (*Document, error) {
	_, filesErr := r.currentFiles()
	cfg, err := r.Config()
	err = cmp.Or(filesErr, err)
	if err != nil {
		return nil, err
	}
	d := &Document{repo: r}
	if rev == "" {
		err = d.locateOnDisk(cfg, given)
	} else {
		err = d.locateInRevision(cfg, rev, given)
	}
	if err != nil {
		return nil, err
	}
	err = d.stream(func(content io.Reader, size int64) (err error) {
		limit := cfg.MaxFileSize
		if size > int64(limit) {
			limit = textfile.SniffBytes
		}
		d.Raw, err = worktree.ReadUpTo(content, size, limit)
		if err == nil && cfg.IgnoreBinary && textfile.IsBinary(d.Raw) {
			return errors.New("it is binary (or UTF-16 without a byte order mark), and codetree reads only text")
		}
		if size > int64(cfg.MaxFileSize) || len(d.Raw) > cfg.MaxFileSize {
			d.Raw = nil
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read %q: %w", given, config.Cause(err))
	}
	if d.Raw == nil {
		return d, nil
	}
	d.Hash, d.dialect = cas.Sum(d.Raw), cfg.Dialect(d.Path)
	if err := d.keep(ctx, cfg, rev != ""); err != nil {
		return nil, err
	}
	indexed := r.worktree.lastIndexed(d.Path)
	verbatim := indexed != nil && indexed.Hash == d.Hash && indexed.unit().Verbatim
	d.Text, err = r.cachedText(d.Hash, verbatim, func() ([]byte, error) { return d.Raw, nil })
	return d, err
}

func (d *Document) locateOnDisk(cfg *config.Config, given string) (err error) {
	d.Path, err = cfg.Resolve(given)
	d.stream = func(use func(io.Reader, int64) error) error {
		return d.repo.files.Load().Read(path.Join(".", cfg.Subfolder, d.Path), use)
	}
	return err
}

func (d *Document) locateInRevision(cfg *config.Config, rev, given string) (err error) {
	d.Path, err = cfg.Relative(given)
	if err != nil {
		return err
	}
	c, err := d.repo.resolve(rev)
	if err != nil {
		return err
	}
	entry, err := d.repo.entryAt(c, path.Join(cfg.Subfolder, d.Path))
	d.stream = func(use func(io.Reader, int64) error) error {
		switch {
		case entry == nil:
			return fs.ErrNotExist
		case entry.Mode == git.ModeFolder || entry.Mode == git.ModeSubmodule:
			return ErrFolder
		case entry.Mode == git.ModeSymlink:
			return errors.New("it is a symbolic link in that revision: read its target")
		}
		err := d.repo.objects.Stream(entry.ID, func(o git.Object, content io.Reader) error { return use(content, o.Size) })
		if errors.Is(err, git.ErrMissing) {
			return errors.New("it is " + config.ReasonNotFetched + ", and codetree never fetches")
		}
		return err
	}
	return err
}

// keep stores the blob if it belongs in the index, so that a later read can be answered with a diff from it.
func (d *Document) keep(ctx context.Context, cfg *config.Config, committed bool) error {
	r := d.repo
	if cfg.SkipByName(d.Path) != "" {
		return nil
	}
	if f := r.worktree.lastIndexed(d.Path); f != nil && !committed {
		d.stored, committed = f.Hash == d.Hash, f.tracked
		if d.stored {
			return nil
		}
	}
	_, d.stored = r.store.FindBlob(d.Hash.String())
	if d.stored {
		return nil
	}
	if !committed {
		if ignored, err := worktree.Ignored(ctx, r.project, cfg.Root, r.storeDir, d.Path); ignored || err != nil {
			return ctx.Err()
		}
	}
	r.store.PutBlob(d.Hash, d.Raw)
	_ = r.store.Flush() // It has warned, and the next read is then whole instead of a diff.
	d.stored = true
	return nil
}

// Outline gives the document's symbols and imports. It is shared: do not change it.
func (d *Document) Outline() (*facts.Outline, error) {
	switch {
	case d.Text == nil:
		return &facts.Outline{Unparsed: "larger than maxFileSize"}, nil
	case !d.stored:
		outline, _ := lang.Extract(d.dialect, d.Text.Bytes)
		return outline, nil
	}
	return d.repo.cachedOutline(d.Hash, d.dialect, func() (*textfile.Text, error) { return d.Text, nil })
}

// Scan passes the decoded text to use, holding little of it in memory, and then sets Hash.
func (d *Document) Scan(use func(text *bufio.Reader) error) error {
	return d.stream(func(content io.Reader, size int64) error {
		// All of it is read for its hash, which takes seconds at this size.
		const maxScannedBytes = 1 << 30
		if size > maxScannedBytes {
			return fmt.Errorf("%q is larger than the 1 GiB that codetree reads: use a tool such as sed", d.Path)
		}
		digest := blake3.New()
		if err := use(bufio.NewReaderSize(textfile.NewReader(io.TeeReader(content, digest)), 64<<10)); err != nil {
			return err
		}
		_, err := io.Copy(digest, content)
		digest.Sum(d.Hash[:0])
		return err
	})
}
