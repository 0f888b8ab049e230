package reach

import (
	"path"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/lang/table"
	"codetree/internal/project/role"
	"codetree/query/internal/mention"
)

// usage says what sorts of reference a symbol has.
type usage struct{ any, resolved, byProduct bool }

// followSymbol goes on to all that may run a symbol.
func (w *Walk) followSymbol(f *source, at step, sure bool) {
	symbol := &f.outline.Symbols[at.Index]
	sites, err := w.resolver.Usages(at.Symbol)
	w.failed(err)
	doubts, err := w.resolver.Doubts(at.Symbol, false)
	w.failed(err)
	var found usage
	guard := w.guardOf(f, at, len(doubts) > 0 || slices.ContainsFunc(sites, isUnsure))
	for _, site := range slices.Concat(sites, doubts) {
		isErased := at.asValue && f.rules.TypesAreErased && site.Role == facts.RoleType
		if site.Role == facts.RoleImport || isErased || at.asValue && w.makesNoValue(site, at) {
			continue
		}
		if isRecursion := site.Path == at.Path && site.From == at.Index; !isRecursion {
			found.any = true
			found.resolved = found.resolved || site.Resolved
			found.byProduct = found.byProduct || w.s.File(site.Path).Role != role.Test
		}
		w.guard = nil
		if isUnsure(site) {
			w.guard = guard
		}
		site.Resolved = site.Resolved && sure
		w.use(site)
	}
	w.guard = nil
	w.followUnread(symbol.Name)
	switch {
	case f.testAt(int(symbol.NameLine)) != nil:
	case symbol.Kind.IsCallable() || symbol.Kind == facts.Property:
		w.followUnnamedCalls(f, at, found)
	case symbol.Kind.IsType():
		w.selectWithin(f, symbol)
		w.followHeirs(at)
		if !found.byProduct {
			w.followStrings(symbol.Name)
		}
		w.followLoading(f, symbol, found.any)
	case symbol.Kind.IsContainer():
		// A module, or a block of methods.
		w.selectWithin(f, symbol)
	case symbol.Parent >= 0 && f.outline.Symbols[symbol.Parent].Kind.IsType():
		// Encoders, constructors and comparisons use a field without its name.
		w.followOwner(at)
	case !found.any:
		// A variable that nothing reads is there for what its value does.
		w.addFile(f.Path)
	}
}

func isUnsure(site resolve.Site) bool { return !site.Resolved }

// guardOf gives the node for the values of a member's type, if a test must come by one to run the member.
func (w *Walk) guardOf(f *source, at step, needed bool) *node {
	if !needed || !w.guarded || f.outline.Symbols[at.Index].Kind.IsType() {
		return nil
	}
	owner, found, err := w.resolver.Owner(at.Symbol)
	g := w.file(owner.Path)
	if w.failed(err) || !found || g == nil {
		return nil
	}
	// A framework may make values of a type that nothing names, or that is marked for it.
	symbol := &g.outline.Symbols[owner.Index]
	isMarked := strings.ContainsAny(g.defined(symbol).Header, "@") || strings.HasPrefix(g.defined(symbol).Header, "[")
	sites, err := w.resolver.Usages(owner)
	isNamed := slices.ContainsFunc(sites, func(site resolve.Site) bool {
		return site.Role != facts.RoleImport && w.s.File(site.Path).Role != role.Test
	})
	if w.failed(err) || isMarked || !isNamed && !symbol.Exported || len(sites) == 0 {
		return nil
	}
	return w.visit(step{owner, true}, false)
}

// makesNoValue is true where a method's header names the type that it belongs to, and where a switch or a variable
// without a name only checks a type.
func (w *Walk) makesNoValue(site resolve.Site, at step) bool {
	f := w.file(site.Path)
	if f == nil {
		return false
	}
	if site.From < 0 {
		words := strings.Fields(string(f.text.Line(site.Line)))
		return len(words) > 3 && (words[0] == "_" && words[1] != "=" || words[1] == "_" && words[2] != "=")
	}
	if site.Role != facts.RoleType {
		return false
	}
	code := strings.TrimSpace(string(f.text.Line(site.Line)))
	if strings.HasPrefix(code, "case ") && strings.HasSuffix(code, ":") && !strings.ContainsAny(code, "({") {
		return true
	}
	around := &f.outline.Symbols[site.From]
	if around.Owner == 0 || int(around.NameLine) != site.Line {
		return false
	}
	owner, found, err := w.resolver.Owner(resolve.Symbol{Path: site.Path, Index: site.From})
	return !w.failed(err) && found && owner == at.Symbol
}

func (w *Walk) followHeirs(at step) {
	heirs, err := w.resolver.Implementations(at.Symbol)
	w.failed(err)
	for _, heir := range heirs {
		w.add(step{resolve.Symbol{Path: heir.Path, Index: heir.From}, true}, false)
	}
}

func (w *Walk) followOwner(at step) (isMember bool) {
	owner, found, err := w.resolver.Owner(at.Symbol)
	if w.failed(err) || !found {
		return false
	}
	w.add(step{owner, true}, false)
	return true
}

