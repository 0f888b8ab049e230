package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"codetree/bench/internal/stats"
	"codetree/internal/code/facts"
	dialects "codetree/internal/lang/table"
)

const (
	maxLinuxPeak   byteSize = 2e9
	maxLinuxServer byteSize = 500e6
)

// cProject is codetree's figures on a tree of C.
type cProject struct {
	indexed
	served
	// tool is codetree with this project's store.
	tool         *tool
	text, source byteSize // all indexed files, and those of them that have a parser
	start, grep  pair
	cold         []coldAnswer
}

func (p cProject) cpuPerMB() time.Duration {
	return time.Duration(float64(p.cpu) * 1e6 / float64(p.text))
}

// linux compares codetree with itself on redis. The tree is only read, and the store is a scratch one.
func (b *bench) linux() (section, error) {
	if b.linuxDir == "" {
		return section{}, errors.New("give -linux, the folder that holds the Linux source")
	}
	if b.ripgrep == nil || b.git == nil {
		return section{}, errors.New("install ripgrep and git, which these rows compare with")
	}
	redisDir, err := b.cloneNamed("redis")
	if err != nil {
		return section{}, err
	}
	// Linux takes minutes, over which the machine's speed evens out. redis needs more runs for that.
	redis, err := b.measureC(redisDir, 5*b.runs)
	if err != nil {
		return section{}, err
	}
	log.Print("indexing Linux")
	linux, err := b.measureC(b.linuxDir, 1)
	if err != nil {
		return section{}, err
	}
	bareParse, err := b.bareParse(linux.tool, b.linuxDir)
	if err != nil {
		return section{}, err
	}

	t := newTable("Measure", "redis", "Linux", "Linux / redis", "Target", "Result")
	t.judgedRow(atMost(ratio(linux.cpuPerMB(), redis.cpuPerMB()), 1.5), "Cold index, CPU for each MB",
		show(redis.cpuPerMB()), show(linux.cpuPerMB()))
	t.row("Cold index, peak memory", "", show(linux.peak), "", "< "+show(maxLinuxPeak),
		verdict(linux.peak < maxLinuxPeak))
	t.row("Server memory after use", show(redis.memory), show(linux.memory), "", "< "+show(maxLinuxServer),
		verdict(linux.memory < maxLinuxServer))
	t.judgedRow(atMost(ratio(linux.search, redis.search), 5), "Search, median", show(redis.search), show(linux.search))
	t.judgedRow(atMost(ratio(linux.read, redis.read), 3), "Symbol read, median", show(redis.read), show(linux.read))
	t.judgedRow(atMost(ratio(linux.callers, redis.callers), 5), "Callers, median", show(redis.callers),
		show(linux.callers))
	for _, row := range [][]string{
		{"Server memory that is mapped files", show(redis.mapped), show(linux.mapped)},
		{"Files", strconv.Itoa(redis.Files), strconv.Itoa(linux.Files)},
		{"Symbols", strconv.Itoa(redis.Symbols), strconv.Itoa(linux.Symbols)},
		{"Text", show(redis.text), show(linux.text)},
		{"Of which source code", show(redis.source), show(linux.source)},
		{"Cold index, CPU", show(redis.cpu), show(linux.cpu)},
		{"Cold index, wall", show(redis.wall), show(linux.wall)},
		{"Store on disk", show(redis.disk), show(linux.disk)},
	} {
		t.row(append(row, "", "", "")...)
	}
	tables := []string{t.String(), floorsTable(linux, bareParse), coldAnswersTable(redis, linux)}
	return section{markdown: strings.Join(tables, "\n")}, nil
}

// floorsTable compares with what any tool would have to do.
func floorsTable(linux cProject, bareParse time.Duration) string {
	t := newTable("On Linux", "codetree", "Against", "Ratio", "Target", "Result")
	t.judgedRow(atMost(ratio(linux.cpu, bareParse), 1.3), "Cold index, CPU", show(linux.cpu),
		"the bare parse, "+show(bareParse))
	t.judgedRow(atMost(ratio(linux.start.ours, linux.start.git), 1.5), "MCP start to first answer",
		show(linux.start.ours), "`git status`, "+show(linux.start.git))
	t.judgedRow(atMost(ratio(linux.grep.ours, linux.grep.git), 4), "Hook, after a first Grep",
		show(linux.grep.ours), "`git rev-parse`, "+show(linux.grep.git))
	return t.String()
}

func (b *bench) measureC(dir string, runs int) (p cProject, err error) {
	store, err := os.MkdirTemp(b.scratch, "store")
	if err != nil {
		return p, err
	}
	ours := b.ours.with("CODETREE_DIR=" + store)
	p.indexed, err = coldIndex(ours.codetreeIndex, dir, runs)
	if err != nil {
		return p, err
	}
	files, err := ours.files(dir)
	if err != nil {
		return p, err
	}
	for _, file := range files {
		info, err := os.Stat(filepath.Join(dir, file))
		if err != nil {
			return p, err
		}
		p.text += byteSize(info.Size())
		if dialects.DialectOf(file) != facts.PlainText {
			p.source += byteSize(info.Size())
		}
	}
	work, err := ours.sampleLargeTree(dir, files)
	if err != nil {
		return p, err
	}
	p.tool = ours
	p.start, err = b.warmStart(ours, dir, work.symbols[0].Name)
	if err == nil {
		p.served, err = ours.session(dir, codetreeProtocol, work)
	}
	if err == nil {
		p.grep, err = b.firstGrep(ours, dir, work.symbols)
	}
	if err == nil {
		p.cold, err = b.coldAnswers(ours, dir, work.symbols)
	}
	return p, err
}

// sampleLargeTree picks one function from each of some C files, because listing millions of symbols
// would take longer than the rest of the run. A name that several files define is asked for by id.
func (t *tool) sampleLargeTree(dir string, files []string) (workload, error) {
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return filepath.Ext(file) != ".c" })
	var work workload
	for _, file := range stats.Spread(files, lookupCount) {
		var outline struct{ Symbols []symbol }
		if _, err := t.runJSON(dir, &outline, "file", file); err != nil {
			return work, err
		}
		work.symbols = append(work.symbols, sampleFunctions(outline.Symbols, "c", 1)...)
	}
	if len(work.symbols) == 0 {
		return work, fmt.Errorf("%s has no C function to look up", dir)
	}
	work.byID = true
	return work, nil
}

func (t *tool) files(dir string) ([]string, error) {
	var listed struct{ Files []struct{ Path string } }
	_, err := t.runJSON(dir, &listed, "files", "--limit", "0")
	paths := make([]string, len(listed.Files))
	for i, file := range listed.Files {
		paths[i] = file.Path
	}
	return paths, err
}
