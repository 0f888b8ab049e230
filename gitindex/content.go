package gitindex

import (
	"fmt"
	"io"
	"log/slog"
	"path"

	"codetree/cas"
	"codetree/gitindex/internal/worktree"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/index/storedfacts"
	"codetree/internal/project/config"
)

// Decoded facts take about this many times their encoded size.
const (
	outlineGrowth = 4
	usesGrowth    = 10
)

// Text gives a file's decoded text.
func (s *Snapshot) Text(f *File) (*textfile.Text, error) {
	return s.repo.cachedText(f.Hash, f.unit().Verbatim, func() ([]byte, error) { return s.repo.blob(s.config, f) })
}

// Document gives a file as Repo.Read would, but from memory if it is there.
func (s *Snapshot) Document(f *File) (*Document, error) {
	text, err := s.Text(f)
	if err != nil {
		return nil, err
	}
	d := &Document{Path: f.Path, Raw: text.Bytes, Text: text, Hash: f.Hash, stored: true, repo: s.repo, dialect: f.dialect}
	if !f.unit().Verbatim {
		d.Raw, err = s.repo.blob(s.config, f)
	}
	return d, err
}

// Outline gives a file's symbols and imports. It is shared: do not change it.
func (s *Snapshot) Outline(f *File) (*facts.Outline, error) {
	return s.repo.cachedOutline(f.Hash, f.dialect, func() (*textfile.Text, error) { return s.Text(f) })
}

// Uses gives a file's references. They are shared: do not change them.
func (s *Snapshot) Uses(f *File) (*facts.Uses, error) {
	if f.Language == "" {
		return &facts.Uses{}, nil
	}
	recipe := f.dialect.Recipe()
	return cas.Cached(s.repo.store, f.Hash, "uses/"+recipe, func() (*facts.Uses, int, error) {
		if uses, size, ok := storedfacts.Uses(s.repo.store, f.Hash, recipe); ok {
			return uses, usesGrowth * size, nil
		}
		text, err := s.Text(f)
		if err != nil {
			return nil, 0, err
		}
		_, uses := s.repo.factsOf(f.Hash, f.dialect, text)
		return uses, usesGrowth * len(text.Bytes), nil
	})
}

func (r *Repo) cachedText(h cas.Hash, verbatim bool, raw func() ([]byte, error)) (*textfile.Text, error) {
	return cas.Cached(r.store, h, "text", func() (*textfile.Text, int, error) {
		content, err := raw()
		if err != nil {
			return nil, 0, err
		}
		text := &textfile.Text{Bytes: content}
		if !verbatim {
			text = textfile.Decode(content)
		}
		// The quarter is for the table of line starts.
		return text, cap(text.Bytes) + len(text.Bytes)/4, nil
	})
}

func (r *Repo) cachedOutline(h cas.Hash, dialect *facts.Dialect, text func() (*textfile.Text, error)) (*facts.Outline, error) {
	if dialect == facts.PlainText {
		return &facts.Outline{}, nil
	}
	recipe := dialect.Recipe()
	return cas.Cached(r.store, h, "outline/"+recipe, func() (*facts.Outline, int, error) {
		if outline, size, ok := storedfacts.Outline(r.store, h, recipe); ok {
			return outline, outlineGrowth * size, nil
		}
		content, err := text()
		if err != nil {
			return nil, 0, err
		}
		outline, _ := r.factsOf(h, dialect, content)
		_ = r.store.Flush() // It has warned, and the facts can be found again.
		return outline, len(content.Bytes), nil
	})
}

// blob gives a file's bytes from the quickest place that has them. Reading and hashing a worktree's
// file is quicker than the store, which has to decompress.
func (r *Repo) blob(cfg *config.Config, f *File) ([]byte, error) {
	if f.gitID == "" {
		if raw, err := r.readDisk(cfg, f.Path); err == nil && cas.Sum(raw) == f.Hash {
			return raw, nil
		}
	}
	if raw, ok := r.store.Blob(f.Hash); ok {
		return raw, nil
	}
	if f.gitID == "" {
		return nil, fmt.Errorf("%q %w", f.Path, ErrOvertaken)
	}
	_, raw, err := r.objects.Read(f.gitID)
	if err != nil {
		return nil, fmt.Errorf("read %q from git: %w", f.Path, err)
	}
	r.store.PutBlob(cas.Sum(raw), raw)
	return raw, nil
}

// readDisk reads a worktree's file, up to one byte past the size limit.
func (r *Repo) readDisk(cfg *config.Config, relative string) (raw []byte, err error) {
	slog.Debug("read file", "path", relative)
	err = r.files.Load().Read(path.Join(cfg.Subfolder, relative), func(content io.Reader, size int64) (err error) {
		raw, err = worktree.ReadUpTo(content, size, cfg.MaxFileSize)
		return err
	})
	return raw, err
}
