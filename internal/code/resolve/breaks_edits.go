package resolve

import (
	"bytes"

	"codetree/internal/code/facts"
)

// editedFile is what a change did to one file. An outline is empty where the file does not exist.
type editedFile struct {
	before, after *facts.Outline
	// gone indexes the earlier symbols that were removed or whose header changed, and come the later ones that are new.
	gone, come []int32
	// unbound are the earlier imports, variables and fields that are no longer there.
	unbound []*facts.Binding
	// oldLines has the earlier text's lines, without their spacing.
	oldLines map[string]bool
	// gained has the names that the file refers to more often than before, as it does to a local that was removed.
	gained map[string]bool
}

// editedFiles leaves out a file that does not parse, since all of its symbols may only seem to be gone.
type editedFiles map[string]*editedFile

func editsOf(before, after Source, paths []string) (editedFiles, error) {
	edited := editedFiles{}
	for _, path := range paths {
		was, oldText, err := versionOf(before, path)
		if err != nil {
			return nil, err
		}
		is, _, err := versionOf(after, path)
		if err != nil {
			return nil, err
		}
		isDamaged := was.Unparsed+is.Unparsed != "" || len(is.ErrorLines) > len(was.ErrorLines)
		if isDamaged || was.Language+is.Language == "" {
			continue
		}
		f := &editedFile{before: was, after: is, oldLines: map[string]bool{}}
		f.gone, f.come, f.unbound = symbolsOnlyIn(was, is), symbolsOnlyIn(is, was), bindingsOnlyIn(was, is)
		for line := range bytes.Lines(oldText) {
			f.oldLines[lineKey(line)] = true
		}
		if was.Language != "" && is.Language != "" {
			f.gained, err = gainedNames(before, after, path)
			if err != nil {
				return nil, err
			}
		}
		edited[path] = f
	}
	return edited, nil
}

func gainedNames(before, after Source, path string) (map[string]bool, error) {
	was, err := before.Uses(path)
	if err != nil {
		return nil, err
	}
	is, err := after.Uses(path)
	if err != nil {
		return nil, err
	}
	counts, gained := map[string]int{}, map[string]bool{}
	was.EachName(func(name string, count int) { counts[name] = count })
	is.EachName(func(name string, count int) { gained[name] = count > counts[name] })
	return gained, nil
}

func versionOf(source Source, path string) (*facts.Outline, []byte, error) {
	if !source.Has(path) {
		return &facts.Outline{}, nil, nil
	}
	outline, err := source.Outline(path)
	if err != nil || outline.Language == "" {
		return outline, nil, err
	}
	text, err := source.Text(path)
	return outline, text, err
}

// ChangesDefinitions reports whether one version of a file defines anything otherwise than another does.
// Without that, a change can break only the lines that it touches.
func ChangesDefinitions(before, after *facts.Outline) bool {
	return len(symbolsOnlyIn(before, after))+len(symbolsOnlyIn(after, before))+len(bindingsOnlyIn(before, after)) > 0
}

func symbolsOnlyIn(o, other *facts.Outline) (indexes []int32) {
	type header struct {
		qualified, signature string
		kind                 facts.Kind
		exported, declares   bool
		// A long signature is cut, so it may not show a change to these.
		parameters, arity int32
	}
	headerOf := func(o *facts.Outline, s *facts.Symbol) header {
		h := header{qualified: s.Qualified, kind: s.Kind, exported: s.Exported, declares: s.Declaration}
		if s.Kind.IsCallable() || s.Kind.IsType() {
			h.signature = s.Signature
		}
		if e := o.Exprs.At(s.Value); e.Op == facts.OpFunc {
			h.parameters, h.arity = int32(len(e.List)), e.N
		}
		return h
	}
	kept := map[header]bool{}
	for i := range other.Symbols {
		kept[headerOf(other, &other.Symbols[i])] = true
	}
	for i := range o.Symbols {
		if s := &o.Symbols[i]; !kept[headerOf(o, s)] && s.Kind != facts.Heading {
			indexes = append(indexes, int32(i))
		}
	}
	return indexes
}

func bindingsOnlyIn(o, other *facts.Outline) (bindings []*facts.Binding) {
	type name struct {
		owner, name, of string
		exported        bool
	}
	nameOf := func(o *facts.Outline, b *facts.Binding) name {
		n := name{name: b.Name, exported: b.Exported}
		if b.Parent >= 0 {
			n.owner = o.Symbols[b.Parent].Qualified
		}
		if b.Alias {
			n.of = o.Exprs.At(b.Value).Name
		}
		return n
	}
	kept := map[name]bool{}
	for i := range other.Bindings {
		kept[nameOf(other, &other.Bindings[i])] = true
	}
	for i := range o.Bindings {
		if !kept[nameOf(o, &o.Bindings[i])] {
			bindings = append(bindings, &o.Bindings[i])
		}
	}
	return bindings
}
