// Package patch writes a diff for a reviewer: in parts, one for each symbol that changed and one for the rest of
// each file.
//
// Every line on both sides belongs to exactly one unit, which is a symbol or else the file. A unit's lines are
// compared with those of the unit that it was before, wherever that stood. So no changed line is left out, a move
// costs one line, and no hunk straddles two functions.
package patch

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"codetree/diffing"
	"codetree/internal/base/align"
	"codetree/internal/code/facts"
	"codetree/query/internal/mask"
)

// Renamed is the change of a symbol that has much the same lines as one that its file has lost.
const Renamed diffing.Change = "renamed"

const (
	formattingOnly = "formatting only"
	valuesHidden   = "*** hides values until the pattern is this file's name"
)

// Part is what happened to one symbol, or to the rest of a file.
type Part struct {
	// File indexes the pairs that were compared.
	File int
	// Path is the file's name: the earlier one for what was removed from it.
	Path string
	// Symbol is as it is now, or as it was if it was removed. It is nil for the rest of a file.
	Symbol *facts.Symbol
	Change diffing.Change
	// Moved is set if the symbol is in another file or place. OldID is set if its id changed for any other
	// reason than a new name for the file.
	Moved bool
	OldID string
	// Remark says why changed lines are not shown, or not whole.
	Remark string
	Hunks  []Hunk
	// Changes index the file's changes to symbols. Each is with the part that has the symbol's name, if there is one.
	Changes []int

	Risk Risk
	// changesHeader is set if one of Changes removes a symbol or alters its signature.
	changesHeader bool
}

// Size counts the lines of the hunks, or is 1 for a part without any.
func (p *Part) Size() int {
	size := 0
	for _, h := range p.Hunks {
		size += len(h.Lines)
	}
	return max(size, 1)
}

// HunksIn gives the hunks' lines from one index up to another.
func (p *Part) HunksIn(from, to int) []Hunk {
	var hunks []Hunk
	for _, h := range p.Hunks {
		size := len(h.Lines)
		if max(from, 0) < min(to, size) {
			h.Lines = h.Lines[:min(to, size)]
			hunks = append(hunks, h.from(max(from, 0)))
		}
		from, to = from-size, to-size
	}
	return hunks
}

// Options say how files are read.
type Options struct {
	// Dialect gives a path's language.
	Dialect func(path string) *facts.Dialect
	// Named reports whether the caller asked for this very file. All of its changes are then shown as they are.
	Named func(path string) bool
}

// Parts gives the parts of each pair, in the order of their lines. Every pair has at least one.
// compared is what diffing.Symbols gave for the pairs.
func Parts(ctx context.Context, pairs []diffing.FilePair, compared []diffing.FileChanges, o Options) ([]Part, error) {
	files := make([]*file, len(pairs))
	for i := range pairs {
		files[i] = newFile(i, &pairs[i], o)
	}
	pairUnits(files, compared)
	var parts []Part
	for i, f := range files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		parts = append(parts, f.parts(compared[i].Symbols)...)
	}
	return parts, nil
}

// file is a pair of versions.
type file struct {
	index         int
	pair          *diffing.FilePair
	before, after *side
	// named and generated say whether all or none of its lines are shown.
	named, generated bool
}

func newFile(index int, pair *diffing.FilePair, o Options) *file {
	f := &file{index: index, pair: pair, named: o.Named(pair.Path())}
	f.generated = !f.named && isGenerated(pair)
	f.before, f.after = newSide(f, pair.Before, o), newSide(f, pair.After, o)
	return f
}

