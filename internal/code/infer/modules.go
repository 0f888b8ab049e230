package infer

import (
	"path"
	"slices"
	"strings"

	"codetree/internal/code/facts"
)

// Modules follows imports.
//
// An import that leads to no file is a library's only if the language ships that library or a manifest
// declares it. Any other is lost: it may be the project's own code, by a way that is not known here.
type Modules struct {
	*World
	found map[moduleKey]*Value
	// declared has, for each family, the libraries that the project's manifests name.
	declared map[string]*declarations
}

// moduleKey names an import. What it means depends only on the importing folder.
type moduleKey struct{ family, dir, module string }

func newModules(w *World) Modules {
	return Modules{w, map[moduleKey]*Value{}, map[string]*declarations{}}
}

// ModuleRules are asked of the importing file, or of the module's own.
type ModuleRules interface {
	// FindModule gives the module that a file spells this way, or nil if it is not in the project.
	// The answer serves every file in the same folder.
	FindModule(from *File, module string) *Value
	// IsLibrary reports whether a module that was not found is known to lie outside the project.
	IsLibrary(from *File, module string) bool
	// Manifest gives nil unless a file declares libraries. The function lists those, for Modules.Declares.
	Manifest(path string) func(text []byte) []string
	// InModule gives what a module offers to others under a name, or nil.
	InModule(module Symbol, name string, m Mode) *Value
	// InFolder is InModule for a value of KindPackage.
	InFolder(folder *Value, name string, m Mode) *Value
	// AsModule gives a symbol for which IsNamespace holds as something that has members.
	AsModule(s Symbol) *Value
	// Root gives where a file's full paths start.
	Root(f *File) *Value
}

// Imported evaluates an OpImport.
func (x *Modules) Imported(f *File, e *facts.Expr) *Value {
	switch {
	case e.Name != "":
		return x.Find(f, e.Name)
	case int(e.N) < len(f.Imports):
		return x.Find(f, f.Imports[e.N].Module)
	}
	return Unknown
}

// Find gives what a file means by the module that it spells this way.
func (x *Modules) Find(from *File, module string) *Value {
	key := moduleKey{from.Traits.Family, from.Dir, module}
	found := x.found[key]
	if found != nil {
		return found
	}
	found = from.Rules.FindModule(from, module)
	if found == nil && from.Rules.IsLibrary(from, module) {
		found = External(path.Base(module))
	}
	x.found[key] = found.Or(Lost)
	return x.found[key]
}

// FirstFile gives the module of the first of the paths that exists, or nil.
func (x *Modules) FirstFile(paths ...string) *Value {
	for _, p := range paths {
		if x.Source.Has(p) {
			return ModuleOf(x.Files.Get(p).Top())
		}
	}
	return nil
}

// ByPath takes a module, or one of its other spellings, for a path from the importing file, or else from some
// folder that the build searches. It gives nil if there is no such file, or Lost if the path is plainly relative.
func (x *Modules) ByPath(from *File, module string, otherSpellings ...string) *Value {
	found := x.AtAny(from, append([]string{module}, otherSpellings...))
	if found == nil && strings.HasPrefix(module, ".") {
		return Lost
	}
	return found
}

// AtAny is ByPath for the given spellings alone. It gives nil if there is no such file.
func (x *Modules) AtAny(from *File, spellings []string) *Value {
	for _, spelling := range spellings {
		if found := x.FirstFile(path.Join(from.Dir, spelling)); found != nil {
			return found
		}
	}
	byNearness := func(a, b string) int { return sharedFolders(from.Dir+"/", a) - sharedFolders(from.Dir+"/", b) }
	for _, spelling := range spellings {
		if found := x.Paths.EndingIn(strings.TrimLeft(path.Clean(spelling), "./")); len(found) > 0 {
			return x.FirstFile(slices.MaxFunc(found, byNearness))
		}
	}
	return nil
}

