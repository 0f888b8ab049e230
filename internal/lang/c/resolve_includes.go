package c

import (
	"path"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file lets what a file includes decide among the definitions that share a name.

// includeGraph remembers what follows from the project's #include lines.
type includeGraph struct {
	direct  map[*infer.File][]*infer.File
	reached map[*infer.File]map[*infer.File]bool
	// rivals has the definitions of a name that any file may see, by their full names.
	rivals map[string]map[string]*namesakes
}

// namesakes has its prototypes apart, so that asking for those does not go through thousands of statics.
type namesakes struct{ all, prototypes []infer.Symbol }

func (n *namesakes) add(s infer.Symbol) {
	n.all = append(n.all, s)
	if f := s.Facts(); f.Kind == facts.Function && f.Declaration && f.Exported {
		n.prototypes = append(n.prototypes, s)
	}
}

func (r *Rules) graph() *includeGraph {
	if r.includes == nil {
		r.includes = &includeGraph{
			map[*infer.File][]*infer.File{}, map[*infer.File]map[*infer.File]bool{},
			map[string]map[string]*namesakes{},
		}
	}
	return r.includes
}

// includedBy gives the files that f surely includes itself. An include that could mean several means none.
func (r *Rules) includedBy(f *infer.File) []*infer.File {
	files, known := r.includes.direct[f]
	if known {
		return files
	}
	for _, imported := range f.Imports {
		paths := []string{path.Join(f.Dir, imported.Module)}
		if !r.Source.Has(paths[0]) {
			paths = r.Paths.EndingIn(strings.TrimLeft(imported.Module, "./"))
		}
		if len(paths) == 1 {
			files = append(files, r.Files.Get(paths[0]))
		}
	}
	r.includes.direct[f] = files
	return files
}

// reaches reports whether from is other, or includes it through any number of files.
func (r *Rules) reaches(from, other *infer.File) bool {
	reached := r.graph().reached[from]
	if reached == nil {
		reached = map[*infer.File]bool{from: true}
		for queue := []*infer.File{from}; len(queue) > 0; queue = queue[1:] {
			for _, f := range r.includedBy(queue[0]) {
				if !reached[f] {
					reached[f], queue = true, append(queue, f)
				}
			}
		}
		r.includes.reached[from] = reached
	}
	return reached[other]
}

// rivalsOf gives the symbols in other files that a file could mean by the name of s.
func (r *Rules) rivalsOf(from *infer.File, s infer.Symbol) []infer.Symbol {
	shared, private := r.namesakesOf(from, s)
	return outside(s.File, slices.Concat(shared.all, private.all))
}

// rivalPrototypes is rivalsOf for the declarations of functions that are not static.
func (r *Rules) rivalPrototypes(from *infer.File, s infer.Symbol) []infer.Symbol {
	shared, private := r.namesakesOf(from, s)
	return outside(s.File, slices.Concat(shared.prototypes, private.prototypes))
}

func outside(f *infer.File, symbols []infer.Symbol) []infer.Symbol {
	return slices.DeleteFunc(symbols, func(s infer.Symbol) bool { return s.File == f })
}

// namesakesOf gives the symbols with the name of s that any file may see, and those that only from does.
func (r *Rules) namesakesOf(from *infer.File, s infer.Symbol) (shared, private namesakes) {
	byKey := r.graph().rivals[s.Name()]
	if byKey == nil {
		byKey = map[string]*namesakes{}
		for rival := range r.Files.DefinitionsAmong(r.SharedFiles(s.Name()), from, s.Name()) {
			key := r.visibleName(rival)
			if byKey[key] == nil {
				byKey[key] = &namesakes{}
			}
			byKey[key].add(rival)
		}
		r.includes.rivals[s.Name()] = byKey
	}
	key := r.visibleName(s)
	if byKey[key] != nil {
		shared = *byKey[key]
	}
	for rival := range r.Files.DefinitionsAmong(r.PrivateFiles(from), from, s.Name()) {
		if r.visibleName(rival) == key {
			private.add(rival)
		}
	}
	return shared, private
}

func (r *Rules) visibleName(s infer.Symbol) string {
	if outer, leaks := s.File.Rules.OuterScope(s); leaks {
		return infer.JoinNames(outer.FullName(), s.Name())
	}
	return s.FullName()
}

// isHidden reports whether a file includes something else of this name, which it must mean instead of s.
func (r *Rules) isHidden(from *infer.File, s infer.Symbol) bool {
	if s.File == from || s.IsNamespace() {
		return false
	}
	for _, rival := range r.rivalsOf(from, s) {
		r.Work.Tick()
		switch {
		case isRenaming(rival) && !isRenaming(s) && s.Kind() != facts.Macro:
			if r.reaches(from, rival.File) {
				return true
			}
		case wouldHide(from, rival, s) && r.reaches(from, rival.File) && !r.reaches(from, s.File):
			return true
		}
	}
	return false
}

// isRenaming reports whether s is a macro that always puts another name in place of its own.
func isRenaming(s infer.Symbol) bool {
	return s.Kind() == facts.Macro && s.File.Exprs.At(s.Facts().Value).Op == facts.OpName
}

// wouldHide reports whether a file that includes rival, and not s, cannot mean s.
func wouldHide(from *infer.File, rival, s infer.Symbol) bool {
	isFunction := s.Kind() == facts.Function
	isLinked := isFunction || s.Kind() == facts.Var || s.Facts().Declaration || IsSource(s.File.Path)
	switch {
	case s.IsType() != rival.IsType():
		return false
	case s.IsType():
		return !rival.Facts().Declaration
	case isFunction && from.Traits.Overloaded:
		return false
	case s.Facts().Linkable() && isLinked:
		// The linker finds it wherever it is, unless the file has one of its own.
		return !rival.Facts().Exported && !rival.Facts().Declaration
	}
	return true
}

// sharedByInclusion finds a name that a source keeps to itself, but for the text that is compiled with it. A file
// that includes the source through others has the name. A header that the source includes may have it, or else
// means undefined. It gives nil for any other file.
func (r *Rules) sharedByInclusion(from *infer.File, name string, m infer.Mode, undefined *infer.Value) *infer.Value {
	// A name that many sources define is each one's own.
	const mostSources = 8
	if len(r.Paths.Defining(name).All) > mostSources {
		return nil
	}
	var included, supplied []infer.Symbol
	for s := range r.Files.Definitions(from, name) {
		switch {
		case s.IsMember():
		case !IsSource(from.Path) && includes(s.File, from):
			supplied = append(supplied, s)
		case IsSource(s.File.Path) && r.mayBeIncluded(s.File) && r.reaches(from, s.File):
			included = append(included, s)
		}
	}
	if found, _ := infer.Best(included, m); found != nil {
		return infer.GroupOf(found)
	}
	if found, _ := infer.Best(supplied, m); found != nil {
		return infer.Union(infer.GroupOf(found), undefined)
	}
	return nil
}

// mayBeIncluded spares the loading of all that a file includes, for a source that no file names.
func (r *Rules) mayBeIncluded(source *infer.File) bool {
	return len(r.Paths.Mentioning(facts.ModuleKeys(source.Path)[0]).All) > 0
}
