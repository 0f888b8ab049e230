package git

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
)

// StagedFile is an entry of git's index.
type StagedFile struct {
	Path string
	Mode uint32
	ID   string
	// Overlooked is set if git was told not to look at the file on disk: it is outside a sparse checkout,
	// or marked skip-worktree or assume-unchanged.
	Overlooked bool
	// Unmerged is set for one of the sides of a conflict.
	Unmerged bool
	// Modified, Changed and Size are those of the file on disk when git last found it to hold ID.
	// The size is cut to 32 bits.
	Modified, Changed time.Time
	Size              uint32
}

// Staged is git's index, in order of path.
type Staged []StagedFile

// Find gives the entry for a path, or nil.
func (s Staged) Find(path string) *StagedFile {
	compare := func(f StagedFile, path string) int { return strings.Compare(f.Path, path) }
	if i, found := slices.BinarySearchFunc(s, path, compare); found {
		return &s[i]
	}
	return nil
}

// Staged lists the index under the runner's folder. Unlike git's commands that compare the index with
// the worktree, it reads no file there, and so runs no filter.
func (r Runner) Staged(ctx context.Context) (Staged, error) {
	output, err := r.Output(ctx, "ls-files", "-z", "--stage", "-v", "--debug")
	if err != nil {
		return nil, err
	}
	return parseStaged(string(output))
}

// parseStaged reads records such as "H 100644 ID 0\tPATH\x00", each followed by indented lines of metadata.
func parseStaged(output string) (Staged, error) {
	staged := make(Staged, 0, strings.Count(output, "\x00"))
	for output != "" {
		var record string
		record, output, _ = strings.Cut(output, "\x00")
		details, path, _ := strings.Cut(record, "\t")
		fields := strings.Fields(details)
		if len(fields) != 4 {
			return nil, errors.New("git ls-files: cannot understand its output")
		}
		tag := fields[0]
		mode, _ := strconv.ParseUint(fields[1], 8, 32)
		f := StagedFile{
			Path: path, Mode: uint32(mode), ID: fields[2], Unmerged: fields[3] != "0",
			// S is for skip-worktree, and any tag in lower case for assume-unchanged.
			Overlooked: tag == "S" || tag[0] >= 'a',
		}
		for strings.HasPrefix(output, "  ") {
			var line string
			line, output, _ = strings.Cut(output[2:], "\n")
			f.readMetadata(line)
		}
		staged = append(staged, f)
	}
	return staged, nil
}

// readMetadata leaves unset what it cannot read, which only makes the file look touched.
func (f *StagedFile) readMetadata(line string) {
	first, _, _ := strings.Cut(line, "\t")
	switch name, value, _ := strings.Cut(first, ": "); name {
	case "ctime":
		f.Changed = parseTime(value)
	case "mtime":
		f.Modified = parseTime(value)
	case "size":
		size, _ := strconv.ParseUint(value, 10, 32)
		f.Size = uint32(size)
	}
}

func parseTime(value string) time.Time {
	whole, part, _ := strings.Cut(value, ":")
	seconds, _ := strconv.ParseInt(whole, 10, 64)
	nanoseconds, _ := strconv.ParseInt(part, 10, 64)
	return time.Unix(seconds, nanoseconds)
}
