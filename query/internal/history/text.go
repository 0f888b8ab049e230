package history

import (
	"bytes"
	"context"
	"errors"
	"io"
	"iter"
	"slices"

	"codetree/internal/base/textfile"
	"codetree/internal/project/config"
	"codetree/internal/project/git"
	"codetree/query/internal/mask"
)

// TextCommit is a commit that changed how often a text occurs in some files.
type TextCommit struct {
	git.Commit
	// Added sums the gains of the files in Paths, and Removed their losses.
	Added, Removed int
	Paths          []string
}

// TextSearch is git log -S on decoded text. git itself would look into secrets, and would miss the text in a file
// that is saved as UTF-16, or a text of several lines in one with CRLF.
type TextSearch struct {
	past *Past
	text []byte
	keep func(path string) bool

	objects *git.Objects
	// counts has the occurrences in each blob that was read. A blob comes up twice: as a change's result, and as
	// the start of the next.
	counts map[storedFile]int
	buffer []byte

	// Unsearched counts the changes to text files that could not be read, by the reason.
	Unsearched map[string]int
}

type storedFile struct{ blob, path string }

// SearchText prepares a search of the files that keep accepts.
func (p *Past) SearchText(text string, keep func(path string) bool) *TextSearch {
	return &TextSearch{
		past: p, text: withLF([]byte(text)), keep: keep,
		counts: map[storedFile]int{}, Unsearched: map[string]int{},
	}
}

// Commits yields the commits that add or remove the text under a path, newest first. It leaves out merges.
func (s *TextSearch) Commits(ctx context.Context, under string) iter.Seq2[TextCommit, error] {
	return func(yield func(TextCommit, error) bool) {
		p := s.past
		// A process of its own, so that other questions do not wait for this one.
		s.objects = p.git.Objects(ctx)
		defer s.objects.Close()
		args := []string{"--raw", "--no-renames", "--no-merges", p.revisions(), "--"}
		if folder := p.inGit(under); folder != "." {
			args = append(args, folder)
		}
		for c, err := range p.git.Log(ctx, args...) {
			var found TextCommit
			if err == nil {
				found, err = s.examine(c)
			}
			if err != nil {
				yield(found, err)
				return
			}
			if len(found.Paths) > 0 && !yield(found, nil) {
				return
			}
		}
	}
}

// gain is how many more times the text occurs in a file after a change.
type gain struct {
	git.Change
	count int
}

func (s *TextSearch) examine(c git.Commit) (TextCommit, error) {
	var gains []gain
	for _, change := range c.Changes {
		var allowed bool
		change.Path, allowed = s.past.fromGit(change.Path)
		if !allowed || s.past.config.SkipByName(change.Path) != "" || !s.keep(change.Path) {
			continue
		}
		count, err := s.gainOf(change)
		if err != nil {
			return TextCommit{}, err
		}
		if count != 0 {
			gains = append(gains, gain{change, count})
		}
	}
	found := TextCommit{Commit: c}
	for _, g := range withoutRenames(gains) {
		found.Added += max(g.count, 0)
		found.Removed += max(-g.count, 0)
		found.Paths = append(found.Paths, g.Path)
	}
	return found, nil
}

// withoutRenames drops each removed file together with an added one that has the text as often.
func withoutRenames(gains []gain) []gain {
	removed := map[int][]int{}
	for i, g := range gains {
		if g.After.Mode == 0 {
			removed[-g.count] = append(removed[-g.count], i)
		}
	}
	for i, g := range gains {
		if partners := removed[g.count]; g.Before.Mode == 0 && len(partners) > 0 {
			gains[i].count, gains[partners[0]].count = 0, 0
			removed[g.count] = partners[1:]
		}
	}
	return slices.DeleteFunc(gains, func(g gain) bool { return g.count == 0 })
}

func (s *TextSearch) gainOf(change git.Change) (int, error) {
	after, skipped, err := s.count(change.Path, change.After)
	before := 0
	if skipped == "" && err == nil {
		before, skipped, err = s.count(change.Path, change.Before)
	}
	if skipped != "" {
		s.Unsearched[skipped]++
		return 0, err
	}
	return after - before, err
}

// count gives the occurrences in a blob, or the reason why they are not known. It does not see the
// passwords in a settings file, or it would confirm a guess at one.
func (s *TextSearch) count(path string, blob git.Blob) (count int, skipped string, err error) {
	if blob.Mode == 0 || blob.Mode == git.ModeSubmodule || blob.Mode == git.ModeSymlink {
		return 0, "", nil
	}
	key := storedFile{blob.ID, path}
	if count, known := s.counts[key]; known {
		return count, "", nil
	}
	err = s.objects.Stream(blob.ID, func(object git.Object, content io.Reader) error {
		size := object.Size
		skipped = s.past.config.SkipByContent(size, false)
		if skipped != "" {
			size = min(size, textfile.SniffBytes)
		}
		s.buffer = slices.Grow(s.buffer[:0], int(size))[:size]
		_, err := io.ReadFull(content, s.buffer)
		if textfile.IsBinary(s.buffer) {
			skipped = ""
		} else if skipped == "" {
			count = bytes.Count(withLF(mask.Text(path, textfile.Decode(s.buffer)).Bytes), s.text)
		}
		return err
	})
	if errors.Is(err, git.ErrMissing) {
		return 0, config.ReasonNotFetched, nil
	}
	if skipped == "" {
		s.counts[key] = count
	}
	return count, skipped, err
}

func withLF(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}
