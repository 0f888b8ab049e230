package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/query/internal/explore/question"
	"codetree/query/internal/explore/relevance"
	"codetree/query/internal/view"
)

// Labelled is a text with the code that it should lead to, in the form that bench/explore reads and prints.
type Labelled struct {
	ID, Repo, Commit, Query string
	Files, Functions        []string
	Lines                   map[string][]int
	Answer                  string
}

// example is a ranking's finalists, with which of them are right.
type example struct {
	Labelled
	// Set is the name of the file that it came from.
	Set       string
	IsFault   bool
	Finalists []finalist
	// Needs lists, for each thing that the answer must have, the finalists of which any will do.
	Needs [][]int
	// InRightFile lists the finalists in the files that the fix changed.
	InRightFile []int
	// Read has the files that the first round picked.
	Read []string
}

type finalist struct {
	Path, Name string
	Signals    []float32
}

func readLabelled(files []string) (examples []*example, err error) {
	for _, name := range files {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(text)) {
			e := &example{Set: view.Stem(name)}
			if err := json.Unmarshal([]byte(line), &e.Labelled); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			e.Repo = path.Base(e.Repo)
			examples = append(examples, e)
		}
	}
	slices.SortStableFunc(examples, func(a, b *example) int { return strings.Compare(a.Repo, b.Repo) })
	return examples, nil
}

// byRepo splits examples that are in order of repository.
func byRepo(examples []*example) (groups [][]*example) {
	for i, e := range examples {
		if i == 0 || e.Repo != examples[i-1].Repo {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], e)
	}
	return groups
}

// rankAll fills in the finalists of one repository's examples.
func rankAll(ctx context.Context, examples []*example) error {
	name := examples[0].Repo
	if err := os.Setenv("CODETREE_DIR", filepath.Join(*stores, name)); err != nil {
		return err
	}
	repo, err := gitindex.Open(filepath.Join(*clones, name), gitindex.Options{})
	if err != nil {
		return err
	}
	defer repo.Close()
	for _, e := range examples {
		indexed, err := repo.Snapshot(ctx, e.Commit)
		if err != nil {
			return fmt.Errorf("%s: %w", e.ID, err)
		}
		store, _ := repo.Store()
		project := relevance.Project{Snapshot: view.Of(indexed), Store: store, Keep: func(string) bool { return true }}
		q := question.Parse(e.Query)
		ranked, err := relevance.Rank(ctx, project, q, nil)
		if err != nil {
			return fmt.Errorf("%s: %w", e.ID, err)
		}
		e.IsFault, e.Read = q.Fault, view.Paths(ranked.Files)
		e.label(ranked.Hits)
	}
	return nil
}

func (e *example) label(hits []*relevance.Hit) {
	for _, h := range hits {
		f := finalist{Path: h.Path, Signals: h.Signals[:]}
		if h.Facts() != nil {
			f.Name = h.Facts().Qualified
		}
		e.Finalists = append(e.Finalists, f)
	}
	where := func(isRight func(i int) bool) (right []int) {
		for i := range hits {
			if isRight(i) {
				right = append(right, i)
			}
		}
		return right
	}
	e.InRightFile = where(func(i int) bool { return slices.Contains(e.Files, hits[i].Path) })
	for _, function := range e.Functions {
		e.Needs = append(e.Needs, where(func(i int) bool { return e.Finalists[i].isLabelled(function) }))
	}
	for need := range strings.FieldsSeq(e.Answer) {
		meets := func(i int) bool { return slices.ContainsFunc(strings.Split(need, ","), e.Finalists[i].answers) }
		e.Needs = append(e.Needs, where(meets))
	}
	if len(e.Lines) > 0 {
		e.Needs = append(e.Needs, where(func(i int) bool { return holdsAny(hits[i], e.Lines[hits[i].Path]) }))
	}
}

// isLabelled reads path:Class.method. The labels name a class for a change in its __init__.
func (f finalist) isLabelled(function string) bool {
	name := f.Path + ":" + strings.ReplaceAll(f.Name, "::", ".")
	return function == name || function+".__init__" == name
}

// answers reads the end of a path, "::" and a name.
func (f finalist) answers(definition string) bool {
	file, name, _ := strings.Cut(definition, "::")
	return strings.HasSuffix("/"+f.Path, "/"+file) && strings.HasSuffix("::"+f.Name, "::"+name)
}

func likeliestLine(h *relevance.Hit) (best int) {
	lines := h.Lines()
	for line := 1; line <= h.File.Lines; line++ {
		if lines.Chance(line, line) > lines.Chance(best, best) {
			best = line
		}
	}
	return best
}

// holdsAny counts only the lines that a reply could be expected to show for a hit.
func holdsAny(h *relevance.Hit, lines []int) bool {
	const shortLines, nearLines = 60, 8
	symbol := h.Facts()
	return slices.ContainsFunc(lines, func(line int) bool {
		if !h.Owns(line) || symbol != nil && (line < int(symbol.Start.Line) || line > int(symbol.End.Line)) {
			return false
		}
		if h.HasMembers() {
			best := likeliestLine(h)
			return max(line-best, best-line) <= nearLines || symbol != nil && line-int(symbol.NameLine) <= nearLines
		}
		isInnermost := facts.Major(h.Outline, h.Outline.Enclosing(line)) == h.Index
		return isInnermost || h.CodeLines() <= shortLines
	})
}
