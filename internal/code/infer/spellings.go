package infer

import (
	"slices"

	"codetree/internal/code/facts"
)

// Spellings finds the names by which a symbol may be referred to, following renaming imports and re-exports.
type Spellings struct {
	*World
	// renamers has the files of an area that give its name another.
	renamers map[Area][]*File
	// keys has the fields of objects that hold an area's name under another.
	keys map[Area][]objectKey
	// renamings has, by the old name, the new names of a file that has many bindings.
	renamings map[*File]map[string][]renaming
	// capitalisations has the ways in which a name is written, by its facts.AnyCaseKey.
	capitalisations map[Area][]string
}

func newSpellings(w *World) Spellings {
	return Spellings{
		World: w, renamers: map[Area][]*File{}, keys: map[Area][]objectKey{},
		renamings: map[*File]map[string][]renaming{}, capitalisations: map[Area][]string{},
	}
}

// NicknameRules are those of a language in which a symbol may go by a name that no file gives it, such as that of
// its own file.
type NicknameRules interface {
	Nicknames(s Symbol) []string
}

// Area is a name, in the files of a family.
type Area struct {
	Name, Family string
	// File or else Folder, if set, is the only place that counts.
	File, Folder string
}

// FilesIn loads the files of an area that may mention its name. from is any file of the family.
func (x *Spellings) FilesIn(area Area, from *File) (files []*File) {
	if area.File != "" {
		return []*File{x.Files.Get(area.File)}
	}
	mentioning := x.Paths.Mentioning(area.Name)
	paths := mentioning.All
	if area.Folder != "" {
		paths = mentioning.InFolder(area.Folder)
	}
	for _, p := range paths {
		if x.Files.CanUse(from, p) {
			files = append(files, x.Files.Get(p))
		}
	}
	return files
}

// FilesHandingOn is FilesIn for the files that may call a member, or hand on its value. The others are not loaded.
func (x *Spellings) FilesHandingOn(area Area, from *File) (files []*File) {
	const fewFiles = 32
	paths := x.Paths.Mentioning(area.Name).All
	if !from.Traits.IncludesText || area.File != "" || len(paths) <= fewFiles {
		return x.FilesIn(area, from)
	}
	keyed := x.Paths.Mentioning(facts.HandedOnKey(area.Name)).All
	for _, p := range paths {
		_, isKeyed := slices.BinarySearch(keyed, p)
		book := x.Files.rulebooks.OfPath(p)
		if (isKeyed || book == nil || !book.KeysMembers) && x.Files.CanUse(from, p) {
			files = append(files, x.Files.Get(p))
		}
	}
	return files
}

// Of gives the names by which target may be referred to, and where.
func (x *Spellings) Of(target Symbol) []Area {
	search := spellingSearch{World: x.World, target: target, seen: map[Area]bool{}}
	if target.IsConstructor() {
		search.constructorNames()
	}
	if target.IsLocal() && !target.IsMember() && !target.File.Traits.Dynamic {
		search.inFile(target.File, target.Name())
	} else {
		search.everywhere(target.Name())
	}
	for _, name := range x.OtherCases(target) {
		search.everywhere(name)
	}
	if rules, ok := target.File.Rules.(NicknameRules); ok {
		for _, name := range rules.Nicknames(target) {
			search.everywhere(name)
		}
	}
	return search.found
}

// renaming is a new name for an old one, given by a binding or, if that is nil, by a field of an exported object.
type renaming struct {
	old, name string
	binding   *facts.Binding
}

// renamingsOf gives the other names that a file may give to what it calls old.
func (x *Spellings) renamingsOf(f *File, old string) (found []renaming) {
	const mostBindingsToScan = 256
	if len(f.Bindings) <= mostBindingsToScan {
		eachRenaming(f, func(each renaming) {
			if each.old == old {
				found = append(found, each)
			}
		})
		return found
	}
	byOld := x.renamings[f]
	if byOld == nil {
		byOld = map[string][]renaming{}
		eachRenaming(f, func(each renaming) { byOld[each.old] = append(byOld[each.old], each) })
		x.renamings[f] = byOld
	}
	return byOld[old]
}

func eachRenaming(f *File, visit func(renaming)) {
	for i := range f.Bindings {
		b := &f.Bindings[i]
		e := f.Exprs.At(b.Value)
		if b.Exported && e.Op == facts.OpRecord {
			for _, id := range e.List {
				field := f.Exprs.At(id)
				if old := f.Exprs.At(field.X).Name; old != field.Name {
					visit(renaming{old, field.Name, nil})
				}
			}
		}
		if !b.Alias || b.Name == facts.Wildcard {
			continue
		}
		if e.Name != b.Name && e.Name != "" {
			visit(renaming{e.Name, b.Name, b})
		}
		if e.Op == facts.OpImport && b.Name != facts.Default {
			visit(renaming{facts.Default, b.Name, b})
		}
	}
}