func (f *file) parts(changes []diffing.SymbolChange) []Part {
	var parts []Part
	places := map[*unit]int{}
	remark := f.remarkInPlaceOfLines()
	if remark == "" {
		for _, u := range f.comparedUnits() {
			if part := u.compare(); len(part.Hunks) > 0 || part.Moved || part.Remark != "" {
				if f.hidesValuesIn(part.Hunks) {
					part.Remark = valuesHidden
				}
				places[u] = len(parts)
				parts = append(parts, part)
			}
		}
	}
	if len(parts) == 0 {
		parts = []Part{{File: f.index, Path: f.pair.Path(), Remark: cmp.Or(remark, f.whyNoParts())}}
	}
	for i, c := range changes {
		part := &parts[places[f.unitOf(c)]]
		part.Changes = append(part.Changes, i)
		if (c.Change == diffing.Signature || c.Change == diffing.Removed) && !c.Before.Local {
			part.changesHeader = true
		}
	}
	return parts
}

func (f *file) hidesValuesIn(hunks []Hunk) bool {
	masked := f.before.shown != f.before.text || f.after.shown != f.after.text
	hasMark := func(line string) bool { return strings.Contains(line, mask.Mark) }
	return masked && slices.ContainsFunc(hunks, func(h Hunk) bool { return slices.ContainsFunc(h.Lines, hasMark) })
}

func (f *file) remarkInPlaceOfLines() string {
	if f.generated {
		return "generated; " + f.countLines()
	}
	modified := f.before.path == f.after.path
	if modified && !f.named && sameButForSpacing(f.before.everyLine(), f.after.everyLine()) {
		return formattingOnly
	}
	return ""
}

func (f *file) whyNoParts() string {
	for _, u := range f.before.units {
		if u.partner != nil && u.partner.side != f.after {
			return "symbols moved out"
		}
	}
	if f.before.path == f.after.path {
		return "only blank lines, line ends or encoding"
	}
	return ""
}

// unitOf gives the compared unit that has a changed symbol's name. A generated file has none.
func (f *file) unitOf(c diffing.SymbolChange) *unit {
	if c.After != nil {
		return f.after.ownerOf(c.After)
	}
	u := f.before.ownerOf(c.Before)
	if u != nil && u.partner != nil {
		return u.partner
	}
	return u
}

// comparedUnits gives the later side's units, and then those of the earlier side that have no successor.
func (f *file) comparedUnits() []*unit {
	units := append([]*unit{}, f.after.units...)
	for _, u := range f.before.units {
		if u.partner == nil {
			units = append(units, u)
		}
	}
	return units
}

func (f *file) countLines() string {
	var added, removed int
	for _, c := range align.Lines(f.before.everyLine().texts(), f.after.everyLine().texts()) {
		added += c.NewTo - c.NewFrom
		removed += c.To - c.From
	}
	return fmt.Sprintf("+%d -%d", added, removed)
}

// compare describes a unit of the later side, or one of the earlier side that is gone.
func (u *unit) compare() Part {
	f, was := u.side.file, u.partner
	part := Part{File: f.index, Path: f.pair.Path(), Symbol: u.symbol}
	switch {
	case u.side == f.before:
		part.Change, part.Hunks = diffing.Removed, wholeHunks(u, '-')
		if u.symbol != nil {
			part.Path = u.side.path
		}
		return part
	case was == nil:
		part.Change, part.Hunks = diffing.Added, wholeHunks(u, '+')
		return part
	}
	part.Hunks = hunksBetween(was, u)
	if len(part.Hunks) > 0 && !f.named && u.keepsItsChildren() && sameButForSpacing(was.own(), u.own()) {
		part.Hunks, part.Remark = nil, formattingOnly
	}
	if u.symbol == nil {
		if part.Remark != "" {
			part.Remark += " at the top level"
		}
		return part
	}
	part.Moved = !u.inPlace
	if was.side.file != f && part.Moved || was.symbol.Qualified != u.symbol.Qualified {
		part.OldID = was.symbol.ID(was.side.path)
	}
	switch {
	case len(part.Hunks) == 0:
	case was.symbol.Name != u.symbol.Name:
		part.Change = Renamed
	case was.symbol.Signature != u.symbol.Signature:
		part.Change = diffing.Signature
	default:
		part.Change = diffing.Body
	}
	return part
}
