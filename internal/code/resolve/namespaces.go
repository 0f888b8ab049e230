package resolve

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"codetree/internal/code/facts"
)

// inNamespaces looks in a namespace and, where the language does, in those around it.
func (r *worker) inNamespaces(from *file, namespace, name string, m mode) *value {
	for {
		if found := r.inNamespace(from, namespace, name, m); found != nil {
			return found
		}
		dot := strings.LastIndexByte(namespace, '.')
		if dot < 0 || from.is(familyJVM) || from.is(familyPHP) {
			return nil
		}
		namespace = namespace[:dot]
	}
}

// inRelativeNamespace reads a member as a name such as B.C, which within the namespace A means A.B.C.
func (r *worker) inRelativeNamespace(t *table, member *facts.Expr, m mode) *value {
	e, relative := t.exprs.At(member.X), ""
	for ; e.Op == facts.OpMember; e = t.exprs.At(e.X) {
		relative = joinNames(e.Name, relative)
	}
	if e.Op != facts.OpName || len(r.filesDefining(member.Name)) == 0 {
		return nil
	}
	relative = joinNames(e.Name, relative)
	scope := t.file.symbol(e.N - 1)
	for scope.exists() && scope.kind() != facts.Namespace && scope.kind() != facts.Module {
		scope = scope.parent()
	}
	for namespace := scope.fullName(); ; namespace = namespace[:max(0, strings.LastIndexByte(namespace, '.'))] {
		if found := r.inNamespace(t.file, joinNames(namespace, relative), member.Name, m); found != nil || namespace == "" {
			return found
		}
	}
}

func (r *worker) inNamespace(from *file, namespace, name string, m mode) *value {
	full := joinNames(namespace, name)
	return r.remember(from.top().key(lookupNamespaceMember, full, m), nil, func() *value {
		return r.choose(from, r.withFullName(from, name, full), m)
	})
}

// everyTopLevel stands for a full name in withFullName.
const everyTopLevel = "*"

// withFullName gives the symbols called name that a file can see under a full name, by path.
func (r *worker) withFullName(from *file, name, full string) []symbol {
	key := area{name: name, family: from.rules.family}
	shared := r.byFullName[key]
	if shared == nil {
		shared = fullNamesOf(r.definitions(from, name, r.isShared(from, name)))
		r.byFullName[key] = shared
	}
	found := slices.Clone(shared[full])
	if private := r.privateSources(from); private != nil {
		found = append(found, fullNamesOf(r.definitionsAmong(private, from, name, nil))[full]...)
		slices.SortFunc(found, compareSymbols)
		found = slices.Compact(found)
	}
	return slices.DeleteFunc(found, func(s symbol) bool { return !r.isVisible(from, s) })
}

func compareSymbols(a, b symbol) int {
	return cmp.Or(strings.Compare(a.file.path, b.file.path), cmp.Compare(a.index, b.index))
}

func fullNamesOf(symbols iter.Seq[symbol]) map[string][]symbol {
	byFullName := map[string][]symbol{}
	for s := range symbols {
		// No file could see these, and there may be one in every module.
		if s.isLocal() || s.file.is(familyJS) && !s.facts().Declaration && !isScript(s.file) {
			continue
		}
		names := []string{s.fullName()}
		if s.leaks() {
			names = append(names, joinNames(s.outerScope().fullName(), s.name()))
		}
		if s.isTopLevel() {
			names = append(names, everyTopLevel)
		}
		for _, name := range slices.Compact(names) {
			byFullName[name] = append(byFullName[name], s)
		}
	}
	return byFullName
}

// anywhere looks among the top-level symbols of every file. One in a namespace is only a guess.
func (r *worker) anywhere(from *file, name string, m mode) *value {
	if found := r.inNamespace(from, "", name, m); found != nil || from.is(familyPHP) || from.is(familyJS) {
		return found
	}
	if found := r.choose(from, r.withFullName(from, name, everyTopLevel), m); found != nil {
		return union(found, unknown)
	}
	return nil
}

