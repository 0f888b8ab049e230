package diffing

import (
	"bytes"
	"cmp"
	"path"
	"slices"
)

// leastSimilarity makes one file or symbol the successor of another.
const leastSimilarity = 0.5

// PairFiles pairs files by path, and those left over by content: as in git, a file was renamed if
// half of its bytes are in lines that another has. The result is in order of path.
func PairFiles(before, after []Version) []FilePair {
	unpaired := map[string]Version{}
	for _, v := range before {
		unpaired[v.Path] = v
	}
	var pairs []FilePair
	var come []Version
	for _, v := range after {
		if was, ok := unpaired[v.Path]; ok {
			pairs = append(pairs, FilePair{was, v})
			delete(unpaired, v.Path)
		} else {
			come = append(come, v)
		}
	}
	gone := slices.DeleteFunc(slices.Clone(before), func(v Version) bool { return unpaired[v.Path].Path == "" })
	for _, r := range likelyRenames(gone, come) {
		if was, is := &gone[r.before], &come[r.after]; was.Path != "" && is.Path != "" {
			pairs = append(pairs, FilePair{*was, *is})
			*was, *is = Version{}, Version{}
		}
	}
	for _, v := range gone {
		pairs = append(pairs, FilePair{Before: v})
	}
	for _, v := range come {
		pairs = append(pairs, FilePair{After: v})
	}
	pairs = slices.DeleteFunc(pairs, func(p FilePair) bool { return p.Path() == "" })
	slices.SortFunc(pairs, func(a, b FilePair) int { return cmp.Compare(a.Path(), b.Path()) })
	return pairs
}

// Path is the file's latest name.
func (p *FilePair) Path() string { return cmp.Or(p.After.Path, p.Before.Path) }

type rename struct {
	pair
	score float64
}

// likelyRenames gives the best first. It goes from each line to the files that have it, so it does
// not compare every file with every other.
func likelyRenames(gone, come []Version) []rename {
	// A line in more files than this, such as a licence's, says nothing of any of them.
	const commonplace = 32
	if len(gone) == 0 || len(come) == 0 {
		return nil
	}
	holders, goneLines := map[string][]int{}, make([]map[string]int, len(gone))
	for i, v := range gone {
		goneLines[i] = countLines(v.Text)
		for line := range goneLines[i] {
			holders[line] = append(holders[line], i)
		}
	}
	var renames []rename
	for j, v := range come {
		lines, tried := countLines(v.Text), map[int]bool{}
		for line := range lines {
			if len(holders[line]) > commonplace {
				continue
			}
			for _, i := range holders[line] {
				if tried[i] {
					continue
				}
				tried[i] = true
				if score := similarity(goneLines[i], lines); score >= leastSimilarity {
					if path.Base(gone[i].Path) == path.Base(v.Path) {
						score += 0.01
					}
					renames = append(renames, rename{pair{i, j}, score})
				}
			}
		}
	}
	slices.SortFunc(renames, func(a, b rename) int {
		return cmp.Or(cmp.Compare(b.score, a.score), a.before-b.before, a.after-b.after)
	})
	return renames
}

// countLines ignores spacing around a line.
func countLines(text []byte) map[string]int {
	counts := map[string]int{}
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 {
			counts[string(line)]++
		}
	}
	return counts
}

// similarity is the share of two texts' bytes that are in lines which both have.
func similarity(a, b map[string]int) float64 {
	shared, total := 0, 0
	for line, n := range a {
		shared += 2 * len(line) * min(n, b[line])
		total += len(line) * n
	}
	for line, n := range b {
		total += len(line) * n
	}
	return float64(shared) / float64(max(1, total))
}
