package langtest

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"codetree/internal/code/facts"
	"codetree/internal/lang/table"
)

// Project is a few files in memory, as an infer.Source.
type Project struct {
	Paths    []string
	Texts    map[string][]byte
	Outlines map[string]*facts.Outline
	uses     map[string]*facts.Uses
	// OnLoad, if set, runs before each outline is given, and can make that fail.
	OnLoad func(path string) error
}

// NewProject reads the files with extract.
func NewProject(files []txtar.File, extract func(*facts.Dialect, []byte) (*facts.Outline, *facts.Uses)) *Project {
	p := &Project{Texts: map[string][]byte{}, Outlines: map[string]*facts.Outline{}, uses: map[string]*facts.Uses{}}
	for _, f := range files {
		p.Texts[f.Name] = f.Data
		p.Outlines[f.Name], p.uses[f.Name] = extract(table.DialectOf(f.Name), f.Data)
	}
	p.Paths = slices.Sorted(maps.Keys(p.Texts))
	return p
}

func (p *Project) where(keep func(path string) bool) []string {
	return slices.DeleteFunc(slices.Clone(p.Paths), func(path string) bool { return !keep(path) })
}

func (p *Project) having(test func(facts.Symbol) bool) []string {
	return p.where(func(path string) bool { return slices.ContainsFunc(p.Outlines[path].Symbols, test) })
}

// Has implements infer.Source.
func (p *Project) Has(path string) bool { return p.Outlines[path] != nil }

// Text implements infer.Source.
func (p *Project) Text(path string) ([]byte, error) { return p.Texts[path], nil }

// Uses implements infer.Source.
func (p *Project) Uses(path string) (*facts.Uses, error) { return p.uses[path], nil }

// Under implements infer.Source.
func (p *Project) Under(prefix string) iter.Seq[string] {
	return slices.Values(p.where(func(path string) bool { return strings.HasPrefix(path, prefix) }))
}

// Defining implements infer.Source.
func (p *Project) Defining(name string) []string {
	return p.having(func(s facts.Symbol) bool { return s.Name == name })
}

// Linking implements infer.Source.
func (p *Project) Linking(name string) []string {
	return p.having(func(s facts.Symbol) bool { return s.Name == name && s.Linkable() })
}

// Mentioning implements infer.Source.
func (p *Project) Mentioning(name string) []string {
	return p.where(func(path string) (found bool) {
		p.uses[path].EachName(func(mentioned string, _ int) { found = found || mentioned == name })
		return found
	})
}

// Outline implements infer.Source.
func (p *Project) Outline(path string) (*facts.Outline, error) {
	if p.OnLoad != nil {
		if err := p.OnLoad(path); err != nil {
			return nil, err
		}
	}
	return p.Outlines[path], nil
}
