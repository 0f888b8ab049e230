package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"codetree/query"
)

const scoreHeading = "FOLDER\trenames\tpass\t%\trefused\tfail, listed\tfail, silent\tnot restored\tplaces\tcompiles"

// trial runs the renames of one subject.
type trial struct {
	*project
	ctx     context.Context
	checker checker
	// known counts the errors of each line before any rename.
	known map[place]int

	passed, refused, listed, silent, notRestored, places, compiles int
}

type place struct {
	path string
	line int
}

func measureRenames(ctx context.Context, s subject, dir string) (string, error) {
	p, err := openProject(dir)
	if err != nil {
		return "", err
	}
	defer p.close()
	t := &trial{project: p, ctx: ctx, known: map[place]int{}}
	t.checker, err = startChecker(s.language, dir)
	if err != nil {
		return "", err
	}
	defer t.checker.close()
	before, err := t.newErrors()
	if err != nil {
		return "", err
	}
	for _, e := range before {
		t.known[e.place]++
	}
	describe("%s has %d errors to start with", s.folder, len(before))
	targets, err := p.draw(ctx, t.checker.files(), s.renames)
	if err != nil {
		return "", err
	}
	applied, err := t.thereAndBack(targets)
	if err != nil {
		return "", err
	}
	// Names that are in use could make one rename depend on another, so those are checked alone.
	together := 100
	if *clashing {
		together = 1
	}
	for group := range slices.Chunk(applied, together) {
		if err := t.judge(group); err != nil {
			return "", err
		}
	}
	share := 100 * float64(t.passed) / float64(len(targets))
	return fmt.Sprintf("%s\t%d\t%d\t%.1f\t%d\t%d\t%d\t%d\t%d\t%d\n", s.folder, len(targets), t.passed, share,
		t.refused, t.listed, t.silent, t.notRestored, t.places, t.compiles), nil
}

func describe(format string, args ...any) {
	if *verbose {
		fmt.Fprintf(os.Stderr, format+"\n", args...)
	}
}

// thereAndBack makes each rename alone and then its reverse, and gives those that were not refused.
func (t *trial) thereAndBack(targets []target) (applied []target, err error) {
	for _, each := range targets {
		result, err := t.rename(t.ctx, each, each.from, each.to)
		if err != nil {
			t.refused++
			describe("REFUSED %v", err)
			continue
		}
		applied, t.places = append(applied, each), t.places+len(result.Edits)
		_, backErr := t.rename(t.ctx, each, each.to, each.from)
		restored, err := t.isAsCommitted()
		if err != nil {
			return nil, err
		}
		if !restored {
			t.notRestored++
			describe("NOT RESTORED %s: %v\n%s", each, backErr, t.difference())
			if err := t.reset(); err != nil {
				return nil, err
			}
		}
	}
	return applied, nil
}

func (t *trial) newErrors() ([]compileError, error) {
	t.compiles++
	found, err := t.checker.check()
	seen := map[place]int{}
	return slices.DeleteFunc(found, func(e compileError) bool {
		at := place{t.firstPath(e.path), e.line}
		seen[at]++
		return seen[at] <= t.known[at]
	}), err
}

// judge compiles a group of renames at once. A rename passes only as part of a group without a new error, and fails
// only alone. The names in the errors just choose how to split a group that has some.
func (t *trial) judge(group []target) error {
	if len(group) == 0 {
		return nil
	}
	var last *query.RenameResult
	var refusal error
	for _, each := range group {
		if refusal == nil {
			last, refusal = t.rename(t.ctx, each, each.from, each.to)
		}
	}
	if refusal != nil && len(group) == 1 {
		return fmt.Errorf("refused the second time: %w", refusal)
	}
	found, err := t.newErrors()
	if err != nil {
		return err
	}
	for i := range found {
		found[i].text = t.lineAt(found[i].place)
	}
	if err := t.reset(); err != nil {
		return err
	}
	switch {
	case len(found) == 0 && refusal == nil:
		t.passed += len(group)
		return nil
	case len(group) == 1:
		t.recordFailure(group[0], last, found)
		return nil
	}
	for _, part := range split(group, found) {
		if err := t.judge(part); err != nil {
			return err
		}
	}
	return nil
}

func split(group []target, found []compileError) (parts [][]target) {
	var rest []target
	for _, each := range group {
		isNamed := func(e compileError) bool { return hasWord(e.text, each.from) && hasWord(e.message, each.from) }
		if slices.ContainsFunc(found, isNamed) {
			parts = append(parts, []target{each})
		} else {
			rest = append(rest, each)
		}
	}
	if len(parts) == 0 {
		return [][]target{group[:len(group)/2], group[len(group)/2:]}
	}
	return append(parts, rest)
}

func hasWord(text, word string) bool {
	if !strings.Contains(text, word) {
		return false
	}
	return regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(word) + `($|\W)`).MatchString(text)
}

func (t *trial) lineAt(at place) string {
	content, _ := os.ReadFile(filepath.Join(t.dir, at.path))
	if lines := strings.Split(string(content), "\n"); at.line >= 1 && at.line <= len(lines) {
		return lines[at.line-1]
	}
	return ""
}

func (t *trial) recordFailure(failed target, result *query.RenameResult, found []compileError) {
	verdict := "LISTED"
	if unlisted := unlistedErrors(failed.from, result.Left, found); len(unlisted) > 0 {
		t.silent, verdict, found = t.silent+1, "SILENT", unlisted
	} else {
		t.listed++
	}
	describe("%s %s: %d errors, %d left", verdict, failed, len(found), len(result.Left))
	for _, e := range found[:min(len(found), 3)] {
		describe("\t%s:%d: %.150s\n\t\t%.120s", e.path, e.line, e.message, strings.TrimSpace(e.text))
	}
}

// unlistedErrors gives the errors that a reply does not account for. One on a line with the old name needs that line
// listed. One elsewhere, such as "does not implement", is a consequence, and needs some listed line of code.
func unlistedErrors(name string, left []query.RenameSite, found []compileError) (unlisted []compileError) {
	listsCode := slices.ContainsFunc(left, func(s query.RenameSite) bool {
		return s.Reason != "comment" && s.Reason != "prose" && s.Reason != "string"
	})
	for _, e := range found {
		isListed := slices.ContainsFunc(left, func(s query.RenameSite) bool { return e.place == place{s.Path, s.Line} })
		if !isListed && (hasWord(e.text, name) && hasWord(e.message, name) || !listsCode) {
			unlisted = append(unlisted, e)
		}
	}
	return unlisted
}
