package gitindex

import (
	"errors"
	"fmt"
	"strings"

	"codetree/cas"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
	"codetree/internal/index/derived"
	"codetree/internal/lang/all"
	"codetree/internal/project/config"
	"codetree/internal/project/git"
)

// Decoded facts take about this many times their encoded size.
const (
	outlineGrowth = 4
	usesGrowth    = 10
)

// Text gives a file's decoded text.
func (s *Snapshot) Text(f *File) (*textfile.Text, error) {
	if f.origin != nil {
		return f.origin.home.Text(f.origin.file)
	}
	raw := func() ([]byte, error) { return s.contents.blob(s.config, f) }
	return s.contents.text(f.Hash, f.dialect, f.isVerbatim(), raw)
}

// TextOnce is Text for a caller that will not ask again: it keeps nothing in memory.
func (s *Snapshot) TextOnce(f *File) (*textfile.Text, error) {
	if f.origin != nil {
		return f.origin.home.TextOnce(f.origin.file)
	}
	content, err := s.contents.blob(s.config, f)
	if err != nil {
		return nil, err
	}
	return decode(f.dialect, content, f.isVerbatim()), nil
}

// decode does no work for content that is known to be its own text.
func decode(dialect *facts.Dialect, content []byte, verbatim bool) *textfile.Text {
	if verbatim {
		return &textfile.Text{Bytes: content}
	}
	return all.Text(dialect, content)
}

// Document gives a file as Repo.Read would, but from memory if it is there.
func (s *Snapshot) Document(f *File) (*Document, error) {
	if f.origin != nil {
		d, err := f.origin.home.Document(f.origin.file)
		return d.under(strings.TrimSuffix(f.Path, f.origin.file.Path)), err
	}
	text, err := s.Text(f)
	if err != nil {
		return nil, err
	}
	d := &Document{
		Path: f.Path, Raw: text.Bytes, Text: text, Hash: f.Hash,
		stored: true, contents: s.contents, dialect: f.dialect,
	}
	if !f.isVerbatim() {
		d.Raw, err = s.contents.blob(s.config, f)
		if err != nil {
			return nil, err
		}
	}
	s.contents.keepIndexed(d)
	return d, nil
}

// Outline gives a file's symbols and imports. It is shared: do not change it.
func (s *Snapshot) Outline(f *File) (*facts.Outline, error) {
	if f.origin != nil {
		return f.origin.home.Outline(f.origin.file)
	}
	// A later try may have succeeded, but the outline must agree with what this snapshot has indexed.
	if f.overran() {
		return overrunFacts(f.Language).outline, nil
	}
	outline, err := s.contents.outline(f.Hash, f.dialect, func() (*textfile.Text, error) { return s.Text(f) })
	if errors.Is(err, syntax.ErrBudget) {
		return nil, fmt.Errorf("%q: %w", f.Path, err)
	}
	return outline, err
}

// Uses gives a file's references. They are shared: do not change them.
func (s *Snapshot) Uses(f *File) (*facts.Uses, error) {
	if f.origin != nil {
		return f.origin.home.Uses(f.origin.file)
	}
	if f.Language == "" || f.overran() {
		return &facts.Uses{}, nil
	}
	uses, err := s.contents.uses(f.Hash, f.dialect, func() (*textfile.Text, error) { return s.Text(f) })
	if errors.Is(err, syntax.ErrBudget) {
		return nil, fmt.Errorf("%q: %w", f.Path, err)
	}
	return uses, err
}

// contents gives the bytes, text and facts of blobs, each from the quickest place that has it.
type contents struct {
	store   *openStore
	disk    *disk
	objects *git.Objects
	parser  *parser
}

