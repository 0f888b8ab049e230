package gitindex

import (
	"bytes"
	"errors"

	"codetree/cas"
)

var errNotInMemory = errors.New("not in memory")

// Counter gives a function that applies count to a file's text. It is for one goroutine, and count must not keep
// the text.
//
// Most files that a search reads have no match and are not read again. Keeping one costs more than reading it, so a
// file is kept only when it is asked for a second time.
func (s *Snapshot) Counter(count func(text []byte) int) func(*File) (int, error) {
	var raw bytes.Buffer
	return func(f *File) (int, error) {
		if s.isFirstGlance(f) && s.contents.disk.readInto(&raw, s.config, f.Path) == nil && raw.Len() == f.Size {
			// Zero from bytes that have just been changed is true of the newer ones. Matches are shown from the
			// snapshot's, so those must be the same.
			if found := count(raw.Bytes()); found == 0 || cas.Sum(raw.Bytes()) == f.Hash {
				return found, nil
			}
		}
		text, err := s.Text(f)
		if err != nil {
			return 0, err
		}
		return count(text.Bytes), nil
	}
}

// isFirstGlance is true once for a worktree's file whose bytes are its text, unless that is in memory.
func (s *Snapshot) isFirstGlance(f *File) bool {
	if f.origin != nil || f.gitID != "" || !f.isVerbatim() || f.at.segment.glanced[f.at.unit].Swap(true) {
		return false
	}
	_, err := s.contents.text(f.Hash, f.dialect, true, func() ([]byte, error) { return nil, errNotInMemory })
	return err != nil
}
