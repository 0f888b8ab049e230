package main

import (
	"context"
	"errors"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"codetree/bench/internal/corpus"
	"codetree/bench/internal/stats"
	"codetree/internal/code/facts"
	"codetree/query"
)

const (
	sampledTypes  = 200
	latencyPasses = 5
)

// allCorpora reports on codetree alone, in every language that it parses.
func (b *bench) allCorpora() (section, error) {
	corpora, err := corpus.Select(b.known, b.only)
	if err != nil {
		return section{}, err
	}
	t := newTable("Corpus", "Language", "Files", "Symbols", "Index, wall", "Index, CPU", "Ranked search", "Symbol read",
		"File / reply, types")
	for _, c := range corpora {
		log.Print(c.Name)
		cells, err := b.measureCorpus(c)
		if err != nil {
			return section{}, err
		}
		t.row(cells...)
	}
	return section{markdown: t.String()}, nil
}

func (b *bench) measureCorpus(c corpus.Corpus) ([]string, error) {
	dir, err := b.clone(c)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	cold, err := b.ours.codetreeIndex(dir)
	if err != nil {
		return nil, err
	}
	all, err := b.ours.allSymbols(dir)
	if err != nil {
		return nil, err
	}
	search, read, err := inProcessLatency(dir, sampleFunctions(all, c.Language, lookupCount))
	if err != nil {
		return nil, err
	}
	saving, err := b.fileOverReply(dir, all)
	if err != nil {
		return nil, err
	}
	savingCell := "no types"
	if saving > 0 {
		savingCell = times(saving)
	}
	languages := strings.ReplaceAll(c.Language, ",", ", ")
	return []string{c.Name, languages, strconv.Itoa(cold.Files), strconv.Itoa(cold.Symbols),
		show(cold.wall), show(cold.cpu), show(search), show(read), savingCell}, nil
}

// inProcessLatency goes over the sample several times, so its medians are those of a warm cache.
func inProcessLatency(dir string, sample []symbol) (search, read time.Duration, err error) {
	engine, err := query.Open(dir, query.Options{Watch: true})
	if err != nil {
		return 0, 0, err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	ctx := context.Background()
	var searches, reads []time.Duration
	for _, s := range slices.Repeat(sample, latencyPasses) {
		start := time.Now()
		request := query.SearchRequest{Query: s.Name, Page: query.Page{Limit: query.DefaultLimit}}
		if _, err := engine.Search(ctx, request); err != nil {
			return 0, 0, err
		}
		searched := time.Now()
		if _, err := engine.ReadSymbol(ctx, query.SymbolRequest{Symbol: s.ID}); err != nil {
			return 0, 0, err
		}
		searches, reads = append(searches, searched.Sub(start)), append(reads, time.Since(searched))
	}
	return stats.Median(searches), stats.Median(reads), nil
}

// fileOverReply is the median, over type definitions, of a file's size over that of codetree_read's reply.
func (b *bench) fileOverReply(dir string, all []symbol) (float64, error) {
	types := slices.DeleteFunc(slices.Clone(all), func(s symbol) bool { return !facts.Kind(s.Kind).IsType() })
	var ratios []float64
	s := b.ours.serve(dir, codetreeProtocol)
	for _, t := range stats.Spread(types, sampledTypes) {
		info, err := os.Stat(filepath.Join(dir, t.Path))
		if err != nil {
			return 0, errors.Join(err, s.stop())
		}
		ratios = append(ratios, ratio(int(info.Size()), len(s.ask(codetreeProtocol.read(t.ID)).Text)))
	}
	return stats.Median(ratios), s.stop()
}
