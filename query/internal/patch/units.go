package patch

import (
	"strconv"
	"sync"

	"codetree/diffing"
	"codetree/internal/base/align"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/query/internal/mask"
)

// side is one version of a file. It has no units if there is no such version.
type side struct {
	file *file
	path string
	// shown is text with the passwords of a settings file hidden.
	text, shown *textfile.Text
	outline     *facts.Outline
	// units has the file's own first, and then its symbols' in source order.
	units []*unit
	// owners has the unit of each line, counted from 1.
	owners []*unit
	// shapes parses the text, which is seldom needed.
	shapes func() [][]shape
}

// unit is a symbol with its doc comment, or a whole file.
type unit struct {
	side        *side
	symbol      *facts.Symbol
	first, last int
	parent      *unit
	children    []*unit
	// lines are those that no child has.
	lines []int
	// partner is the same unit on the other side.
	partner *unit
	// inPlace is set on the later side, if the unit has the same parent and the same order among its siblings.
	inPlace bool
}

func newSide(f *file, v diffing.Version, o Options) *side {
	s := &side{file: f, path: v.Path, text: &textfile.Text{Bytes: v.Text}, outline: v.Outline}
	s.shown = s.text
	if v.Path == "" || f.generated {
		return s
	}
	if !f.named {
		s.shown = mask.Text(v.Path, s.text)
	}
	s.shapes = sync.OnceValue(func() [][]shape { return shapesOf(o.Dialect(v.Path), s.text) })
	root := &unit{side: s, first: 1, last: s.text.LineCount()}
	s.units = []*unit{root}
	bySymbol := make([]*unit, len(v.Outline.Symbols))
	for i := range v.Outline.Symbols {
		symbol, parent := &v.Outline.Symbols[i], root
		if symbol.Parent >= 0 {
			parent = bySymbol[symbol.Parent]
		}
		if facts.IsDetail(symbol) {
			bySymbol[i] = parent
			continue
		}
		// What a function defines is read with it.
		if symbol.Local || parent == nil || parent.symbol != nil && parent.symbol.Kind.IsCallable() {
			continue
		}
		u := &unit{side: s, symbol: symbol, parent: parent, first: int(symbol.Start.Line), last: int(symbol.End.Line)}
		if line := int(symbol.DocStart.Line); line > 0 {
			u.first = min(u.first, line)
		}
		bySymbol[i], s.units = u, append(s.units, u)
	}
	return s
}

// pairUnits finds each unit's partner, drops the units that read better as lines of their parents, and shares out
// the lines.
func pairUnits(files []*file, compared []diffing.FileChanges) {
	// Files with the same bytes share their symbols.
	type place struct {
		path   string
		symbol *facts.Symbol
	}
	earlier := map[place]*unit{}
	for _, f := range files {
		for _, u := range f.before.units {
			earlier[place{f.before.path, u.symbol}] = u
		}
	}
	for i, f := range files {
		for _, u := range f.after.units {
			origin := place{path: f.before.path}
			if u.symbol != nil {
				origin.symbol, origin.path = compared[i].Origin(u.symbol)
			}
			if was := earlier[origin]; was != nil {
				u.partner, was.partner = was, u
			}
		}
	}
	for _, f := range files {
		f.pairRenamed()
	}
	for _, f := range files {
		f.before.shareLines()
		f.after.shareLines()
	}
	for _, f := range files {
		for _, u := range f.after.units {
			u.markChildrenInPlace()
		}
	}
}

// pairRenamed matches the symbols that a file lost with those that it gained, as if each were a file.
func (f *file) pairRenamed() {
	byName := map[string]*unit{}
	unpaired := func(s *side) (versions []diffing.Version) {
		for _, u := range s.units {
			if u.partner == nil && u.symbol != nil && u.standsAlone() {
				name := strconv.Itoa(len(byName))
				byName[name] = u
				versions = append(versions, diffing.Version{Path: name, Text: s.text.Lines(u.first, u.last)})
			}
		}
		return versions
	}
	for _, pair := range diffing.PairFiles(unpaired(f.before), unpaired(f.after)) {
		was, is := byName[pair.Before.Path], byName[pair.After.Path]
		if was != nil && is != nil && was.symbol.Kind == is.symbol.Kind {
			was.partner, is.partner = is, was
		}
	}
}

// standsAlone is false of a constant, a field or a prototype on one line, which says little without its neighbours.
func (u *unit) standsAlone() bool {
	s := u.symbol
	hasBody := s.Kind.IsCallable() && s.Kind != facts.Macro && !s.Declaration
	return hasBody || s.End.Line > s.Start.Line
}

func (u *unit) deservesPart() bool {
	if u.symbol == nil {
		return true
	}
	if u.partner != nil {
		return u.standsAlone() || u.partner.standsAlone()
	}
	// What came or went with its parent is shown in one piece with it.
	return u.standsAlone() && u.parent.partner != nil
}

func (s *side) shareLines() {
	s.owners = make([]*unit, s.text.LineCount()+1)
	candidates := s.units
	s.units = nil
	kept := map[*unit]bool{}
	for _, u := range candidates {
		for u.parent != nil && !kept[u.parent] {
			u.parent = u.parent.parent
		}
		if !u.deservesPart() {
			continue
		}
		kept[u], s.units = true, append(s.units, u)
		if u.parent != nil {
			u.parent.children = append(u.parent.children, u)
		}
		for line := u.first; line <= min(u.last, len(s.owners)-1); line++ {
			s.owners[line] = u
		}
	}
	for line, u := range s.owners {
		if u != nil {
			u.lines = append(u.lines, line)
		}
	}
}

func (s *side) ownerOf(symbol *facts.Symbol) *unit {
	if line := int(symbol.NameLine); line > 0 && line < len(s.owners) {
		return s.owners[line]
	}
	return nil
}

// markChildrenInPlace finds the most children that can have stayed where they were.
func (u *unit) markChildrenInPlace() {
	var stayed []*unit
	for _, child := range u.children {
		if child.partner != nil && u.partner != nil && child.partner.parent == u.partner {
			stayed = append(stayed, child)
		}
	}
	position := func(child *unit) int {
		start := child.partner.symbol.Start
		return child.partner.side.text.Offset(int(start.Line)) + int(start.Column)
	}
	for _, child := range align.LongestRising(stayed, position) {
		child.inPlace = true
	}
}

// keepsItsChildren reports whether each child that is in place has the same text of its parent above it.
func (u *unit) keepsItsChildren() bool {
	for _, stretch := range stretchesOf(u.partner, u) {
		if stretch.before.unspaced() != stretch.after.unspaced() {
			return false
		}
	}
	return true
}
