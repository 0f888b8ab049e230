package resolve

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// symbolKey finds a symbol in either tree.
type symbolKey struct {
	path, qualified string
	kind            facts.Kind
	ordinal         int32
}

func symbolKeyOf(s infer.Symbol) symbolKey {
	return symbolKey{s.File.Path, s.Facts().Qualified, s.Kind(), s.Facts().Ordinal}
}

func (k symbolKey) in(w *infer.World, source Source) infer.Symbol {
	if !source.Has(k.path) {
		return infer.Symbol{}
	}
	parts := strings.Split(k.qualified, facts.Separator)
	for s := range w.Files.Get(k.path).SymbolsNamed(parts[len(parts)-1]) {
		if symbolKeyOf(s) == k {
			return s
		}
	}
	return infer.Symbol{}
}

// suspects is what may depend on the things that a change took away or altered.
type suspects struct {
	// names has, by path, the names whose references are to be checked. altered has them all.
	names   map[string]map[string]bool
	altered map[string]bool
	// types may have lost or gained a method, themselves or in a supertype.
	types map[symbolKey]bool
	// overrides took the place of a method that is gone or altered.
	overrides []earlierOverride
	// implementations are those that a type has without saying so, each with the names of its methods.
	implementations map[implementation][]string
	// overridden has, by type, a method that one of the type's altered methods overrode.
	overridden map[symbolKey]string

	searched   map[infer.Area]bool
	interfaces map[string][]infer.Symbol
}

func suspectsOf(w *infer.World, source Source, edited editedFiles) *suspects {
	s := &suspects{
		names: map[string]map[string]bool{}, altered: map[string]bool{}, searched: map[infer.Area]bool{},
		types: map[symbolKey]bool{}, implementations: map[implementation][]string{},
		overridden: map[symbolKey]string{}, interfaces: map[string][]infer.Symbol{},
	}
	for path, edit := range edited {
		if !source.Has(path) {
			continue
		}
		f := w.Files.Get(path)
		for _, index := range edit.gone {
			w.Work.Begin()
			for _, area := range w.Spellings.Of(f.Symbol(index)) {
				s.addArea(w, area, f)
			}
			s.addMember(w, f.Symbol(index), edit)
		}
		for _, b := range edit.unbound {
			area := infer.Area{Name: b.Name, Family: f.Traits.Family}
			if isOwn := b.Alias && !b.Exported && f.Traits.NeedsExports; isOwn {
				area.File = path
			}
			s.addArea(w, area, f)
		}
		s.addOwnersOfNewMethods(w, source, f, edit)
	}
	return s
}

func (s *suspects) addArea(w *infer.World, area infer.Area, from *infer.File) {
	if s.searched[area] {
		return
	}
	s.searched[area], s.altered[area.Name] = true, true
	for _, f := range w.Spellings.FilesIn(area, from) {
		if s.names[f.Path] == nil {
			s.names[f.Path] = map[string]bool{}
		}
		s.names[f.Path][area.Name] = true
	}
}

// addMember notes what depends on a method that is gone, or on the supertypes of a type whose header changed.
func (s *suspects) addMember(w *infer.World, member infer.Symbol, edit *editedFile) {
	if member.IsType() {
		s.addType(w, member)
	}
	owner := w.Types.OwnerOf(member)
	if member.Kind() != facts.Method || member.IsConstructor() || owner.Kind != infer.KindInstance {
		return
	}
	s.addType(w, owner.Symbol)
	if member.Parent().IsExtension() {
		s.types[symbolKeyOf(member.Parent())] = true
	}
	s.addImplementations(w, owner.Symbol, member.Name())
	if member.File.Traits.Embeds {
		return // Such a language has no overriding.
	}
	if overridden := overriddenBy(w, member); overridden.Exists() {
		s.overridden[symbolKeyOf(member.Parent())] = nameWithOwner(overridden)
	}
	// A method that was renamed is still called where its overrides ran, so those are lost even without a mark.
	isSibling := func(i int32) bool {
		now := &edit.after.Symbols[i]
		hasSameOwner := strings.TrimSuffix(now.Qualified, now.Name)+member.Name() == member.Facts().Qualified
		return now.Kind == facts.Method && now.Name != member.Name() && hasSameOwner
	}
	wasRenamed := !owner.Symbol.IsInterface() && slices.ContainsFunc(edit.come, isSibling)
	for _, override := range w.Subtypes.Overrides(member, owner.Symbol) {
		if override.Certainty == infer.Yes {
			earlier := earlierOverride{symbolKeyOf(override.Symbol), nameWithOwner(member), wasRenamed}
			s.overrides = append(s.overrides, earlier)
		}
	}
}

