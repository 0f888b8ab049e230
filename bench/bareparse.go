package main

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"codetree/cas"
	"codetree/internal/base/parallel"
	"codetree/internal/code/syntax"
	"codetree/internal/lang/all"
	dialects "codetree/internal/lang/table"
)

// bareParse is the CPU time that tree-sitter alone needs for a repository's source files: no reading, hashing,
// extracting or storing. It keeps all cores busy, as a cold index does.
func (b *bench) bareParse(ours *tool, dir string) (total time.Duration, err error) {
	const filesInMemory = 2000
	files, err := ours.files(dir)
	if err != nil {
		return 0, err
	}
	type source struct {
		grammar *syntax.Grammar
		text    string
	}
	seen := map[cas.Hash]bool{}
	for batch := range slices.Chunk(files, filesInMemory) {
		var sources []source
		for _, file := range batch {
			// With no text to go by, this is the reader that the dialect usually has.
			_, reader := all.ReaderOf(dialects.DialectOf(file), "")
			if reader == nil || reader.Grammar == nil {
				continue
			}
			data, err := os.ReadFile(filepath.Join(dir, file))
			if err != nil {
				return 0, err
			}
			if hash := cas.Sum(data); !seen[hash] {
				seen[hash] = true
				sources = append(sources, source{reader.Grammar, string(data)})
			}
		}
		runtime.GC()
		before := ownCPU()
		err := parallel.Each(context.Background(), sources, func(s source) {
			if tree, err := s.grammar.Parse(s.text, s.text); err == nil { // giving up takes time too
				tree.Close()
			}
		})
		if err != nil {
			return 0, err
		}
		total += ownCPU() - before
	}
	return total, nil
}
