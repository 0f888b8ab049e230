// Package align finds what differs between two lists of lines.
package align

import (
	"sort"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Change replaces before[From:To] with after[NewFrom:NewTo].
type Change struct{ From, To, NewFrom, NewTo int }

// anchorDepth bounds how often a stretch is split again, and so the time: each level is O(n log n).
const anchorDepth = 8

// Lines lists the changes that turn one list of lines into another, in order.
//
// The library's search is exact up to about a hundred differing lines, and gives up on the middle
// of anything larger. So long stretches are first split at lines that occur once on each side, as
// patience diff does.
func Lines(before, after []string) []Change {
	a := aligner{before: before, after: after}
	a.split(Change{0, len(before), 0, len(after)}, anchorDepth)
	return a.changes
}

type aligner struct {
	before, after []string
	changes       []Change
}

func (a *aligner) split(c Change, depth int) {
	const exactLines = 100
	c = a.trim(c)
	if c.From == c.To || c.NewFrom == c.NewTo {
		a.add(c)
		return
	}
	var anchors []pair
	if depth > 0 && c.To-c.From+c.NewTo-c.NewFrom > exactLines {
		anchors = LongestRising(a.uniquePairs(c), func(p pair) int { return p.after })
	}
	if len(anchors) == 0 {
		for _, d := range lcs.DiffLines(a.before[c.From:c.To], a.after[c.NewFrom:c.NewTo]) {
			a.add(Change{c.From + d.Start, c.From + d.End, c.NewFrom + d.ReplStart, c.NewFrom + d.ReplEnd})
		}
		return
	}
	for _, anchor := range anchors {
		a.split(Change{c.From, anchor.before, c.NewFrom, anchor.after}, depth-1)
		c.From, c.NewFrom = anchor.before+1, anchor.after+1
	}
	a.split(c, depth-1)
}

// trim drops the lines that both sides start or end with.
func (a *aligner) trim(c Change) Change {
	for c.From < c.To && c.NewFrom < c.NewTo && a.before[c.From] == a.after[c.NewFrom] {
		c.From++
		c.NewFrom++
	}
	for c.From < c.To && c.NewFrom < c.NewTo && a.before[c.To-1] == a.after[c.NewTo-1] {
		c.To--
		c.NewTo--
	}
	return c
}

func (a *aligner) add(c Change) {
	if c.From < c.To || c.NewFrom < c.NewTo {
		a.changes = append(a.changes, c)
	}
}

// pair holds the indexes of one item on both sides.
type pair struct{ before, after int }

// uniquePairs finds the lines that occur once on each side, in the order of the earlier side.
func (a *aligner) uniquePairs(c Change) []pair {
	type tally struct{ before, after, afterIndex int32 }
	ids := make(map[string]int32, c.To-c.From)
	var tallies []tally
	lineIDs := make([]int32, c.To-c.From)
	for i, line := range a.before[c.From:c.To] {
		id, seen := ids[line]
		if !seen {
			id = int32(len(tallies))
			ids[line] = id
			tallies = append(tallies, tally{})
		}
		tallies[id].before++
		lineIDs[i] = id
	}
	for i := c.NewFrom; i < c.NewTo; i++ {
		if id, seen := ids[a.after[i]]; seen {
			tallies[id].after++
			tallies[id].afterIndex = int32(i)
		}
	}
	var pairs []pair
	for i, id := range lineIDs {
		if t := tallies[id]; t.before == 1 && t.after == 1 {
			pairs = append(pairs, pair{c.From + i, int(t.afterIndex)})
		}
	}
	return pairs
}

// LongestRising keeps as many of the items as can stay in order by their rank.
func LongestRising[T any](items []T, rank func(T) int) []T {
	var tails []int // tails[n] ends the best run of n+1 items
	previous := make([]int, len(items))
	for i, item := range items {
		n := sort.Search(len(tails), func(n int) bool { return rank(items[tails[n]]) > rank(item) })
		if n > 0 {
			previous[i] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, i)
		}
		tails[n] = i
	}
	if len(tails) == 0 {
		return nil
	}
	run := make([]T, len(tails))
	for n, i := len(tails)-1, tails[len(tails)-1]; n >= 0; n, i = n-1, previous[i] {
		run[n] = items[i]
	}
	return run
}
