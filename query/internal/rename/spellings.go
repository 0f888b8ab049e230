package rename

import (
	"slices"

	"codetree/internal/code/resolve"
	"codetree/internal/lang/all"
	"codetree/internal/lang/table"
)

// findOtherSpellings lists the references that may reach the family by a name that is derived from its own.
func (r *renaming) findOtherSpellings() error {
	own := r.target.Outline.Language
	familyOf := func(language string) string { return all.Rulebooks{}.OfLanguage(language).Family }
	for _, l := range all.Languages {
		rules := l.Edits.Renames
		if rules == nil || rules.OtherSpellings == nil || familyOf(l.Name) != familyOf(own) {
			continue
		}
		if err := r.findSpellingsIn(l.Name, rules.OtherSpellings(r.target.Facts(), l.Name == own)); err != nil {
			return err
		}
	}
	names, err := r.project.resolver.OtherCases(r.target.Symbol)
	if err != nil {
		return err
	}
	return r.findSpellingsIn(own, names)
}

func (r *renaming) findSpellingsIn(language string, names []string) error {
	isInLanguage := func(path string) bool { return slices.Contains(table.DialectOf(path).Languages, language) }
	// A getter's field is what such a name seems to mean.
	isBesideTarget := func(s resolve.Symbol) bool { return s.Path == r.target.Path && !isInLanguage(s.Path) }
	for _, name := range names {
		references, err := r.project.resolver.Namesakes(name, r.symbols(), isInLanguage)
		if err != nil {
			return err
		}
		// The resolver may know such a reference by the symbol's own name.
		for _, ref := range slices.Concat(references, r.references) {
			mayReach := ref.Bearing != resolve.Unrelated || slices.ContainsFunc(ref.Others, isBesideTarget)
			if !mayReach || !isInLanguage(ref.Path) {
				continue
			}
			if err := r.listIfSpelled(ref, name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *renaming) listIfSpelled(ref resolve.Namesake, name string) error {
	source, _, err := r.project.open(ref.Path)
	if err != nil {
		return err
	}
	f := &file{Source: source}
	if offset := f.offset(ref.At); startsWithWord(f.Text[offset:], name) {
		r.elsewhere = append(r.elsewhere, f.siteAt(offset, OtherSpelling))
	}
	return nil
}
