package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"codetree/bench/internal/mcpclient"
)

// allowedRatio is the target: re-reads cost at most this many times the bytes of git diff.
const allowedRatio = 1.2

var (
	hashField  = regexp.MustCompile(`hash=([0-9a-f]{12})`)
	nextOffset = regexp.MustCompile(`\n\[cut .*offset=(\d+)\]\n(\[.*\]\n)*$`)
)

// replayer counts the bytes of each way to catch up with a changed file.
type replayer struct {
	workspace
	server                        *mcpclient.Client
	files, diffs                  int
	gitDiff, plain, hash, session int
}

// replay steps through the last commits of the first-parent line. Before each, the reader reads every text
// file that it will modify; after it, the reader reads them again. Only the second reads are counted.
func replay(w workspace, count int) error {
	list, err := w.git("rev-list", "--first-parent", "--reverse", fmt.Sprint("--max-count=", count+1), "HEAD")
	if err != nil {
		return err
	}
	commits := strings.Fields(list)
	if _, err := w.git("checkout", "--quiet", "--detach", commits[0]); err != nil {
		return err
	}
	r := &replayer{workspace: w}
	r.server, err = mcpclient.Start(w.codetree("serve"))
	if err != nil {
		return err
	}
	defer r.server.Close()
	for i, commit := range commits[1:] {
		if err := r.step(commits[i], commit); err != nil {
			return fmt.Errorf("commit %.12s: %w", commit, err)
		}
	}
	fmt.Printf("%s: %d commits, %d re-reads (%d as diffs, each checked with patch); "+
		"git diff %d bytes, plain re-reads %d\n",
		w.Name, len(commits)-1, r.files, r.diffs, r.gitDiff, r.plain)
	report := func(way string, sent int) error {
		ratio := float64(sent) / float64(r.gitDiff)
		fmt.Printf("  %-13s %8d bytes, %.2f of git diff, %.1f%% less than plain re-reads\n", way, sent, ratio,
			100-100*float64(sent)/float64(r.plain))
		if !(ratio <= allowedRatio) {
			return fmt.Errorf("%s costs more than %v times git diff", way, allowedRatio)
		}
		return nil
	}
	return errors.Join(report("expected_hash", r.hash), report("session_id", r.session))
}

// earlier is a file as the reader had it before a commit.
type earlier struct{ path, hash, content string }

func (r *replayer) step(parent, commit string) error {
	stat, err := r.git("diff", "--numstat", "-z", "--no-renames", "--diff-filter=M", parent, commit)
	if err != nil {
		return err
	}
	var files []earlier
	for record := range strings.SplitSeq(stat, "\x00") {
		fields := strings.SplitN(record, "\t", 3)
		if len(fields) < 3 || fields[0] == "-" { // a binary file
			continue
		}
		content, err := os.ReadFile(filepath.Join(r.clone(), fields[2]))
		if err != nil {
			return err
		}
		reply, err := r.readAll(fields[2], "session_id", "reader")
		if err != nil {
			return err
		}
		files = append(files, earlier{fields[2], hashField.FindStringSubmatch(reply)[1], string(content)})
	}
	if _, err := r.git("checkout", "--quiet", "--detach", commit); err != nil {
		return err
	}
	for _, file := range files {
		if err := r.reread(file, parent, commit); err != nil {
			return fmt.Errorf("%s: %w", file.path, err)
		}
	}
	return nil
}

func (r *replayer) reread(file earlier, parent, commit string) error {
	diff, diffErr := r.git("diff", parent, commit, "--", file.path)
	byHash, hashErr := r.readAll(file.path, "expected_hash", file.hash)
	bySession, sessionErr := r.readAll(file.path, "session_id", "reader")
	plain, plainErr := r.readAll(file.path, "full", true)
	r.files++
	r.gitDiff += len(diff)
	r.hash += len(byHash)
	r.session += len(bySession)
	r.plain += len(plain)
	if err := errors.Join(diffErr, hashErr, sessionErr, plainErr); err != nil {
		return err
	}
	if header, patch, _ := strings.Cut(bySession, "\n"); strings.Contains(header, " diff from ") {
		r.diffs++
		return r.checkPatch(file, patch)
	}
	return nil
}

// readAll reads a file to its end, page by page, with one more argument.
func (r *replayer) readAll(path, name string, value any) (string, error) {
	var all strings.Builder
	for offset := "1"; ; {
		reply, err := r.server.Call("codetree_read", map[string]any{"file_path": path, "offset": offset, name: value})
		if err == nil && reply.IsError {
			err = errors.New(reply.Text)
		}
		all.WriteString(reply.Text)
		more := nextOffset.FindStringSubmatch(reply.Text)
		if err != nil || more == nil {
			return all.String(), err
		}
		offset = more[1]
	}
}

func (r *replayer) checkPatch(file earlier, patch string) error {
	target := filepath.Join(r.scratch, "patched")
	if err := os.WriteFile(target, []byte(file.content), 0o600); err != nil {
		return err
	}
	cmd := exec.Command("patch", "--binary", "--fuzz=0", "--force", target)
	cmd.Stdin = strings.NewReader(patch)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("patch: %w: %s", err, out)
	}
	got, gotErr := os.ReadFile(target)
	want, wantErr := os.ReadFile(filepath.Join(r.clone(), file.path))
	if string(got) != string(want) {
		return errors.New("the diff does not give the new bytes")
	}
	return errors.Join(gotErr, wantErr)
}