// isShared spares the loading of C files that keep a name to themselves, of which there may be hundreds.
func (r *worker) isShared(from *file, name string) func(path string) bool {
	if !from.is(familyC) {
		return nil
	}
	linking := sync.OnceValue(func() []string { return r.source.Linking(name) })
	return func(path string) bool {
		if !isCSource(path) {
			return true
		}
		_, linkable := slices.BinarySearch(linking(), path)
		return linkable
	}
}

// privateSources gives the C files whose static names a file sees: itself, and those that it includes.
func (r *worker) privateSources(from *file) []string {
	if !from.is(familyC) {
		return nil
	}
	paths := []string{from.path}
	for _, imported := range from.Imports {
		if isCSource(imported.Module) {
			paths = append(paths, r.endingIn(strings.TrimLeft(imported.Module, "./"))...)
		}
	}
	return paths
}

// isVisible reports whether a symbol can be named from a file without going through a module or an object.
func (r *worker) isVisible(from *file, s symbol) bool {
	switch {
	case s.isLocal():
		return false
	case s.leaks():
		return s.file == from || !isCSource(s.file.path)
	case s.isMember() && (s.facts().Owner != 0 || !s.isType()) && !s.file.is(familyRuby) && !s.file.is(familyJVM):
		return false
	case s.file == from, from.is(familyC) && isCSource(s.file.path) && from.includes(s.file.path):
		return true
	case from.is(familyC):
		return !isCSource(s.file.path) || s.facts().Linkable()
	case from.is(familyJS):
		ambient := s.facts().Declaration && (isScript(s.file) || strings.HasSuffix(s.file.path, ".d.ts") && !s.facts().Exported)
		return ambient || isScript(s.file) && isScript(from)
	case from.is(familyLua):
		return s.facts().Exported
	}
	return true
}

func (f *file) includes(path string) bool {
	return slices.ContainsFunc(f.Imports, func(i facts.Import) bool { return hasPathSuffix(path, strings.TrimLeft(i.Module, "./")) })
}

func isCSource(path string) bool {
	return slices.ContainsFunc([]string{".c", ".cc", ".cpp", ".cxx", ".m", ".mm"}, func(extension string) bool {
		return strings.HasSuffix(path, extension)
	})
}

// isScript reports whether a JavaScript file is no module, so that its names are global.
func isScript(f *file) bool {
	return len(f.Imports) == 0 && f.Language != "svelte" &&
		!slices.ContainsFunc(f.Symbols, func(s facts.Symbol) bool { return s.Exported && s.Parent < 0 }) &&
		!slices.ContainsFunc(f.Bindings, func(b facts.Binding) bool { return b.Exported })
}

// choose picks among definitions of one full name. Where a program can hold only one of them, they
// belong to different programs, and the nearest are meant.
func (r *worker) choose(from *file, candidates []symbol, m mode) *value {
	found, _ := best(candidates, m)
	var prototypes, bodies []*value
	for _, v := range found {
		if v.symbol.facts().Declaration {
			prototypes = append(prototypes, v)
		} else {
			bodies = append(bodies, v)
		}
	}
	if len(bodies) < 2 || bodies[0].symbol.kind() == facts.Namespace || bodies[0].symbol.isType() && from.rules.reopens && !from.is(familyC) ||
		bodies[0].symbol.kind().IsCallable() && from.rules.overloads {
		return combine(kindGroup, found)
	}
	nearness := func(v *value) int { return sharedFolders(from.path, v.symbol.file.path) }
	nearest := nearness(slices.MaxFunc(bodies, func(a, b *value) int { return nearness(a) - nearness(b) }))
	bodies = slices.DeleteFunc(bodies, func(v *value) bool { return nearness(v) < nearest })
	if !slices.ContainsFunc(bodies, func(v *value) bool { return v.symbol.file != bodies[0].symbol.file }) {
		return combine(kindGroup, append(bodies, prototypes...))
	}
	return union(bodies...)
}

// sharedFolders counts the leading parts that two paths have in common.
func sharedFolders(a, b string) int {
	shared := 0
	for i := 0; i < len(a) && i < len(b) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			shared++
		}
	}
	if a == b {
		shared++
	}
	return shared
}
