package main

import (
	"os"
	"path/filepath"
	"time"

	"codetree/internal/lang/all"
	dialects "codetree/internal/lang/table"
)

// bareParse is the CPU time that tree-sitter alone needs for a repository's source files:
// no reading, hashing, extracting or storing.
func (b *bench) bareParse(dir string) (time.Duration, error) {
	files, err := b.ours.files(dir)
	if err != nil {
		return 0, err
	}
	var total time.Duration
	seen := map[string]bool{}
	for _, file := range files {
		// With no text to go by, this is the reader that the dialect usually has.
		_, reader := all.ReaderOf(dialects.DialectOf(file), "")
		if reader == nil || reader.Grammar == nil {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, file))
		if err != nil {
			return 0, err
		}
		if text := string(data); !seen[text] {
			seen[text] = true
			before := ownCPU()
			if tree, err := reader.Grammar.Parse(text, text); err == nil { // giving up takes time too
				tree.Close()
			}
			total += ownCPU() - before
		}
	}
	return total, nil
}
