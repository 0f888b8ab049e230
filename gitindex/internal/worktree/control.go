package worktree

import (
	"bytes"
	"context"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"time"

	"codetree/cas"
	"codetree/internal/git"
	"codetree/internal/layout"
	"codetree/internal/statcache"
)

// stampedFile notices changes to a file outside the watched folders.
type stampedFile struct {
	path    string
	stamp   statcache.Stamp
	settled bool
}

// touched reports whether the file may have been written since the last call.
func (f *stampedFile) touched() bool {
	now, _ := statcache.Lstat(f.path)
	// A link's stamp says nothing of its target.
	touched := now.Stamp != f.stamp || !f.settled || now.Kind&os.ModeSymlink != 0
	f.stamp, f.settled = now.Stamp, now.Stamp.SettledAt(time.Now())
	return touched
}

// ruleFiles are the files, apart from .gitignore files under the root, that decide what git ignores.
type ruleFiles struct {
	files    []stampedFile
	contents [][]byte
	stale    bool
}

func findRuleFiles(ctx context.Context, runner git.Runner, project layout.Project) (*ruleFiles, error) {
	home, _ := os.UserHomeDir()
	configHome := os.Getenv("XDG_CONFIG_HOME")
	if configHome == "" {
		configHome = filepath.Join(home, ".config")
	}
	rules := &ruleFiles{}
	// These need not exist yet.
	rules.add(filepath.Join(home, ".gitconfig"), filepath.Join(configHome, "git", "config"), filepath.Join(configHome, "git", "ignore"))
	if project.GitDir != "" {
		rules.add(filepath.Join(project.CommonDir, "info", "exclude"), filepath.Join(project.CommonDir, "config"),
			filepath.Join(project.GitDir, "config.worktree"))
	}
	for dir := runner.Dir; len(dir) > len(project.Top); {
		dir = filepath.Dir(dir)
		rules.add(filepath.Join(dir, ".gitignore"))
	}

	output, err := runner.Output(ctx, "config", "--list", "--show-origin", "-z")
	if err != nil {
		return nil, err
	}
	locate := func(path string) string {
		if rest, ok := strings.CutPrefix(path, "~/"); ok {
			return filepath.Join(home, rest)
		} else if !filepath.IsAbs(path) {
			return filepath.Join(project.Top, path)
		}
		return filepath.Clean(path)
	}
	for _, record := range git.Records(output) {
		for _, prefix := range [...]string{"file:", "core.excludesfile\n"} {
			if path, ok := strings.CutPrefix(record, prefix); ok {
				rules.add(locate(path))
			}
		}
	}
	return rules, nil
}

func (r *ruleFiles) add(paths ...string) {
next:
	for _, path := range paths {
		for _, known := range r.files {
			if known.path == path {
				continue next
			}
		}
		file := stampedFile{path: path}
		file.touched()
		r.files, r.contents = append(r.files, file), append(r.contents, readRegular(path))
	}
}

// changed stays true once it has been.
func (r *ruleFiles) changed() bool {
	for i := range r.files {
		r.stale = r.stale || r.files[i].touched() && !bytes.Equal(r.contents[i], readRegular(r.files[i].path))
	}
	return r.stale
}

func readRegular(path string) []byte {
	file, size, err := regularOnly(os.OpenFile(path, os.O_RDONLY|nonBlocking, 0))
	if err != nil {
		return nil
	}
	defer file.Close()
	content, _ := ReadUpTo(file, size, int(size))
	return content
}

// indexState notices when the names in git's index change. Most rewrites of the index, such as
// those by git status or by a commit of edited files, leave them alone and need no new listing.
type indexState struct {
	stampedFile
	// names is zero if they were not digested.
	names cas.Hash
	stale bool
}

// note records the index as it is before a listing.
func (s *indexState) note(digest bool) {
	s.touched()
	s.names, s.stale = cas.Hash{}, false
	if digest {
		s.names = s.digest()
	}
}

// namesChanged stays true until the next note.
func (s *indexState) namesChanged() bool {
	if !s.stale && s.touched() {
		s.stale = s.names == cas.Hash{} || s.names != s.digest()
	}
	return s.stale
}

// digest runs after each commit and costs in proportion to the repository, so it reuses its memory.
func (s *indexState) digest() cas.Hash {
	index, names := buffers.Get().(*bytes.Buffer), buffers.Get().(*bytes.Buffer)
	defer buffers.Put(index)
	defer buffers.Put(names)
	index.Reset()
	names.Reset()
	if file, size, err := regularOnly(os.OpenFile(s.path, os.O_RDONLY|nonBlocking, 0)); err == nil {
		defer file.Close()
		index.Grow(int(size) + bytes.MinRead)
		names.Grow(int(size))
		_, _ = index.ReadFrom(file) // A part of an index is malformed, and counts as a change.
	}
	return digestIndexNames(index.Bytes(), names.AvailableBuffer())
}

// digestIndexNames hashes the type and name of each entry of a plain SHA-1 index of version 2 or 3
// (gitformat-index). For any other index it hashes all the bytes, so that any change counts.
// names is scratch space.
func digestIndexNames(index, names []byte) cas.Hash {
	const headerSize, modeOffset, flagsOffset, trailerSize = 12, 24, 60, 20
	const extendedFlag, nameLengthMask = 0x4000, 0x0fff
	if len(index) < headerSize || string(index[:4]) != "DIRC" || binary.BigEndian.Uint32(index[4:]) > 3 {
		return cas.Sum(index)
	}
	rest := index[headerSize:]
	for range binary.BigEndian.Uint32(index[8:]) {
		if len(rest) < flagsOffset+2 {
			return cas.Sum(index)
		}
		flags := binary.BigEndian.Uint16(rest[flagsOffset:])
		start := flagsOffset + 2 + 2*int(flags&extendedFlag/extendedFlag)
		end := start + int(flags&nameLengthMask)
		size := (end + 8) &^ 7
		// A sparse index has entries for whole folders, whose names end in a slash.
		if size > len(rest) || end == start || bytes.IndexByte(rest[start:size], 0) != end-start || rest[end-1] == '/' {
			return cas.Sum(index)
		}
		names = append(append(names, rest[modeOffset+2]>>4), rest[start:end+1]...)
		rest = rest[size:]
	}
	// An extension whose name is in lower case, such as that of a split index, changes what the entries mean.
	for len(rest) > trailerSize {
		size := 8 + uint64(binary.BigEndian.Uint32(rest[4:]))
		if rest[0] < 'A' || rest[0] > 'Z' || size > uint64(len(rest)) {
			return cas.Sum(index)
		}
		rest = rest[size:]
	}
	if len(rest) != trailerSize {
		return cas.Sum(index)
	}
	return cas.Sum(names)
}
