package resolve

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// implementation is a type with an interface that it satisfies.
type implementation struct{ t, iface symbolKey }

// earlierOverride is a method that overrode another, which is called of.
type earlierOverride struct {
	method symbolKey
	of     string
	// isLostUnmarked is set if it counts even without a mark that it overrides.
	isLostUnmarked bool
}

// typeFault is something wrong with a type or a method of the later tree.
type typeFault struct {
	Break
	// in is the type whose earlier version must not have had the same fault. It is unset if that is known already.
	in symbolKey
}

func typeFaults(w *infer.World, source Source, s *suspects, edited editedFiles) (found []typeFault) {
	for key := range s.types {
		w.Work.Begin()
		if t := key.in(w, source); t.Exists() {
			for _, b := range unimplemented(w, t) {
				found = append(found, typeFault{b, key})
			}
		}
	}
	for pair, had := range s.implementations {
		w.Work.Begin()
		if t, iface := pair.t.in(w, source), pair.iface.in(w, source); t.Exists() && iface.Exists() {
			found = append(found, unsatisfied(w, t, iface, had)...)
		}
	}
	for _, lost := range s.overrides {
		w.Work.Begin()
		method := lost.method.in(w, source)
		if method.Exists() && (lost.isLostUnmarked || mustOverride(w, method)) && !overridesAny(w, method) {
			found = append(found, typeFault{Break: breakAt(method, LostOverride, "no longer overrides "+lost.of)})
		}
	}
	return append(found, alteredOverrides(w, s, edited)...)
}

func breakAt(s infer.Symbol, fault Fault, reason string) Break {
	return Break{s.File.Path, int(s.Facts().NameLine), fault, reason}
}

// alteredOverrides finds the overrides whose own name or parameters the change has made wrong.
func alteredOverrides(w *infer.World, s *suspects, edited editedFiles) (found []typeFault) {
	for path, edit := range edited {
		for _, index := range edit.come {
			w.Work.Begin()
			method := w.Files.Get(path).Symbol(index)
			of := s.overridden[symbolKeyOf(method.Parent())]
			if of != "" && method.Kind() == facts.Method && mustOverride(w, method) && !overridesAny(w, method) {
				found = append(found, typeFault{Break: breakAt(method, LostOverride, "no longer overrides "+of)})
			}
		}
	}
	return found
}

// mustOverride is true of a method that says that it overrides, and of one in a block that implements a trait.
func mustOverride(w *infer.World, method infer.Symbol) bool {
	block := method.Parent()
	return isMarkedOverride(w, method) || block.Kind() == facts.Impl && len(w.Types.DeclaredSupertypes(block)) > 0
}

// isMarkedOverride looks for the word that every language with such a mark uses, from the annotations to the name.
func isMarkedOverride(w *infer.World, method infer.Symbol) bool {
	if hasWord(method.Facts().Signature, "override") {
		return true
	}
	number := int32(0)
	for line := range bytes.Lines(w.Files.Text(method.File.Path)) {
		number++
		if number > method.Facts().NameLine {
			break
		}
		if number >= method.Facts().Start.Line && bytes.Contains(bytes.ToLower(line), []byte("@override")) {
			return true
		}
	}
	return false
}

func hasWord(header, word string) bool { return slices.Contains(strings.Fields(header), word) }

// supertypesOf gives the project's own ancestors of a type, or of a block that implements a trait for one.
func supertypesOf(w *infer.World, t infer.Symbol) (supers []infer.Symbol) {
	ancestors := w.Types.Ancestors(t)
	if t.IsExtension() {
		ancestors = w.Types.DeclaredSupertypes(t)
	}
	for _, v := range ancestors {
		if v.Kind == infer.KindInstance {
			supers = append(supers, v.Symbol)
		}
	}
	return supers
}

// overriddenBy gives a method of a supertype that a method takes the place of, if there is one.
func overriddenBy(w *infer.World, method infer.Symbol) infer.Symbol {
	owner := method.Parent()
	if v := w.Types.OwnerOf(method); !owner.IsExtension() && v.Kind == infer.KindInstance {
		owner = v.Symbol
	}
	if !owner.Exists() {
		return infer.Symbol{}
	}
	for _, super := range supertypesOf(w, owner) {
		for _, v := range w.Members.Own(super, method.Name(), infer.WantCallee).Or(infer.Unknown).Group() {
			if v.Kind == infer.KindNamed && takesPlaceOf(w, method, v.Symbol) {
				return v.Symbol
			}
		}
	}
	return infer.Symbol{}
}

func overridesAny(w *infer.World, method infer.Symbol) bool { return overriddenBy(w, method).Exists() }

// takesPlaceOf compares parameters only where those tell methods apart.
func takesPlaceOf(w *infer.World, method, wanted infer.Symbol) bool {
	return !method.File.Traits.Overloaded || w.Overloads.SameParameters(method, wanted)
}

