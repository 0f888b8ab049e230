package git

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"
)

// Commit is one entry of a log.
type Commit struct {
	ID string
	// Parents is empty for a first commit, and for the oldest of a shallow clone.
	Parents []string
	// Date is the author's, written as 2006-01-02.
	Date, Author, Subject, Body string
	// Changes is filled in if the log was given --raw.
	Changes []Change
}

// Change is what a commit did to one file. OldPath is set if git found it renamed or copied.
type Change struct {
	Path, OldPath string
	Copied        bool
	Before, After Blob
}

// Blob is one side of a Change. Mode is 0 where there is no file.
type Blob struct {
	Mode uint32
	ID   string
}

// logOptions give the format that readCommit expects. Most undo settings that would change it or run a command.
var logOptions = []string{
	"-c", "log.follow=false", "-c", "diff.relative=false", "log",
	"-z", "--format=%H%x00%P%x00%as%x00%an%x00%s%x00%b", "--encoding=UTF-8", "--root", "--no-color", "--no-abbrev",
	"--no-show-signature", "--no-textconv", "--no-ext-diff", "--ignore-submodules=dirty", "-O" + os.DevNull,
}

const headerFields = 6

// Log yields the commits of git log as it finds them, and ends git if the caller stops early.
// With --raw among the arguments, each has its changes.
func (r Runner) Log(ctx context.Context, args ...string) iter.Seq2[Commit, error] {
	return func(yield func(Commit, error) bool) {
		// An older git would print the format's %as as it stands.
		if err := CheckVersion(ctx); err != nil {
			yield(Commit{}, err)
			return
		}
		running, stop := context.WithCancel(ctx)
		defer stop()
		var stderr bytes.Buffer
		cmd := r.command(running, slices.Concat(logOptions, args)...)
		cmd.Stderr = &stderr
		stdout, err := cmd.StdoutPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err != nil {
			yield(Commit{}, failure(ctx, "log", err, stderr.String()))
			return
		}
		in := bufio.NewReaderSize(stdout, 64<<10)
		for hasMore(in) && err == nil {
			var commit Commit
			commit, err = readCommit(in)
			if err == nil && !yield(commit, nil) {
				stop()
				_ = cmd.Wait() // It was killed.
				return
			}
		}
		_ = stdout.Close() // After a malformed record, git may still be writing.
		if err := cmp.Or(cmd.Wait(), err); err != nil {
			yield(Commit{}, failure(ctx, "log", err, stderr.String()))
		}
	}
}

// Changes runs diff-tree, or diff-index with --cached, and so reads no file.
func (r Runner) Changes(ctx context.Context, command string, args ...string) ([]Change, error) {
	options := []string{command, "--raw", "-z", "--no-abbrev", "--no-renames"}
	output, err := r.Output(ctx, slices.Concat(options, args, []string{"--"})...)
	var changes []Change
	for in := bufio.NewReader(bytes.NewReader(output)); err == nil && hasMore(in); {
		var change Change
		change, err = readChange(in)
		changes = append(changes, change)
	}
	return changes, err
}

func hasMore(in *bufio.Reader) bool {
	_, err := in.Peek(1)
	return err == nil
}

func readCommit(in *bufio.Reader) (Commit, error) {
	header, err := readRecords(in, headerFields)
	if err != nil {
		return Commit{}, err
	}
	c := Commit{
		ID: header[0], Parents: strings.Fields(header[1]),
		Date: header[2], Author: header[3], Subject: header[4], Body: strings.TrimSpace(header[5]),
	}
	// git writes a commit with all its changes at once, so that looking ahead waits only for the next commit.
	for {
		next, _ := in.Peek(1)
		if len(next) == 0 || next[0] != '\n' && next[0] != ':' {
			return c, nil
		}
		change, err := readChange(in)
		if err != nil {
			return c, err
		}
		c.Changes = append(c.Changes, change)
	}
}

// readChange reads a record such as ":100644 100644 ID ID R90", and the one or two paths after it.
func readChange(in *bufio.Reader) (Change, error) {
	records, err := readRecords(in, 2)
	if err != nil {
		return Change{}, err
	}
	fields := strings.Fields(records[0])
	if len(fields) != 5 {
		return Change{}, errors.New("unexpected record " + strconv.Quote(records[0]))
	}
	before, beforeErr := strconv.ParseUint(strings.TrimPrefix(fields[0], ":"), 8, 32)
	after, afterErr := strconv.ParseUint(fields[1], 8, 32)
	c := Change{Path: records[1], Before: Blob{uint32(before), fields[2]}, After: Blob{uint32(after), fields[3]}}
	if status := fields[4][0]; status == 'R' || status == 'C' {
		records, err = readRecords(in, 1)
		c.OldPath, c.Path, c.Copied = c.Path, records[0], status == 'C'
	}
	return c, cmp.Or(beforeErr, afterErr, err)
}

func readRecords(in *bufio.Reader, count int) ([]string, error) {
	records := make([]string, count)
	for i := range records {
		record, err := in.ReadString(0)
		if err != nil {
			return records, io.ErrUnexpectedEOF
		}
		records[i] = record[:len(record)-1]
	}
	return records, nil
}
