package main

import (
	"maps"
	"slices"

	"codetree/bench/accuracy/truth"
	"codetree/query"
)

// What codetree says of a true site that it does not list as resolved or possible.
const (
	absent   = "absent"
	noSymbol = "no symbol"
)

// verdict is what the compiler says of a line, for one definition.
type verdict int

const (
	isTrue verdict = iota
	isFalse
	// isOverride is a use of something that the definition overrides, or that overrides it.
	isOverride
	// isThroughValue is a possible call through a value, of a function that is stored somewhere.
	isThroughValue
	// The rest are not judged.
	isOptional
	isUncompiled
	isSkipped
	isUnbound
)

// judgement is about one definition and one line, which the compiler or codetree links to it.
type judgement struct {
	target *truth.Definition
	line   truth.Line
	// listed is codetree's site. For one that it lacks, Certainty is absent or noSymbol.
	listed  listedSite
	verdict verdict
}

// judge gives a judgement for each true site and each listed one.
func judge(t *truth.Truth, found answers) []judgement {
	var judgements []judgement
	for _, d := range definitionsOf(t) {
		if d.Kind == truth.Other {
			continue
		}
		sites, hasSymbol := found[d]
		listed := map[truth.Line]listedSite{}
		for line := range d.Sites {
			switch {
			case len(d.Demanded(line)) == 0:
			case hasSymbol:
				listed[line] = listedSite{Certainty: absent}
			default:
				listed[line] = listedSite{Certainty: noSymbol}
			}
		}
		for _, site := range sites {
			if line := (truth.Line{Path: site.Path, Number: site.Line}); listed[line].Certainty != query.Resolved {
				listed[line] = site
			}
		}
		family := d.Family()
		for _, line := range slices.SortedFunc(maps.Keys(listed), compareLines) {
			j := judgement{target: d, line: line, listed: listed[line]}
			j.verdict = verdictOf(t, j, family)
			judgements = append(judgements, j)
		}
	}
	return judgements
}

func verdictOf(t *truth.Truth, j judgement, family map[*truth.Definition]bool) verdict {
	d, line := j.target, j.line
	isMarkedOptional := slices.ContainsFunc(d.Sites[line], func(s truth.Site) bool { return s.Kind == truth.Optional })
	// A field's initial value may be listed as a write.
	isInitialiser := d.Kind == truth.Field && d.Places[0].Line == line
	switch {
	case len(d.Demanded(line)) > 0:
		return isTrue
	case isMarkedOptional || isInitialiser:
		return isOptional
	case !t.Files[line.Path]:
		return isUncompiled
	case t.Skipped[line]:
		return isSkipped
	case t.Unknown[truth.Name{Line: line, Text: d.Name}]:
		return isUnbound
	}
	for relative := range family {
		if len(relative.Sites[line]) > 0 {
			return isOverride
		}
	}
	if d.Stored && t.Indirect[line] && j.listed.Certainty == query.Possible {
		return isThroughValue
	}
	return isFalse
}

// tally counts the judgements about functions, or those about fields.
type tally struct {
	// trueSites is all that the compiler demands. The next four are those that codetree lists, and the ones it adds.
	trueSites                    int
	resolvedTrue, possibleTrue   int
	resolvedFalse, possibleFalse int
	// apart counts the listed sites that are neither true nor false, by verdict.
	apart map[verdict]int
	// Of the true sites that are resolved, these have the right access and the right column.
	rightAccess, rightColumn int
}

func tallyOf(judgements []judgement, kind string) tally {
	n := tally{apart: map[verdict]int{}}
	for _, j := range judgements {
		if j.target.Kind != kind {
			continue
		}
		switch {
		case j.verdict == isTrue:
			n.addTrue(j)
		case j.isWronglyResolved():
			n.resolvedFalse++
		case j.verdict == isFalse:
			n.possibleFalse++
		default:
			n.apart[j.verdict]++
		}
	}
	return n
}

func (n *tally) addTrue(j judgement) {
	n.trueSites++
	switch j.listed.Certainty {
	case query.Possible:
		n.possibleTrue++
	case query.Resolved:
		n.resolvedTrue++
		if j.hasRightAccess() {
			n.rightAccess++
		}
		if slices.ContainsFunc(j.target.Sites[j.line], func(s truth.Site) bool { return s.Column == j.listed.Column }) {
			n.rightColumn++
		}
	}
}

// isWronglyResolved includes the sites of an override, which may only ever be possible.
func (j judgement) isWronglyResolved() bool {
	return j.listed.Certainty == query.Resolved && (j.verdict == isFalse || j.verdict == isOverride)
}

// hasRightAccess takes a line that both reads and writes a field for a write.
func (j judgement) hasRightAccess() bool {
	has := func(kind string) bool {
		return slices.ContainsFunc(j.target.Sites[j.line], func(s truth.Site) bool { return s.Kind == kind })
	}
	switch j.listed.Access {
	case truth.Write:
		return has(truth.Write) || has(truth.Use)
	case truth.Read:
		return !has(truth.Write)
	}
	return false
}
