package query

import (
	"iter"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/index/segment"
)

// Symbol is a definition. Lines count from 1 and include both ends.
type Symbol struct {
	ID            string `json:"id"`
	Name          string `json:"name"`
	QualifiedName string `json:"qualified_name"`
	Kind          string `json:"kind"`
	Language      string `json:"language"`
	Path          string `json:"path"`
	LineStart     int    `json:"line_start"`
	LineEnd       int    `json:"line_end"`
	Signature     string `json:"signature"`
	Exported      bool   `json:"exported"`
	Doc           string `json:"doc,omitempty"`
	// Parent is the id of the symbol whose span holds this one.
	Parent string `json:"parent,omitempty"`
	// Declaration is set for a prototype or the like, whose definition is elsewhere.
	Declaration bool `json:"declaration,omitempty"`
}

// definition is a symbol among its file's facts.
type definition struct {
	path    string
	outline *facts.Outline
	index   int
}

func definitionIn(s *gitindex.Snapshot, f *gitindex.File, index int) (definition, error) {
	outline, err := s.Outline(f)
	return definition{f.Path, outline, index}, err
}

func (d definition) facts() *facts.Symbol { return &d.outline.Symbols[d.index] }

func (d definition) id() string { return d.facts().ID(d.path) }

func (d definition) symbol() Symbol {
	f := d.facts()
	symbol := Symbol{
		ID: d.id(), Name: f.Name, QualifiedName: f.Qualified, Kind: string(f.Kind), Language: d.outline.Language,
		Path: d.path, LineStart: int(f.Start.Line), LineEnd: int(f.End.Line), Signature: f.Signature,
		Exported: f.Exported, Doc: f.Doc, Declaration: f.Declaration,
	}
	if f.Parent >= 0 {
		symbol.Parent = d.outline.Symbols[f.Parent].ID(d.path)
	}
	return symbol
}

// definitionsOf gives the symbols of a file that keep accepts.
func definitionsOf(path string, outline *facts.Outline, keep func(*facts.Symbol) bool) (found []definition) {
	for i := range outline.Symbols {
		if keep(&outline.Symbols[i]) {
			found = append(found, definition{path, outline, i})
		}
	}
	return found
}

// symbolsOf is never nil, so that JSON has a list.
func symbolsOf(definitions []definition) []Symbol {
	symbols := make([]Symbol, len(definitions))
	for i, d := range definitions {
		symbols[i] = d.symbol()
	}
	return symbols
}

// filesWithSymbols yields each file, in no fixed order, with a way to see its symbols without loading facts.
func filesWithSymbols(s *gitindex.Snapshot) iter.Seq2[*gitindex.File, func(index int) segment.Symbol] {
	return func(yield func(*gitindex.File, func(int) segment.Symbol) bool) {
		for _, shard := range s.Shards() {
			for unit, twins := range shard.Files {
				for _, f := range twins {
					if !yield(f, func(i int) segment.Symbol { return shard.Symbol(shard.Units[unit].FirstSymbol + i) }) {
						return
					}
				}
			}
		}
	}
}
