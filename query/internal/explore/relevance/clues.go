package relevance

import (
	"bytes"
	"math"
	"path"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/internal/code/resolve"
	"codetree/internal/index/segment"
	"codetree/internal/project/role"
	"codetree/query/internal/explore/question"
	"codetree/query/internal/locate"
	"codetree/query/internal/view"
)

// clues gathers the evidence of one kind for each file. Clues add up as chances do, and so never reach 1.
type clues map[*candidate]float64

func either(a, b float64) float64 { return a + b - a*b }

func (found clues) add(c *candidate, strength float64) { found[c] = either(found[c], strength) }

// credit gives the strengths to the files as one of their signals.
func (found clues) credit(s Signal) {
	for c, strength := range found {
		c.signals[s] = strength
	}
}

// pointer is a clue to a symbol, or to a line and so to the symbol around it.
type pointer struct {
	signal       Signal
	symbol, line int
	strength     float64
}

func (c *candidate) pointAtSymbol(index int, s Signal, strength float64) {
	c.pointers = append(c.pointers, pointer{signal: s, symbol: index, strength: strength})
}

func (c *candidate) pointAtLine(line int, s Signal, strength float64) {
	c.pointers = append(c.pointers, pointer{signal: s, line: line, strength: strength})
}

func (r *ranker) followClues(similar []resolve.Symbol) error {
	r.followSimilar(similar)
	r.followPhrases()
	if err := r.followNames(); err != nil {
		return err
	}
	return r.followPlaces()
}

// followSimilar fuses another ranking by reciprocal rank, which needs no common scale.
func (r *ranker) followSimilar(similar []resolve.Symbol) {
	const halvedAt = 5
	for rank, symbol := range similar {
		if c := r.candidate(r.Snapshot.File(symbol.Path)); c != nil {
			strength := halvedAt / float64(halvedAt+rank)
			c.similar = max(c.similar, strength)
			c.pointAtSymbol(symbol.Index, similarInMeaning, strength)
		}
	}
}

// defining leaves out the files in which only minor symbols have the name.
func (p *Project) defining(name string) []*gitindex.File {
	return slices.DeleteFunc(p.Snapshot.Defining(name), func(f *gitindex.File) bool {
		found := false
		f.EachSymbol(func(_ int, s segment.Symbol) {
			owner, endsSo := bytes.CutSuffix(s.Qualified, []byte(name))
			found = found || endsSo && !s.Minor && (len(owner) == 0 || owner[len(owner)-1] == ':')
		})
		return !found
	})
}

// Named gives what a name may mean: definitions before prototypes, and product code before the rest.
// It gives nothing for a name that many files define.
func (p *Project) Named(name question.Name) ([]view.Definition, error) {
	if found := p.identified(name.ID); found != nil {
		return found, nil
	}
	own, qualifier := name.Parts[len(name.Parts)-1], ""
	files := slices.DeleteFunc(p.defining(own), func(f *gitindex.File) bool { return !p.Keep(f.Path) })
	if len(name.Parts) > 1 {
		qualifier = name.Parts[len(name.Parts)-2]
		owners := p.defining(qualifier)
		files = view.Prefer(files, func(f *gitindex.File) bool {
			return slices.Contains(owners, f) || view.Stem(f.Path) == qualifier
		})
	}
	files = view.Prefer(files, func(f *gitindex.File) bool { return f.Role == role.Product })
	if len(files) > maxDefiners {
		return nil, nil
	}
	var found []view.Definition
	for _, f := range files {
		outline, err := p.Snapshot.Outline(f)
		if err != nil {
			return nil, err
		}
		for i := range outline.Symbols {
			symbol := &outline.Symbols[i]
			if symbol.Name == own && symbol.Kind != facts.Heading && !symbol.Minor {
				found = append(found, view.At(f.Path, outline, i))
			}
		}
	}
	found = view.Prefer(found, func(d view.Definition) bool {
		ending := facts.Separator + qualifier + facts.Separator + own
		return qualifier != "" && strings.HasSuffix(facts.Separator+d.Facts().Qualified, ending)
	})
	return view.Prefer(found, func(d view.Definition) bool {
		return !d.Facts().Declaration && d.Facts().Kind != facts.Impl
	}), nil
}

// identified gives what an id stands for. It gives nothing if that is gone, so that the name is tried.
func (p *Project) identified(id string) []view.Definition {
	written, ref := locate.SplitID(id)
	f := p.Snapshot.File(strings.TrimPrefix(written, "./"))
	if files := p.filesAt(written); f == nil && len(files) == 1 {
		f = files[0]
	}
	if f == nil || !p.Keep(f.Path) {
		return nil
	}
	outline, err := p.Snapshot.Outline(f)
	if err != nil {
		return nil
	}
	return view.Select(f.Path, outline, ref.Matches)
}

