package edit

import (
	"slices"
	"strings"

	"codetree/internal/base/align"
)

// hunk replaces Length bytes at an offset.
type hunk struct {
	At     int    `json:"at"`
	Length int    `json:"length"`
	Bytes  []byte `json:"bytes,omitempty"`
}

// delta gives the hunks that turn one file's bytes into another's.
func delta(from, to []byte) (hunks []hunk) {
	start, end := sharedEnds(from, to)
	old := slices.Collect(strings.Lines(string(from[start : len(from)-end])))
	now := slices.Collect(strings.Lines(string(to[start : len(to)-end])))
	at, line := start, 0
	for _, c := range align.Lines(old, now) {
		for _, kept := range old[line:c.From] {
			at += len(kept)
		}
		gone, come := []byte(strings.Join(old[c.From:c.To], "")), []byte(strings.Join(now[c.NewFrom:c.NewTo], ""))
		head, tail := sharedEnds(gone, come)
		hunks = append(hunks, hunk{at + head, len(gone) - head - tail, come[head : len(come)-tail]})
		at, line = at+len(gone), c.To
	}
	return hunks
}

// sharedEnds counts the bytes that a and b both start with, and of the rest those that both end with.
func sharedEnds(a, b []byte) (start, end int) {
	shorter := min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start, end
}

// patched applies hunks, which come from a file and so may be anything.
func patched(from []byte, hunks []hunk) ([]byte, error) {
	out, at := make([]byte, 0, len(from)), 0
	for _, h := range hunks {
		if h.At < at || h.Length < 0 || h.Length > len(from)-h.At {
			return nil, errDamaged
		}
		out = append(append(out, from[at:h.At]...), h.Bytes...)
		at = h.At + h.Length
	}
	return append(out, from[at:]...), nil
}
