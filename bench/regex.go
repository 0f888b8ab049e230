package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"codetree/bench/internal/stats"
)

// Searches of the kind that agents make, from a rare name to a phrase on ten thousand lines.
var (
	patternsWithLiteral = []string{
		`ErrUnexpectedEOF`, `NewReader`, `func \(\w+ \*Server\)`, `func \w+Handler\(`, `sync\.(RW)?Mutex`,
		`(?i)deadline exceeded`, `context\.With(Timeout|Cancel)`, `^type \w+ interface`, `panic\("unreachable"\)`,
		`TODO|FIXME`, `return nil`,
	}
	patternsWithoutLiteral = []string{
		`[A-Z]{4}[0-9]{4}`, `^\s*\w+ \w+ \w+ \w+ \w+$`, `\b[0-9a-f]{40}\b`, `[a-z][A-Z]{5,}[a-z]`,
		`\d{3}\W\d{2}\W\d{4}\b`,
	}
)

// regexRun is one pattern's figures.
type regexRun struct {
	pattern             string
	first, ours, theirs time.Duration
	hits                int
	difference          string // from ripgrep's lines, or empty
}

// regex times a content search over MCP, which counts every hit, against a ripgrep process.
func (b *bench) regex() (section, error) {
	if b.ripgrep == nil {
		return section{}, errors.New("install ripgrep, which these rows compare with")
	}
	dir, err := b.goTree()
	if err != nil {
		return section{}, err
	}
	var runs []regexRun
	for _, pattern := range slices.Concat(patternsWithLiteral, patternsWithoutLiteral) {
		run, err := b.compareWithRipgrep(dir, pattern)
		if err != nil {
			return section{}, err
		}
		runs = append(runs, run)
	}
	if err := b.timeRegexes(dir, runs); err != nil {
		return section{}, err
	}
	return reportRegex(runs[:len(patternsWithLiteral)], runs[len(patternsWithLiteral):]), nil
}

// compareWithRipgrep times ripgrep, and compares its lines with those of codetree's CLI.
func (b *bench) compareWithRipgrep(dir, pattern string) (regexRun, error) {
	run := regexRun{pattern: pattern}
	var timings []time.Duration
	var printed []byte
	for range b.runs {
		// codetree never reads secrets, and Go's tests have some files that look like them.
		c, out, err := b.ripgrep.run(dir,
			"--line-number", "--null", "--glob=!*.pem", "--glob=!*.key", "--regexp", pattern, ".")
		if err != nil {
			return run, err
		}
		timings, printed = append(timings, c.wall), out
	}
	run.theirs = stats.Median(timings)

	var found struct {
		Results []struct {
			Path string
			Line int
		}
	}
	if _, err := b.ours.runJSON(dir, &found, "grep", "--limit", "0", "--", pattern); err != nil {
		return run, err
	}
	run.hits = len(found.Results)
	onlyOurs := map[string]bool{}
	for _, hit := range found.Results {
		onlyOurs[fmt.Sprintf("./%s\x00%d", hit.Path, hit.Line)] = true
	}
	onlyTheirs := 0
	for line := range strings.Lines(string(printed)) {
		path, rest, _ := strings.Cut(line, "\x00")
		number, _, _ := strings.Cut(rest, ":")
		if !onlyOurs[path+"\x00"+number] {
			onlyTheirs++
		}
		delete(onlyOurs, path+"\x00"+number)
	}
	if len(onlyOurs) > 0 || onlyTheirs > 0 {
		run.difference = fmt.Sprintf("+%d, −%d", len(onlyOurs), onlyTheirs)
	}
	return run, nil
}

// timeRegexes asks one server each pattern once, in order, and then again for the medians.
func (b *bench) timeRegexes(dir string, runs []regexRun) error {
	s := b.ours.serve(dir, codetreeProtocol)
	s.ask(codetreeProtocol.search("main"))
	timings := make([][]time.Duration, len(runs))
	for range 1 + b.runs {
		for i, run := range runs {
			reply := s.ask(toolCall{"codetree_search", map[string]any{"mode": "regex", "query": run.pattern}})
			// A cut reply's total shows that the search did not stop at the first page.
			count := regexp.MustCompile(fmt.Sprintf(`\b%d\b`, run.hits))
			if strings.Contains(reply.Text, "next_cursor") && !count.MatchString(reply.Text) {
				s.err = fmt.Errorf("the reply for %s does not count %d lines: %.300s", run.pattern, run.hits,
					reply.Text)
			}
			timings[i] = append(timings[i], reply.Elapsed)
		}
	}
	for i := range runs {
		runs[i].first, runs[i].ours = timings[i][0], stats.Median(timings[i][1:])
	}
	return s.stop()
}

func reportRegex(withLiteral, withoutLiteral []regexRun) section {
	median := func(runs []regexRun, of func(regexRun) float64) float64 {
		var ratios []float64
		for _, run := range runs {
			ratios = append(ratios, of(run))
		}
		return stats.Median(ratios)
	}
	summary := newTable("Median over the patterns", "Ratio", "Target", "Result")
	summary.judgedRow(atLeast(median(withLiteral, func(r regexRun) float64 { return ratio(r.theirs, r.ours) }), 35),
		"With a literal: ripgrep / codetree")
	summary.judgedRow(atLeast(median(withLiteral, func(r regexRun) float64 { return ratio(r.theirs, r.first) }), 12),
		"The same, first time asked")
	summary.judgedRow(atMost(median(withoutLiteral, func(r regexRun) float64 { return ratio(r.ours, r.theirs) }), 2),
		"With no literal: codetree / ripgrep")

	detail := newTable("Pattern", "Lines", "Against ripgrep's lines", "codetree, first time", "codetree", "ripgrep",
		"ripgrep / codetree")
	same, all := 0, slices.Concat(withLiteral, withoutLiteral)
	for _, r := range all {
		if r.difference == "" {
			same++
		}
		detail.row("`"+r.pattern+"`", strconv.Itoa(r.hits), cmp.Or(r.difference, "same"), show(r.first), show(r.ours),
			show(r.theirs), times(ratio(r.theirs, r.ours)))
	}
	summary.row("Patterns with the same lines as ripgrep", fmt.Sprintf("%d of %d", same, len(all)), "all",
		verdict(same == len(all)))
	return section{markdown: summary.String() + "\n" + detail.String()}
}