// Member finds what a module offers to others under a name.
func (x *Modules) Member(module Symbol, name string, m Mode) *Value {
	return x.Work.Remember(module.Key(lookupModuleMember, name, m), nil, func() *Value {
		return module.File.Rules.InModule(module, name, m)
	})
}

// DefaultExport gives the value that stands for a module as a whole, or nil.
func (x *Modules) DefaultExport(f *File, m Mode) *Value {
	const maxHandovers = 4
	found := x.Names.aliasIn(f.Top(), facts.Default, m)
	// A module may hand on another as its own, which is called or constructed as that one's value.
	for i := 0; i < maxHandovers && found != nil && found.Kind == KindModule && m != WantReceiver; i++ {
		found = x.Names.aliasIn(found.Symbol, facts.Default, m).Or(found)
	}
	return found
}

// declarations is what the manifests that have been read so far declare.
type declarations struct {
	libraries map[string]bool
	unread    []string
}

// Declares reports whether any of the project's manifests names a library. The one nearest to the file
// mostly does, so they are read in that order, and only until one is found.
func (x *Modules) Declares(from *File, library string) bool {
	d := x.declared[from.Traits.Family]
	if d == nil {
		d = &declarations{libraries: map[string]bool{}}
		for p := range x.Source.Under("") {
			if from.Rules.Manifest(p) != nil {
				d.unread = append(d.unread, p)
			}
		}
		distance := func(p string) int { return strings.Count(p, "/") - 2*sharedFolders(from.Path, p) }
		slices.SortStableFunc(d.unread, func(a, b string) int { return distance(a) - distance(b) })
		x.declared[from.Traits.Family] = d
	}
	for ; !d.libraries[library] && len(d.unread) > 0; d.unread = d.unread[1:] {
		read := from.Rules.Manifest(d.unread[0])
		for _, name := range read(x.Files.Text(d.unread[0])) {
			d.libraries[name] = true
		}
	}
	return d.libraries[library]
}

// IsUnfollowed reports whether v is a dotted name that leads nowhere, yet may mean a definition in the project.
func (x *Modules) IsUnfollowed(v *Value) bool {
	from := v.Symbol.File
	if v.Kind != KindNamespace || from.Library.Namespaces == "" {
		return false
	}
	return len(x.Paths.Defining(LastName(v.Name)).All) > 0 && !from.Rules.IsLibrary(from, v.Name)
}

type baseModules struct{ *World }

func (b baseModules) FindModule(from *File, module string) *Value {
	if from.Traits.ImportsNames {
		return External(path.Base(module)) // The names in such an import are evaluated one by one.
	}
	return b.Modules.ByPath(from, module)
}

// domainEndings start a dotted name without saying whose it is.
const domainEndings Words = "com org net io dev de edu me co"

// IsLibrary goes by a dotted name's publisher, since a package's name need not be that of its namespaces.
// Where imports spell no such names, it holds for all: global names are found without their imports.
func (b baseModules) IsLibrary(from *File, dotted string) bool {
	standard := from.Library.Namespaces
	parts := strings.SplitN(strings.ToLower(dotted), ".", 3)
	if standard == "" || len(parts) == 1 || standard.Has(parts[0]) || standard.Has(parts[0]+"."+parts[1]) {
		return true
	}
	publisher := parts[0]
	if domainEndings.Has(publisher) {
		publisher = parts[1]
	}
	return b.Modules.Declares(from, publisher)
}

func (baseModules) Manifest(string) func([]byte) []string { return nil }

func (b baseModules) InModule(module Symbol, name string, m Mode) *Value {
	if found := b.Names.DeclaredIn(module, name, m); found != nil {
		return found
	}
	return b.Wildcards.Find(module, name, m, false)
}

func (baseModules) InFolder(*Value, string, Mode) *Value { return nil }

func (baseModules) AsModule(s Symbol) *Value {
	if s.File.Traits.Namespaces {
		return NamespaceNamed(s.File, s.FullName())
	}
	return ModuleOf(s)
}

func (baseModules) Root(f *File) *Value { return NamespaceNamed(f, "") }
