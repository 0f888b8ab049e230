package links

import (
	"strings"

	"codetree/gitindex"
	"codetree/internal/code/resolve"
	"codetree/internal/lang/table"
	"codetree/query/internal/locate"
	"codetree/query/internal/view"
)

// Subject is what a question about references is about: a symbol, a file, or a bare word.
type Subject struct {
	// Target is the symbol's id, the file's path or the word.
	Target string
	// Word is what other code writes to name it.
	Word string
	// At most one of these is set.
	Symbol *view.Definition
	File   string
}

// AboutSymbol makes a subject of a symbol.
func AboutSymbol(r *resolve.Resolver, d view.Definition) (Subject, error) {
	word, err := r.WrittenAs(d.Symbol)
	return Subject{Target: d.ID(), Word: word, Symbol: &d}, err
}

// AboutFile makes a subject of a file, as something that is imported.
func AboutFile(r *resolve.Resolver, path string) (Subject, error) {
	word, err := r.ImportedAs(path)
	return Subject{Target: path, Word: word, File: path}, err
}

// ImportedFile takes text for the path of a file or of a Go package's folder, or gives nil.
func ImportedFile(s *view.Snapshot, text string) *gitindex.File {
	path, err := s.Config().Relative(strings.TrimSpace(text))
	if err != nil || path == "" {
		return nil
	}
	if f := s.File(path); f != nil && (locate.LooksLikePath(path) || len(s.Defining(path)) == 0) {
		return f
	}
	for _, f := range s.Under(path + "/") {
		inFolder := !strings.Contains(f.Path[len(path)+1:], "/")
		if inFolder && table.FolderIsModule(f.Language) && len(s.Defining(text)) == 0 {
			return f
		}
	}
	return nil
}
