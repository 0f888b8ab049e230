package javascript

import (
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// This file tells which files can have values of a type, since the compiler lets a type travel only along imports.

// globalBinding marks a file that adds to the global names or to another module, whose types any file may see.
const globalBinding = "(global)"

// maySee reports whether the type of a reference's receiver may be t. It can only be if
// a chain of imports leads there, unless the receiver comes from a name that is imported in a way that is not known.
func (r *rules) maySee(ref infer.Reference, t infer.Symbol) bool {
	audience := r.audienceOf(audienceKey{t.File, t.IsLocal()})
	if audience == nil || audience[ref.File] || ref.File.Traits.AlwaysModule {
		return true
	}
	steps := 0
	return r.hasLostName(ref.File, ref.Expression().X, &steps)
}

func (r *rules) hasLostName(f *infer.File, id facts.ExprID, steps *int) bool {
	const maxSteps = 64
	e := f.Used.At(id)
	*steps++
	if id == 0 || *steps > maxSteps {
		return false
	}
	if e.Op == facts.OpName || e.Op == facts.OpImport {
		v := r.Exprs.Eval(&f.Used, id, infer.WantReceiver)
		isUnbound := v.Kind == infer.KindExternal && e.Op == facts.OpName && !f.Binds(e.Name)
		return v.Kind == infer.KindLost || isUnbound && !standardTypes.Has(e.Name) && r.isExported(f, e.Name)
	}
	isLost := func(part facts.ExprID) bool { return r.hasLostName(f, part, steps) }
	return isLost(e.X) || slices.ContainsFunc(e.List, isLost)
}

// isExported reports whether a module has a name, which a framework may import without its being written.
func (r *rules) isExported(from *infer.File, name string) bool {
	for s := range r.Files.DefinitionsAmong(r.Source.Linking(name), from, name) {
		if s.IsTopLevel() && s.Facts().Exported {
			return true
		}
	}
	return false
}

// audienceKey names the types at the top of a file, or those inside its functions, which are never global.
type audienceKey struct {
	file    *infer.File
	isLocal bool
}

// sight remembers what audienceOf and importersOf have said.
type sight struct {
	audiences map[audienceKey]map[*infer.File]bool
	importers map[*infer.File]importers
}

type importers struct {
	// candidates are the files that must be loaded to find them.
	candidates []string
	found      []*infer.File
	isKnown    bool
}

// audienceOf gives a file and those that import it, directly or not. It gives nil if any file may see its types, or
// if there are too many to go through.
func (r *rules) audienceOf(home audienceKey) map[*infer.File]bool {
	audience, known := r.sight.audiences[home]
	if !known {
		r.Work.Aside(func() { audience = r.searchAudience(home) })
		r.sight.audiences[home] = audience
	}
	return audience
}

func (r *rules) searchAudience(home audienceKey) map[*infer.File]bool {
	// maxCandidates bounds the files that one search may load.
	const maxCandidates = 1000
	found, candidates := map[*infer.File]bool{home.file: true}, map[string]bool{}
	for queue := []*infer.File{home.file}; len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		isGlobal := isScript(f) || f.Binds(globalBinding) || f.IsMounted()
		if isGlobal && (f != home.file || !home.isLocal) {
			return nil
		}
		for _, p := range r.candidatesFor(f) {
			candidates[p] = true
		}
		if len(candidates) > maxCandidates {
			return nil
		}
		for _, from := range r.importersOf(f) {
			if !found[from] {
				found[from], queue = true, append(queue, from)
			}
		}
	}
	return found
}

func (r *rules) candidatesFor(f *infer.File) []string {
	entry, known := r.sight.importers[f]
	if !known {
		for _, key := range r.ImportKeys(f) {
			entry.candidates = append(entry.candidates, r.Paths.Mentioning(key).All...)
		}
		slices.Sort(entry.candidates)
		entry.candidates = slices.Clone(slices.Compact(entry.candidates))
		r.sight.importers[f] = entry
	}
	return entry.candidates
}

func (r *rules) importersOf(f *infer.File) []*infer.File {
	entry := r.sight.importers[f]
	if !entry.isKnown {
		r.Imports.Each(f, func(from *infer.File, _ int32) { entry.found = append(entry.found, from) })
		entry.isKnown = true
		r.sight.importers[f] = entry
	}
	return entry.found
}