// blob gives a file's bytes. Reading and hashing a worktree's file is quicker than the store, which has
// to decompress.
func (c *contents) blob(cfg *config.Config, f *File) ([]byte, error) {
	inWorktree := f.gitID == ""
	if inWorktree {
		if raw, err := c.disk.read(cfg, f.Path); err == nil && cas.Sum(raw) == f.Hash {
			return raw, nil
		}
	}
	if raw, ok := c.store.Blob(f.Hash); ok {
		return raw, nil
	}
	if inWorktree {
		return nil, fmt.Errorf("%q %w", f.Path, ErrOvertaken)
	}
	_, raw, err := c.objects.Read(f.gitID)
	if err != nil {
		return nil, fmt.Errorf("read %q from git: %w", f.Path, err)
	}
	c.store.PutBlob(cas.Sum(raw), raw)
	return raw, nil
}

// keepIndexed stores the bytes of an indexed file, for a later diff. They are missing only if its unit was pulled.
func (c *contents) keepIndexed(d *Document) {
	_, _ = cas.Cached(c.store.Store, d.Hash, "kept", func() (struct{}, int, error) {
		if _, found := c.store.FindBlob(d.Hash.String()); !found {
			c.store.PutBlob(d.Hash, d.Raw)
			c.store.commit()
		}
		return struct{}{}, 0, nil
	})
}

// text decodes a blob, unless it is known to be verbatim, which is to say its own text.
func (c *contents) text(
	h cas.Hash, dialect *facts.Dialect, verbatim bool, raw func() ([]byte, error),
) (*textfile.Text, error) {
	kind := "text"
	if all.ViewOf(dialect) != nil {
		kind = "view"
	}
	return cas.Cached(c.store.Store, h, kind, func() (*textfile.Text, int, error) {
		content, err := raw()
		if err != nil {
			return nil, 0, err
		}
		text := decode(dialect, content, verbatim)
		// The quarter is for the table of line starts.
		return text, cap(text.Bytes) + len(text.Bytes)/4, nil
	})
}

// textSource gives a blob's text, which is needed only if its facts are not stored.
type textSource func() (*textfile.Text, error)

// outline gives a blob's outline. After an overrun it gives the one that stands in for it, with an error
// that keeps that out of the memory cache.
func (c *contents) outline(h cas.Hash, dialect *facts.Dialect, source textSource) (*facts.Outline, error) {
	if dialect == facts.PlainText {
		return &facts.Outline{}, nil
	}
	recipe := dialect.Recipe()
	return cas.Cached(c.store.Store, h, derived.OutlineKind(recipe), func() (*facts.Outline, int, error) {
		if outline, size, ok := derived.Outline(c.store.Store, h, recipe); ok {
			return outline, outlineGrowth * size, nil
		}
		found, textBytes, err := c.parse(h, dialect, source)
		c.store.commit()
		return found.outline, textBytes, err
	})
}

func (c *contents) uses(h cas.Hash, dialect *facts.Dialect, source textSource) (*facts.Uses, error) {
	recipe := dialect.Recipe()
	return cas.Cached(c.store.Store, h, derived.UsesKind(recipe), func() (*facts.Uses, int, error) {
		if uses, size, ok := derived.Uses(c.store.Store, h, recipe); ok {
			return uses, usesGrowth * size, nil
		}
		found, textBytes, err := c.parse(h, dialect, source)
		return found.uses, usesGrowth * textBytes, err
	})
}

func (c *contents) parse(h cas.Hash, d *facts.Dialect, source textSource) (found blobFacts, textBytes int, err error) {
	text, err := source()
	if err != nil {
		return found, 0, err
	}
	found = c.parser.factsOf(h, d, text)
	if found.overran() {
		err = syntax.ErrBudget
	}
	return found, len(text.Bytes), err
}

// document makes a document of bytes whose facts belong in the store.
func (c *contents) document(dialect *facts.Dialect, path string, raw []byte) *Document {
	return &Document{
		Path: path, Raw: raw, Text: all.Text(dialect, raw), Hash: cas.Sum(raw),
		stored: true, contents: c, dialect: dialect,
	}
}