// unimplemented lists what a type lacks of the interfaces and abstract classes that it names.
func unimplemented(w *infer.World, t infer.Symbol) (breaks []Break) {
	// Where blocks implement traits, each block answers for its own.
	isInBlocks := !t.IsExtension() && t.File.Traits.MembersApart == infer.InBlocks && t.File.Traits.NoInheritance
	if isAbstract(t) || isInBlocks || t.File.Traits.Embeds {
		return nil
	}
	supers := supertypesOf(w, t)
	for _, super := range supers {
		// A class between the two is the one to mend.
		isBetween := func(s infer.Symbol) bool { return s != super && !isAbstract(s) && w.Types.IsSubtype(s, super) }
		if slices.ContainsFunc(supers, isBetween) {
			continue
		}
		for wanted := range super.Children() {
			if !isRequired(wanted) {
				continue
			}
			if b, isWrong := lackOf(w, append([]infer.Symbol{t}, supers...), wanted); isWrong {
				breaks = append(breaks, b)
			}
		}
	}
	return breaks
}

func isAbstract(t infer.Symbol) bool {
	return t.IsInterface() || hasWord(t.Facts().Signature, "abstract") || t.Kind() == facts.TypeAlias
}

func isRequired(method infer.Symbol) bool {
	header := method.Facts().Signature
	isOptional := strings.Contains(header, method.Name()+"?") || hasWord(header, "optional")
	needsBody := method.Parent().IsInterface() || hasWord(header, "abstract")
	return method.Kind() == facts.Method && method.Facts().Declaration && needsBody && !isOptional
}

// lackOf looks through a type and its supertypes, the nearest first, for a method that meets a requirement.
func lackOf(w *infer.World, chain []infer.Symbol, wanted infer.Symbol) (b Break, isWrong bool) {
	for _, holder := range chain {
		own := w.Members.Own(holder, wanted.Name(), infer.WantCallee)
		if holder.IsExtension() {
			own = w.Names.DeclaredIn(holder, wanted.Name(), infer.WantCallee)
		}
		if own == nil {
			continue
		}
		for _, v := range own.Group() {
			switch {
			case v.Kind != infer.KindNamed:
				return Break{}, false
			case isRequired(v.Symbol) || holder.IsInterface() && v.Symbol.Facts().Declaration:
			case !takesPlaceOf(w, v.Symbol, wanted):
			case holder == chain[0] && len(own.Group()) == 1 && needsMoreArguments(v.Symbol, wanted):
				return breakAt(v.Symbol, Unimplemented, "no longer fits "+nameWithOwner(wanted)), true
			default:
				return Break{}, false
			}
		}
	}
	return breakAt(chain[0], Unimplemented, "does not implement "+nameWithOwner(wanted)), true
}

func needsMoreArguments(method, wanted infer.Symbol) bool {
	if method.Signature() == nil || wanted.Signature() == nil {
		return false
	}
	required, _ := method.Signature().Arity()
	_, variadic := wanted.Signature().Arity()
	return !variadic && required > len(wanted.Signature().List)
}

// fitOf tells whether a type has a method with the signature of another. Only the project's methods count.
func fitOf(w *infer.World, t, wanted infer.Symbol) infer.Certainty {
	found := w.Members.Find(infer.InstanceOf(t), wanted.Name(), infer.WantCallee)
	if found == nil {
		return infer.No
	}
	return w.Overloads.SameSignature(found.Group()[0].Symbol, wanted)
}

// unsatisfied reports a type that had an interface's methods, in a language where that is all it takes.
// had are the names of those.
func unsatisfied(w *infer.World, t, iface infer.Symbol, had []string) []typeFault {
	const mostEmbedders = 3
	for _, wanted := range w.Types.Requirements(iface) {
		isMissing := w.Members.Find(infer.InstanceOf(t), wanted.Name(), infer.WantCallee) == nil
		// The method that is gone may have hidden one that the type gets from a library.
		mayFallBack := isMissing && slices.Contains(had, wanted.Name()) && w.Types.HasExternalAncestor(t)
		if mayFallBack || fitOf(w, t, wanted) != infer.No {
			continue
		}
		names := []string{t.Name()}
		for _, embedder := range w.Subtypes.Of(t) {
			if len(names) <= mostEmbedders && fitOf(w, embedder.Symbol, wanted) == infer.No {
				names = append(names, embedder.Symbol.Name())
			}
		}
		cause := wanted.Name() + " differs"
		if isMissing {
			cause = wanted.Name() + " is missing"
		}
		reason := fmt.Sprintf("%s is no longer implemented by %s (%s)", iface.Name(), strings.Join(names, ", "), cause)
		return []typeFault{{Break: breakAt(t, Unimplemented, reason)}}
	}
	return nil
}

// confirmTypes drops the faults that a type had before the change.
func confirmTypes(w *infer.World, source Source, found []typeFault) (breaks []Break) {
	earlier := map[symbolKey][]Break{}
	for _, fault := range found {
		if _, known := earlier[fault.in]; !known {
			earlier[fault.in] = nil
			w.Work.Begin()
			if t := fault.in.in(w, source); t.Exists() {
				earlier[fault.in] = unimplemented(w, t)
			}
		}
		if !slices.ContainsFunc(earlier[fault.in], func(b Break) bool { return b.Reason == fault.Reason }) {
			breaks = append(breaks, fault.Break)
		}
	}
	return breaks
}
