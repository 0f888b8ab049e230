package rename

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/query/internal/view"
)

// spot is where a name starts.
type spot struct {
	path string
	at   facts.Position
}

func spotOf(d view.Definition) spot {
	return spot{d.Path, facts.Position{Line: d.Facts().NameLine, Column: d.Facts().NameColumn}}
}

// gatherFamily finds the definitions that must keep one name, and the references by that name.
func (r *renaming) gatherFamily() error {
	pending := []resolve.Symbol{r.target.Symbol}
	for len(pending) > 0 {
		for _, s := range pending {
			if err := r.addWithRelatives(s); err != nil {
				return err
			}
		}
		var err error
		r.references, err = r.project.resolver.Namesakes(r.from, r.symbols(), r.reaches)
		if err != nil {
			return err
		}
		pending, err = r.tied()
		if err != nil {
			return err
		}
	}
	return nil
}

// reaches is false for a file in which the name cannot stand for the target.
func (r *renaming) reaches(file string) bool {
	isPrivate := r.rules.IsExported != nil && !r.rules.IsExported(r.from)
	isCode := path.Ext(file) == path.Ext(r.target.Path)
	return !isPrivate || !isCode || path.Dir(file) == path.Dir(r.target.Path)
}

func (r *renaming) addWithRelatives(s resolve.Symbol) error {
	if r.inFamily[s] {
		return nil
	}
	family, err := r.project.resolver.Family(s)
	if err != nil {
		return err
	}
	var doubtful []resolve.Symbol
	for _, relative := range family.Relatives {
		if !relative.Resolved {
			r.doubtful[relative.Symbol], doubtful = true, append(doubtful, relative.Symbol)
		} else if err := r.add(relative.Symbol); err != nil {
			return err
		}
	}
	for _, exposed := range family.Exposed {
		if err := r.checkLibraries(exposed); err != nil {
			return err
		}
	}
	for _, each := range doubtful {
		if !r.withPossible {
			break
		}
		if err := r.addWithRelatives(each); err != nil {
			return err
		}
	}
	return nil
}

// add takes a type's constructors along where they have its name.
func (r *renaming) add(s resolve.Symbol) error {
	d, err := r.project.load(s)
	if err != nil || r.inFamily[s] {
		return err
	}
	r.family, r.inFamily[s] = append(r.family, d), true
	if !d.Facts().Kind.IsType() {
		return nil
	}
	for _, name := range []string{r.from, "~" + r.from} {
		constructors, err := r.definitions(name, isConstructor)
		if err != nil {
			return err
		}
		for _, c := range constructors {
			owner, _, err := r.project.resolver.Owner(c.Symbol)
			if err != nil {
				return err
			}
			if owner == s && !r.inFamily[c.Symbol] {
				r.family, r.inFamily[c.Symbol] = append(r.family, c), true
			}
		}
	}
	return nil
}

// definitions gives the project's symbols of a name that keep accepts.
func (r *renaming) definitions(name string, keep func(*facts.Symbol) bool) (found []view.Definition, err error) {
	for _, file := range r.project.Defining(name) {
		outline, err := r.project.Outline(file)
		if err != nil {
			return nil, err
		}
		found = append(found, view.Select(file, outline, func(s *facts.Symbol) bool {
			return s.Name == name && keep(s)
		})...)
	}
	return found, nil
}

// tied gives the definitions that share a written name with the family: those that one import brings in with it,
// a struct's typedef, and those that are named by a reference to it, as Go's embedded fields are.
func (r *renaming) tied() (found []resolve.Symbol, err error) {
	references := map[spot][]resolve.Namesake{}
	for _, ref := range r.references {
		references[spot{ref.Path, ref.At}] = append(references[spot{ref.Path, ref.At}], ref)
		if ref.Bearing == resolve.Certain && ref.Role == facts.RoleImport {
			found = append(found, ref.Others...)
		}
	}
	for _, s := range found {
		d, err := r.project.load(s)
		if err != nil {
			return nil, err
		}
		r.note("%s is renamed too, since one import names both", d.ID())
	}
	alternatives, err := r.usedTogether()
	if err != nil {
		return nil, err
	}
	found = append(found, alternatives...)
	if own := r.target.Facts(); r.rules.TypedefsFollowTags && own.Kind.IsType() {
		twins, err := r.definitions(r.from, func(s *facts.Symbol) bool {
			isPair := (s.Kind == facts.TypeAlias) != (own.Kind == facts.TypeAlias)
			return isPair && s.Kind.IsType() && s.Qualified == own.Qualified
		})
		if err != nil {
			return nil, err
		}
		for _, twin := range twins {
			if rulesOf(twin.Outline.Language).TypedefsFollowTags && !r.inFamily[twin.Symbol] {
				found = append(found, twin.Symbol)
			}
		}
	}
	repeats, err := r.repeatedTypedefs()
	if err != nil {
		return nil, err
	}
	found = append(found, repeats...)
	fields, err := r.definitions(r.from, func(s *facts.Symbol) bool { return s.Kind == facts.Field })
	for _, field := range fields {
		// The alternatives of a union may each declare the field.
		isRepeat := field.Path == r.target.Path && field.Facts().Qualified == r.target.Facts().Qualified
		if isRepeat && r.target.Facts().Kind == facts.Field && !r.inFamily[field.Symbol] {
			found = append(found, field.Symbol)
		}
		for _, ref := range references[spotOf(field)] {
			switch {
			case ref.Role != facts.RoleType:
			case ref.Bearing == resolve.Certain && !r.inFamily[field.Symbol]:
				found = append(found, field.Symbol)
			case ref.Bearing != resolve.Certain && r.inFamily[field.Symbol]:
				return nil, fmt.Errorf("%s has the name of the type that it embeds: rename that type", field.ID())
			}
		}
	}
	return found, err
}

