package facts

import "sort"

// Gap is a run of lines that were only partly understood: a definition or a reference on them may be missing.
type Gap struct {
	// First and Last are lines, and both belong to the gap.
	First, Last int32
	Cause       Cause
}

// Cause says why there is a gap. Stored formats hold these numbers. Where two causes meet, the greater counts.
type Cause uint8

// The causes.
const (
	// Skipped is valid code that was hidden from the grammar, such as "#if 0" or a macro used as an attribute.
	Skipped Cause = iota
	// TooDeep is code nested past the limit of the parser or of an extractor.
	TooDeep
	// SyntaxError is text that did not fit the grammar.
	SyntaxError
	// Conflict is an unresolved merge, from its first marker to its last.
	Conflict
	causeCount
)

// String names the cause for a reply.
func (c Cause) String() string {
	return [...]string{"code that the parser skips", "nesting too deep", "syntax error", "merge conflict"}[c]
}

// Gaps lists the gaps of a file in order. They do not overlap.
// It is no field of Outline, since that would make Gap part of the released API.
func Gaps(o *Outline) []Gap { return o.gaps }

// SetGaps gives an outline that is being built its gaps, which must be in order and must not overlap.
func SetGaps(o *Outline, gaps []Gap) { o.gaps = gaps }

// GapAt gives the gap that holds a line, if there is one.
func GapAt(o *Outline, line int) (Gap, bool) {
	i := sort.Search(len(o.gaps), func(i int) bool { return int(o.gaps[i].Last) >= line })
	if i == len(o.gaps) || int(o.gaps[i].First) > line {
		return Gap{}, false
	}
	return o.gaps[i], true
}
