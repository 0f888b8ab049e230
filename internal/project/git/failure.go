package git

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

// The oldest git that has all that is used here. The newest of that is the %as of a log format.
const leastMajor, leastMinor = 2, 25

var (
	errNoGit = errors.New("codetree needs the git program: install it and put it on PATH")

	// ErrNotFetched reports that a command needed an object that a partial clone lacks.
	ErrNotFetched = errors.New("this partial clone lacks the objects for that, and codetree never fetches: " +
		"run a git command that needs them, such as git log --stat or git diff, and ask again")
)

// CheckVersion gives an error if git is missing or too old. It costs a process, so it is for after a command
// has failed, and for before one that an old git would get wrong without failing.
func CheckVersion(ctx context.Context) error {
	output, err := Runner{}.command(ctx, "version").Output()
	if errors.Is(err, exec.ErrNotFound) {
		return errNoGit
	}
	return checkVersion(string(output))
}

// checkVersion gives the benefit of the doubt to output that it cannot read.
func checkVersion(output string) error {
	var major, minor int
	_, err := fmt.Sscanf(output, "git version %d.%d", &major, &minor)
	tooOld := major < leastMajor || major == leastMajor && minor < leastMinor
	if err == nil && tooOld {
		return fmt.Errorf("codetree needs git %d.%d or later, and this is %d.%d: upgrade git",
			leastMajor, leastMinor, major, minor)
	}
	return nil
}

// failure explains why a command failed, from its error and what it wrote to standard error.
func failure(ctx context.Context, command string, err error, stderr string) error {
	if errors.Is(err, exec.ErrNotFound) {
		return errNoGit
	}
	if isRefusedFetch(stderr) {
		return ErrNotFetched
	}
	if stderr == "" {
		return fmt.Errorf("git %s: %w", command, err)
	}
	if err := CheckVersion(ctx); err != nil {
		return err
	}
	if _, fatal, found := strings.Cut(stderr, "fatal: "); found {
		stderr = fatal
	}
	return fmt.Errorf("git %s: %s", command, strings.Join(strings.Fields(stderr), " "))
}

// isRefusedFetch recognises what the versions of git say when they may not fetch an object that they need.
func isRefusedFetch(stderr string) bool {
	return strings.Contains(stderr, "promisor remote") || strings.Contains(stderr, "lazy fetching disabled") ||
		strings.Contains(stderr, "transport '") && strings.Contains(stderr, "' not allowed")
}