func (s *suspects) addOwnersOfNewMethods(w *infer.World, source Source, f *infer.File, edit *editedFile) {
	for _, index := range edit.come {
		method := &edit.after.Symbols[index]
		if method.Kind != facts.Method || method.Parent < 0 {
			continue
		}
		parent := &edit.after.Symbols[method.Parent]
		if owner := (symbolKey{f.Path, parent.Qualified, parent.Kind, parent.Ordinal}).in(w, source); owner.Exists() {
			s.addType(w, owner)
		}
	}
}

// addType notes a type and its subtypes.
func (s *suspects) addType(w *infer.World, t infer.Symbol) {
	if s.types[symbolKeyOf(t)] {
		return
	}
	s.types[symbolKeyOf(t)] = true
	for _, subtype := range w.Subtypes.Of(t) {
		switch {
		case t.File.Traits.Embeds && t.IsInterface() && subtype.Symbol.IsInterface():
			s.addType(w, subtype.Symbol)
		case t.File.Traits.Embeds && t.IsInterface():
			s.addImplementation(w, subtype.Symbol, t)
		case subtype.Certainty == infer.Yes:
			s.types[symbolKeyOf(subtype.Symbol)] = true
		}
	}
}

// addImplementations notes the interfaces with a method of some name that a type implements without saying so.
func (s *suspects) addImplementations(w *infer.World, t infer.Symbol, method string) {
	if !t.File.Traits.Embeds || t.IsInterface() {
		return
	}
	for _, iface := range s.interfacesWith(w, t.File, method) {
		s.addImplementation(w, t, iface)
	}
}

// addImplementation notes a type if it has every method that the project shows of an interface.
func (s *suspects) addImplementation(w *infer.World, t, iface infer.Symbol) {
	w.Work.Begin()
	var names []string
	for _, wanted := range w.Types.Requirements(iface) {
		if fitOf(w, t, wanted) != infer.Yes {
			return
		}
		names = append(names, wanted.Name())
	}
	if names != nil {
		s.implementations[implementation{symbolKeyOf(t), symbolKeyOf(iface)}] = names
	}
}

// interfacesWith is worked out once for a name, since thousands of types may lose a method of one name together.
func (s *suspects) interfacesWith(w *infer.World, from *infer.File, method string) []infer.Symbol {
	found, known := s.interfaces[method]
	if !known {
		for namesake := range w.Files.Definitions(from, method) {
			if !namesake.Parent().IsInterface() {
				continue
			}
			found = append(found, namesake.Parent())
			for _, embedder := range w.Subtypes.Of(namesake.Parent()) {
				if embedder.Symbol.IsInterface() {
					found = append(found, embedder.Symbol)
				}
			}
		}
		s.interfaces[method] = found
	}
	return found
}

// nameWithOwner names a symbol in a reason.
func nameWithOwner(s infer.Symbol) string {
	parts := strings.Split(s.Facts().Qualified, facts.Separator)
	if !s.IsMember() || len(parts) < 2 || parts[len(parts)-2] == s.Name() {
		return s.Name()
	}
	return parts[len(parts)-2] + "." + s.Name()
}
