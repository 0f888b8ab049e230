// Command breaks makes seeded edits that break real repositories, and compares what codetree says that each
// breaks with the errors that the language's compiler then finds.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"codetree/bench/internal/corpus"
	"codetree/bench/internal/stats"
	"codetree/query"
)

// project is the part of a repository that one compiler checks.
type project struct {
	name, language, folder string
	start                  func(root, folder string) (checker, error)
	// parameter and method are what an edit adds to a function and to an interface.
	parameter, method string
}

var projects = []project{
	{"gin", "go", "", startGo, "extra int", "Extra();"},
	{"bbolt", "go", "", startGo, "extra int", "Extra();"},
	{"jsoup", "java", "src/main/java/", startJava, "int extra", "void extra();"},
	{"gson", "java", "gson/src/main/java/", startJava, "int extra", "void extra();"},
	{"mobx", "typescript", "packages/mobx/src/", startTypeScript, "extra: number", "extra(): void;"},
	{"graphql-js", "typescript", "src/", startTypeScript, "extra: number", "extra(): void;"},
}

type settings struct {
	clones, only string
	edits        int
	seed         uint64
	verbose      bool
}

func main() {
	var s settings
	flag.StringVar(&s.clones, "corpora", "", "the folder that holds a clone of each repository")
	flag.StringVar(&s.only, "only", "gin,jsoup,mobx", "the repositories to edit")
	flag.IntVar(&s.edits, "edits", 100, "how many breaking edits to make in each")
	flag.Uint64Var(&s.seed, "seed", 1, "picks the edits")
	flag.BoolVar(&s.verbose, "v", false, "print each error that was missed, and each false report")
	flag.Parse()

	fmt.Println("| Repository | Edits | Error lines | Reported | Reports | False | Time against a harmless edit |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|")
	for _, p := range projects {
		if !slices.Contains(strings.Split(s.only, ","), p.name) {
			continue
		}
		if err := measure(s, p); err != nil {
			fmt.Fprintf(os.Stderr, "breaks: %s: %v\n", p.name, err)
			os.Exit(1)
		}
	}
}

// trial is a scratch copy of a project, with codetree and a compiler on it.
type trial struct {
	settings
	project
	root    string
	engine  *query.Engine
	checker checker
	// baseline has the errors of the untouched project, such as those for libraries that are not installed.
	baseline map[finding]bool
	score    score
	ratios   []float64
}

func measure(s settings, p project) (err error) {
	scratch, err := os.MkdirTemp("", "codetree-breaks-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	t := &trial{settings: s, project: p, root: filepath.Join(scratch, p.name), baseline: map[finding]bool{}}
	if _, err := corpus.Git("", "clone", "--quiet", "--", filepath.Join(s.clones, p.name), t.root); err != nil {
		return err
	}
	t.engine, err = query.Open(t.root, query.Options{Watch: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.engine.Close()) }()
	t.checker, err = p.start(t.root, p.folder)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.checker.close()) }()
	before, err := t.checker.check(nil)
	for _, f := range before {
		t.baseline[f] = true
	}
	if err == nil {
		err = t.run(context.Background())
	}
	if err != nil {
		return err
	}
	fmt.Printf("| %s | %d | %d | %.1f%% | %d | %.1f%% | %.1f |\n", p.name, t.score.edits,
		t.score.errors, percent(t.score.reported, t.score.errors),
		t.score.reports, percent(t.score.wrong, t.score.reports), stats.Median(t.ratios))
	return nil
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(1, whole)) }

// run takes the kinds of edit in turn, until enough of them have broken something.
func (t *trial) run(ctx context.Context) error {
	all, err := t.engine.Search(ctx, query.SearchRequest{Language: t.language})
	if err != nil {
		return err
	}
	symbols := slices.DeleteFunc(all.Results, func(s query.Symbol) bool {
		return !t.checker.covers(s.Path) || strings.Contains(s.Path, "_test.")
	})
	random := rand.New(rand.NewPCG(t.seed, 0))
	random.Shuffle(len(symbols), func(a, b int) { symbols[a], symbols[b] = symbols[b], symbols[a] })
	next := make([]int, len(mutations))
	for progress := true; progress; {
		progress = false
		for kind, mutate := range mutations {
			for made := false; !made && next[kind] < len(symbols) && t.score.edits < t.edits; next[kind]++ {
				made, err = t.try(ctx, symbols[next[kind]], mutate)
				if err != nil {
					return err
				}
				progress = true
			}
		}
	}
	return nil
}

// try makes one edit, scores the reply, and takes the edit back. It makes none if the symbol does not suit.
func (t *trial) try(ctx context.Context, symbol query.Symbol, mutate mutation) (made bool, err error) {
	source, err := os.ReadFile(filepath.Join(t.root, symbol.Path))
	if err != nil {
		return false, err
	}
	edited, suits := mutate(t.project, symbol, string(source))
	if !suits {
		return false, nil
	}
	var result *query.EditResult
	withCheck, err := t.timeUntilAnswer(ctx, symbol, func() (err error) {
		result, err = t.engine.Write(ctx, query.WriteRequest{Path: symbol.Path, Content: edited})
		return err
	})
	if err != nil {
		return false, err
	}
	// Every file that could have an error of these kinds has the name of the symbol or of its owner.
	words := strings.Split(symbol.QualifiedName, "::")
	breaks := slices.DeleteFunc(result.Breaks, func(b query.Break) bool { return !t.checker.covers(b.Path) })
	for _, b := range breaks {
		words = append(words, b.Path)
	}
	found, err := t.checker.check(words)
	if err != nil {
		return false, err
	}
	t.compare(symbol, breaks, slices.DeleteFunc(found, func(f finding) bool { return t.baseline[f] }))
	// The same file, with new bytes and nothing to check, gives the time without the check.
	harmless := query.WriteRequest{Path: symbol.Path, Content: fmt.Sprintf("%s// %d\n", edited, len(t.ratios))}
	without, err := t.timeUntilAnswer(ctx, symbol, func() error {
		_, err := t.engine.Write(ctx, harmless)
		return err
	})
	t.ratios = append(t.ratios, float64(withCheck)/float64(without))
	return true, errors.Join(err, os.WriteFile(filepath.Join(t.root, symbol.Path), source, 0o600), t.settle(ctx))
}

// settle has the index catch up, so that the next edit does not pay for that.
func (t *trial) settle(ctx context.Context) error {
	_, err := t.engine.Index(ctx, query.IndexRequest{})
	return err
}

// timeUntilAnswer times a write and the search that follows it.
func (t *trial) timeUntilAnswer(ctx context.Context, symbol query.Symbol, write func() error) (time.Duration, error) {
	started := time.Now()
	if err := write(); err != nil {
		return 0, err
	}
	_, err := t.engine.Search(ctx, query.SearchRequest{Query: symbol.Name, Page: query.Page{Limit: 10}})
	return time.Since(started), err
}