type spellingSearch struct {
	*World
	target Symbol
	found  []Area
	seen   map[Area]bool
}

// note adds an area, and reports whether it is new.
func (s *spellingSearch) note(area Area) bool {
	area.Family = s.target.File.Traits.Family
	if s.seen[area] {
		return false
	}
	s.seen[area] = true
	s.found = append(s.found, area)
	return true
}

// constructorNames adds the names of the types that a constructor makes.
func (s *spellingSearch) constructorNames() {
	owner, traits := s.Types.OwnerOf(s.target), s.target.File.Traits
	if owner.Kind != KindInstance {
		return
	}
	types := []Symbol{owner.Symbol}
	if traits.Constructor != "" {
		for _, subtype := range s.Subtypes.Of(owner.Symbol) {
			types = append(types, subtype.Symbol)
		}
	}
	for _, t := range types {
		files := []*File{t.File}
		for _, area := range s.Spellings.Of(t) {
			s.note(area)
			files = append(files, s.Spellings.FilesIn(area, t.File)...)
		}
		for _, f := range files {
			s.note(Area{Name: facts.ConstructorName, File: f.Path})
			if traits.NewMethod != "" {
				s.note(Area{Name: traits.NewMethod, File: f.Path})
			}
		}
	}
}

func (s *spellingSearch) everywhere(name string) {
	home := s.target.File
	area := Area{Name: name, Family: home.Traits.Family}
	if home.Traits.PrivateToFolder && !s.target.Facts().Exported {
		area.Folder = home.Dir
	}
	// Where files are included, only a namespace can be given another name.
	if !s.note(area) || home.Traits.IncludesText && !s.target.IsNamespace() {
		return
	}
	renamers, known := s.Spellings.renamers[area]
	if !known {
		keepsName := func(f *File) bool { return len(s.Spellings.renamingsOf(f, name)) == 0 }
		renamers = slices.DeleteFunc(s.Spellings.FilesIn(area, home), keepsName)
		s.Spellings.renamers[area] = renamers
	}
	s.followRenamings(home, name)
	for _, f := range renamers {
		if f != home {
			s.followRenamings(f, name)
		}
	}
	if home.Traits.AttachesFunctions && s.target.Kind().IsCallable() {
		// A file may hand out the target in an object, as a function's result may.
		for _, key := range s.Spellings.keysIn(area, home) {
			if s.mayLeadToTarget(key.file, key.field.X) {
				s.everywhere(key.field.Name)
			}
		}
	}
}

func (s *spellingSearch) inFile(f *File, name string) {
	if s.note(Area{Name: name, File: f.Path}) {
		s.followRenamings(f, name)
	}
}

type objectKey struct {
	file  *File
	field *facts.Expr
}

// keysIn goes through an area's files once, however many symbols have its name.
func (x *Spellings) keysIn(area Area, from *File) []objectKey {
	keys, known := x.keys[area]
	if known {
		return keys
	}
	for _, f := range x.FilesIn(area, from) {
		for id := range f.Exprs {
			field := &f.Exprs[id]
			if field.Op == facts.OpField && field.Name != area.Name && f.Exprs.At(field.X).Name == area.Name {
				keys = append(keys, objectKey{f, field})
			}
		}
	}
	x.keys[area] = keys
	return keys
}

// followRenamings adds the other names that a file gives to the target, which it knows as name.
func (s *spellingSearch) followRenamings(f *File, name string) {
	for _, renamed := range s.Spellings.renamingsOf(f, name) {
		switch {
		case renamed.binding == nil:
			s.everywhere(renamed.name)
		case !s.mayLeadToTarget(f, renamed.binding.Value):
		case renamed.name == facts.Default:
			for _, p := range s.Imports.candidates(f) {
				s.inFile(s.Files.Get(p), facts.Default)
			}
		default:
			s.inFile(f, renamed.name)
			s.everywhere(renamed.name)
		}
	}
}

func (s *spellingSearch) mayLeadToTarget(f *File, value facts.ExprID) bool {
	isTarget := func(v *Value) bool { return v.Kind == KindNamed && s.Types.Same(v.Symbol, s.target) }
	for _, m := range []Mode{WantValue, WantType} {
		s.Work.Begin()
		for _, v := range s.Exprs.Eval(&f.Declared, value, m).Alternatives() {
			if v.Kind == KindModule {
				v = s.Modules.DefaultExport(v.Symbol.File, m).Or(v)
			}
			isUnfollowed := (v.Kind == KindLost || s.Modules.IsUnfollowed(v)) && LastName(v.Name) == s.target.Name()
			if isUnfollowed || s.Work.Limited() || slices.ContainsFunc(v.Group(), isTarget) {
				return true
			}
		}
	}
	return false
}
