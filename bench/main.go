// Command bench measures the built codetree beside CodeGraph, Zoekt and ripgrep, and prints Markdown tables.
// docs/benchmarks.md describes the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"codetree/bench/internal/corpus"
)

// A group is a set of rows that runs, and is published, as one.
type group struct {
	name    string
	measure func(*bench) (section, error)
}

// Groups that index inside this process come last: a child's peak memory starts from its parent's.
var groups = []group{
	{"regex", (*bench).regex},
	{"edit", (*bench).edit},
	{"history", (*bench).history},
	{"growth", (*bench).growth},
	{"commands", (*bench).commands},
	{"repos", (*bench).repos},
	{"linux", (*bench).linux},
	{"corpora", (*bench).allCorpora},
}

type options struct {
	codetree, list, corpora, only string
	goSource, linuxDir            string
	groups, docs                  string
	runs                          int
}

// bench is what every group needs.
type bench struct {
	options
	tools
	scratch string
	known   []corpus.Corpus
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	var o options
	flag.StringVar(&o.codetree, "codetree", "bin/codetree", "the `binary` to measure")
	flag.StringVar(&o.list, "list", "", "a `file` that lists the corpora (default: the built-in list)")
	flag.StringVar(&o.corpora, "corpora", "", "the `folder` that holds a clone of each corpus, under its name")
	flag.StringVar(&o.only, "only", "", "limit the groups repos and corpora to these `names`, separated by commas")
	flag.StringVar(&o.goSource, "go-source", "", "Go's source `folder` (default: that of the go command)")
	flag.StringVar(&o.linuxDir, "linux", "", "a `folder` that holds the Linux source, committed to git")
	flag.StringVar(&o.groups, "groups", "repos",
		"`names` from repos, regex, edit, history, growth, commands, corpora and linux, or all")
	flag.StringVar(&o.docs, "docs", "", "rewrite the groups' parts of this Markdown `file`, and the chart beside it")
	flag.IntVar(&o.runs, "runs", 3, "how often to repeat a timing, for its median")
	flag.Parse()
	if err := run(o); err != nil {
		log.Fatal(err)
	}
}

func run(o options) error {
	selected, err := selectGroups(o.groups)
	if err != nil {
		return err
	}
	if flag.NArg() > 0 || o.runs < 1 {
		return errors.New("give only flags, and -runs of 1 or more: see -help")
	}
	if err := isolate(); err != nil {
		return err
	}
	b := &bench{options: o}
	b.known, err = corpus.Load(o.list, o.corpora)
	if err != nil {
		return err
	}
	b.scratch, err = os.MkdirTemp("", "codetree-bench")
	if err != nil {
		return err
	}
	defer b.cleanUp()
	b.cleanUpOnSignal()
	b.tools, err = findTools(o.codetree, b.scratch)
	if err != nil {
		return err
	}
	var failures []error
	for _, g := range selected {
		if err := b.runGroup(g); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", g.name, err))
		}
	}
	return errors.Join(failures...)
}

func selectGroups(names string) ([]group, error) {
	if names == "all" {
		return groups, nil
	}
	wanted := strings.Split(names, ",")
	for _, name := range wanted {
		if !slices.ContainsFunc(groups, func(g group) bool { return g.name == name }) {
			return nil, fmt.Errorf("there is no group %q: see -help", name)
		}
	}
	return slices.DeleteFunc(slices.Clone(groups), func(g group) bool { return !slices.Contains(wanted, g.name) }), nil
}

func (b *bench) runGroup(g group) error {
	start := time.Now()
	s, err := g.measure(b)
	endDaemons()
	if err != nil {
		return err
	}
	log.Printf("%s took %s", g.name, time.Since(start).Round(time.Second))
	text := s.markdown + "\nMeasured on " + describeMachine() + ".\n"
	fmt.Printf("## %s\n\n%s\n", g.name, text)
	if b.docs == "" {
		return nil
	}
	if s.chart != "" {
		if err := os.WriteFile(filepath.Join(filepath.Dir(b.docs), chartFile), []byte(s.chart), 0o644); err != nil {
			return err
		}
		text = fmt.Sprintf("![How many times less codetree needs than CodeGraph](%s)\n\n%s", chartFile, text)
	}
	return publish(b.docs, g.name, text)
}

func (b *bench) cleanUp() {
	endDaemons()
	if err := os.RemoveAll(b.scratch); err != nil {
		log.Print(err)
	}
}

func (b *bench) cleanUpOnSignal() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		b.cleanUp()
		os.Exit(1)
	}()
}
