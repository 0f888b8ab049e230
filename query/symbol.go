package query

import "codetree/query/internal/view"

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

func symbolOf(d view.Definition) Symbol {
	f := d.Facts()
	symbol := Symbol{
		ID: d.ID(), Name: f.Name, QualifiedName: f.Qualified, Kind: string(f.Kind), Language: d.Outline.Language,
		Path: d.Path, LineStart: int(f.Start.Line), LineEnd: int(f.End.Line), Signature: f.Signature,
		Exported: f.Exported, Doc: f.Doc, Declaration: f.Declaration,
	}
	if f.Parent >= 0 {
		symbol.Parent = d.Outline.Symbols[f.Parent].ID(d.Path)
	}
	return symbol
}

// symbolsOf is never nil, so that JSON has a list.
func symbolsOf(definitions []view.Definition) []Symbol {
	symbols := make([]Symbol, len(definitions))
	for i, d := range definitions {
		symbols[i] = symbolOf(d)
	}
	return symbols
}