// followNames credits the definitions of names. A name tells less the more files define it or use it.
func (r *ranker) followNames() error {
	found := clues{}
	for _, name := range r.question.NamesWithIDs() {
		// In a sentence, a plain word is a word. It is a name if it is all there is, or a report's subject.
		if !name.Code && !r.question.Fault && len(r.question.Names) > 1 {
			continue
		}
		definitions, err := r.Named(name)
		if owner := name.Parts[:len(name.Parts)-1]; err == nil && len(definitions) == 0 && len(owner) > 0 {
			// A member that is missing, or yet to be written, belongs with its type.
			definitions, err = r.Named(question.Name{Parts: owner})
			isNoType := func(d view.Definition) bool { return !d.Facts().Kind.IsType() }
			definitions = slices.DeleteFunc(definitions, isNoType)
		}
		if err != nil {
			return err
		}
		if len(definitions) == 0 {
			continue
		}
		strength := r.rarityOf(definitions[0].Facts().Name) / float64(len(definitions))
		isAsked := !r.question.Fault || name.ID != ""
		switch {
		case isAsked:
			strength = 1 / math.Sqrt(float64(len(definitions)))
		case !name.Code:
			strength *= plainNameStrength
		case !name.InTitle:
			strength *= bodyNameStrength
		}
		for _, d := range definitions {
			c := r.candidate(r.Snapshot.File(d.Path))
			found.add(c, strength)
			c.pointAtSymbol(d.Index, named, strength)
			if isAsked {
				c.pointAtSymbol(d.Index, askedFor, strength)
			}
		}
	}
	found.credit(fileNamed)
	return nil
}

// rarityOf runs from 1, for a name that one file uses, to 0 for one that all do.
func (r *ranker) rarityOf(name string) float64 {
	users, files := len(r.Snapshot.Mentioning(name)), r.Snapshot.CodeSize().Files
	return max(0, 1-math.Log(float64(max(1, users)))/math.Log(float64(files+2)))
}

// followPlaces credits paths and stack frames, the innermost of the project's own most.
func (r *ranker) followPlaces() error {
	found, depth := clues{}, 0.0
	for _, place := range slices.Concat(r.question.Places, modulePlaces(r.question.Names)) {
		files := r.filesAt(place.Path)
		for _, f := range files {
			c := r.candidate(f)
			if c == nil {
				continue
			}
			strength := 1 / (1 + frameDecay*depth) / float64(len(files))
			found[c] = max(found[c], strength)
			if err := r.markFrame(c, place, strength); err != nil {
				return err
			}
		}
		if place.Line > 0 && len(files) > 0 && files[0].Role == role.Product {
			depth++
		}
	}
	found.credit(filePlaced)
	return nil
}

// modulePlaces reads a.b.c as the paths a/b/c and a/b, which have no extension.
func modulePlaces(names []question.Name) (places []question.Place) {
	for _, name := range names {
		for n := len(name.Parts); n >= 2; n-- {
			places = append(places, question.Place{Path: strings.Join(name.Parts[:n], "/")})
		}
	}
	return places
}

// filesAt gives the files whose paths end most like a written one, which may come from another machine.
func (p *Project) filesAt(written string) (files []*gitindex.File) {
	parts := strings.Split(strings.TrimPrefix(written, "./"), "/")
	// The name alone is enough only if no folder is given, or the file is in none.
	most := 1
	for _, f := range p.Snapshot.ByStem()[view.Stem(written)] {
		own := strings.Split(f.Path, "/")
		if path.Ext(written) == "" {
			own[len(own)-1] = view.Stem(f.Path)
		}
		shared := 0
		for shared < min(len(own), len(parts)) && own[len(own)-1-shared] == parts[len(parts)-1-shared] {
			shared++
		}
		if shared < min(2, len(own), len(parts)) || shared < most {
			continue
		}
		if shared > most {
			most, files = shared, nil
		}
		files = append(files, f)
	}
	if len(files) > maxDefiners {
		return nil
	}
	return files
}

// markFrame trusts a frame's function over its line, since the trace may be from another version.
func (r *ranker) markFrame(c *candidate, place question.Place, strength float64) error {
	if place.Line == 0 && place.Function == "" {
		return nil
	}
	outline, err := r.Snapshot.Outline(c.File)
	if err != nil {
		return err
	}
	nearest, distance := -1, math.MaxInt
	for i := range outline.Symbols {
		symbol := &outline.Symbols[i]
		away := max(0, int(symbol.Start.Line)-place.Line, place.Line-int(symbol.End.Line))
		if symbol.Name == place.Function && !symbol.Minor && away < distance {
			nearest, distance = i, away
		}
	}
	signals := []Signal{inFrame}
	if r.question.Brief {
		// One line has no stack trace, so the place is its subject.
		signals = append(signals, askedFor)
	}
	for _, s := range signals {
		if nearest >= 0 && distance > 0 {
			c.pointAtSymbol(nearest, s, strength)
		} else if place.Line > 0 {
			c.pointAtLine(place.Line, s, strength)
		}
	}
	return nil
}