// followUnnamedCalls goes on to what may call a function although no reference leads to it.
func (w *Walk) followUnnamedCalls(f *source, at step, found usage) {
	symbol := &f.outline.Symbols[at.Index]
	d := f.defined(symbol)
	if f.rules.Fixture != nil {
		if name, automatic := f.rules.Fixture(d); name != "" {
			w.followFixture(f, symbol, name, automatic)
			return
		}
	}
	if !found.resolved || !found.byProduct {
		w.guard = w.guardOf(f, at, true)
		w.followStrings(symbol.Name)
		w.guard = nil
	}
	mayStart := f.Role == role.Product && (symbol.Kind == facts.Function || !found.resolved)
	if mayStart && slices.Contains(table.Habits.EntryFunctions, symbol.Name) {
		w.linkToEnd(w.entries, f.Path)
	}
	if symbol.Kind == facts.Function || symbol.Kind == facts.Macro {
		w.followLoading(f, symbol, found.any)
		return
	}
	isConstructor := symbol.Kind == facts.Constructor || symbol.Kind == facts.Init
	isUnnamed := f.rules.CalledUnnamed != nil && f.rules.CalledUnnamed(d)
	// A method that nothing is known to call may be there for a library, for reflection or for the tests' runner.
	extends := d.Parent != nil && d.Parent.Supers != 0
	mayFitInterface := d.Parent == nil && symbol.Exported
	isForOthers := !found.resolved && (!found.byProduct && (extends || mayFitInterface) || f.Role == role.Test)
	isInObject := symbol.Owner == 0 && (d.Parent == nil || !d.Parent.Kind.IsType() && !d.Parent.Kind.IsContainer())
	if !isConstructor && !isUnnamed && !isForOthers && !isInObject {
		return
	}
	if !isConstructor && !isUnnamed && f.Role != role.Test && mayFitInterface && w.isOfWideType(at) {
		// No test passes this guard, so the link counts only if nothing else leads to one.
		w.guard = w.graph.newNode()
		defer func() { w.guard = nil }()
	}
	if !w.followOwner(at) {
		// It belongs to an object without a type, which whatever holds it has made.
		w.use(resolve.Site{Path: f.Path, Line: int(symbol.NameLine), From: int(symbol.Parent)})
	}
}

// isOfWideType reports whether a method is one of more than any library's interface asks for, in a type that
// embeds nothing. If nothing calls it, it is then there for the project's own users.
func (w *Walk) isOfWideType(method step) bool {
	const mostOfAnInterface = 50
	owner, found, err := w.resolver.Owner(method.Symbol)
	g := w.file(owner.Path)
	if w.failed(err) || !found || g == nil || g.outline.Symbols[owner.Index].Supers != 0 {
		return false
	}
	if _, known := w.methodCounts[owner]; !known {
		methods, err := w.resolver.MembersOutside(owner)
		w.failed(err)
		w.methodCounts[owner] = len(methods)
	}
	return w.methodCounts[owner] > mostOfAnInterface
}

// followLoading goes on from a definition that its file hands to something as it loads, as a decorator does with
// the handler of a route. In a test's file, one that nothing uses is there for the runner.
func (w *Walk) followLoading(f *source, symbol *facts.Symbol, used bool) {
	switch {
	case f.rules.RunsOnLoad != nil && f.rules.RunsOnLoad(f.defined(symbol)):
		w.addFile(f.Path)
	case used || f.Role != role.Test || !symbol.Kind.IsCallable():
	case f.rules.RunsOnLoad == nil || !table.FolderIsModule(f.Language):
		w.addFile(f.Path)
	}
}

// followFixture goes on to the tests and fixtures that ask for a fixture by its name, where they can see it.
func (w *Walk) followFixture(f *source, symbol *facts.Symbol, name string, automatic bool) {
	if automatic && symbol.Parent >= 0 {
		w.add(step{resolve.Symbol{Path: f.Path, Index: int(symbol.Parent)}, true}, false)
	} else if automatic {
		w.addFile(f.Path)
	}
	// One in a file without tests may be a plug-in's, which any test can see.
	sees := func(*gitindex.File) bool { return true }
	if folder := path.Dir(f.Path); slices.Contains(f.rules.SharedFiles, path.Base(f.Path)) {
		sees = func(file *gitindex.File) bool { return folder == "." || strings.HasPrefix(file.Path, folder+"/") }
	} else if len(f.tests) > 0 {
		importers, err := w.resolver.Importers(f.Path)
		w.failed(err)
		sees = func(file *gitindex.File) bool {
			isInFile := func(s resolve.Site) bool { return s.Path == file.Path }
			return file == f.File || slices.ContainsFunc(importers, isInFile)
		}
	}
	places, err := mention.Everywhere(w.s, name, func(file *gitindex.File) bool {
		return file.Language == f.Language && (file.Role == role.Test || file == f.File) && sees(file)
	})
	w.failed(err)
	for _, place := range places {
		// A fixture is asked for in a header, or by a string.
		g := w.file(place.Path)
		if g != nil && (g.outline.Enclosing(place.Line) >= 0 || isQuoted(g.text.Line(place.Line), name)) {
			w.usePlace(place)
		}
	}
}