// usedTogether gives the members that one expression uses together with the family's, as those of a union are.
func (r *renaming) usedTogether() (found []resolve.Symbol, err error) {
	for _, ref := range r.references {
		if ref.Bearing != resolve.Certain || !ref.IsMember || ref.Role == facts.RoleImport || !r.isMember {
			continue
		}
		for _, s := range ref.Others {
			d, err := r.project.load(s)
			if err != nil {
				return nil, err
			}
			if kind := d.Facts().Kind; kind == facts.Field || kind == facts.Method {
				r.note("%s is renamed too, since one expression uses both", d.ID())
				found = append(found, s)
			}
		}
	}
	return found, nil
}

// repeatedTypedefs gives the typedefs in other headers that say the same as the target.
func (r *renaming) repeatedTypedefs() (found []resolve.Symbol, err error) {
	isHeader := func(file string) bool { return strings.HasPrefix(path.Ext(file), ".h") }
	own := r.target.Facts()
	if !r.rules.TypedefsFollowTags || own.Kind != facts.TypeAlias || !isHeader(r.target.Path) {
		return nil, nil
	}
	repeats, err := r.definitions(r.from, func(s *facts.Symbol) bool {
		return s.Kind == own.Kind && s.Qualified == own.Qualified && s.Signature == own.Signature
	})
	for _, d := range repeats {
		if isHeader(d.Path) && !r.inFamily[d.Symbol] {
			found = append(found, d.Symbol)
		}
	}
	return found, err
}

// checkLibraries refuses a method that a library needs, and warns of one that it may need.
func (r *renaming) checkLibraries(s resolve.Symbol) error {
	d, err := r.project.load(s)
	if err != nil {
		return err
	}
	above, err := r.project.resolver.Supertypes(s)
	if err != nil {
		return err
	}
	library := "a library's interface"
	if len(above.Outside) > 0 {
		library = strings.Join(above.Outside, " or ") + ", which is not the project's,"
	}
	if r.rules.LibraryNeeds != nil {
		if r.rules.LibraryNeeds(r.from) {
			return fmt.Errorf("%s needs %s by that name", library, d.ID())
		}
	} else if len(above.Sites) == 0 {
		isMarked, err := r.saysItOverrides(d)
		if err != nil {
			return err
		}
		if isMarked {
			return fmt.Errorf("%s needs %s by that name", library, d.ID())
		}
	}
	isPrivate := !d.Facts().Exported && !strings.HasPrefix(r.from, "_")
	if len(above.Outside) > 0 && len(above.Sites) == 0 && !isPrivate {
		r.note("check that %s has no %s that %s overrides", library, r.from, d.Facts().Qualified)
	}
	return nil
}

func (r *renaming) saysItOverrides(d view.Definition) (bool, error) {
	source, _, err := r.project.open(d.Path)
	if err != nil {
		return false, err
	}
	s := d.Facts()
	start, name := source.At(int(s.Start.Line), int(s.Start.Column)), source.At(int(s.NameLine), int(s.NameColumn))
	header := strings.FieldsFunc(source.Text[start:max(start, name)]+" "+s.Signature, func(c rune) bool {
		return c != '@' && !inName(c)
	})
	isMark := func(word string) bool { return slices.Contains(strings.Fields(r.rules.OverrideMarks), word) }
	return slices.ContainsFunc(header, isMark), nil
}
