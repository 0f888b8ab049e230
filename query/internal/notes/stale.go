package notes

import (
	"bytes"
	"cmp"
	"context"

	"codetree/cas"
	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/session/state"
	"codetree/query/internal/locate"
	"codetree/query/internal/view"
)

// MarkStale sets Stale in each note whose symbol has changed or gone.
// It also gives a note the new id of a symbol that has only moved.
func MarkStale(ctx context.Context, repo *gitindex.Repo, notes []state.Note) {
	for i := range notes {
		if n := &notes[i]; n.Symbol != "" {
			id := findUnchanged(ctx, repo, n.Symbol, n.SymbolHash)
			n.Symbol, n.Stale = cmp.Or(id, n.Symbol), id == ""
		}
	}
}

// findUnchanged gives the id that a symbol has now if its source still has this hash, or else nothing.
func findUnchanged(ctx context.Context, repo *gitindex.Repo, id, hash string) string {
	path, ref := locate.SplitID(id)
	inFile := func(path string) (id string, named bool) {
		doc, err := repo.Read(ctx, "", path)
		if err != nil {
			return "", false
		}
		outline, err := doc.Outline()
		if err != nil {
			return "", false
		}
		namesakes := view.Select(doc.Path, outline, ref.Matches)
		for _, d := range namesakes {
			if SourceHash(doc, d.Facts()) == hash {
				return d.ID(), true
			}
		}
		return "", len(namesakes) > 0
	}
	if id, named := inFile(path); named {
		return id
	}
	s, err := repo.Snapshot(ctx, "")
	if err != nil {
		return ""
	}
	elsewhere, _ := locate.Named(view.Of(s), ref)
	for _, d := range elsewhere {
		if id, _ := inFile(d.Path); id != "" {
			return id
		}
	}
	return ""
}

// SourceHash is stored in notes, so it must stay as it is. It ignores the form of line ends.
func SourceHash(doc *gitindex.Document, s *facts.Symbol) string {
	lines := bytes.ReplaceAll(doc.Text.Lines(int(s.Start.Line), int(s.End.Line)), []byte("\r\n"), []byte("\n"))
	return cas.Sum(bytes.TrimSpace(lines)).String()
}
