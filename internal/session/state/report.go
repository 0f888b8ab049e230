package state

import (
	"maps"
	"slices"
	"strings"

	"codetree/internal/session/usage"
)

// The assumptions behind estimates. Real tokenizers and prices differ by model.
const (
	BytesPerToken           = 4
	DollarsPerMillionTokens = 3.0
)

// Baseline says what counts as saved.
const Baseline = "saved = the source text that a read asked for, less the reply sent in its place " +
	"(unchanged or a diff); outlines, cut replies and searches count as saving nothing"

// Report sums up the counters of one project, or of all.
type Report struct {
	usage.Counts
	EstimatedTokensSent   int64   `json:"estimated_tokens_sent"`
	EstimatedTokensSaved  int64   `json:"estimated_tokens_saved"`
	EstimatedDollarsSaved float64 `json:"estimated_dollars_saved"`
	// Each list is sorted by name. Days are named as 2006-01-02, and leave out the caches.
	Tools  []Subtotal `json:"tools"`
	Caches []Subtotal `json:"caches"`
	Days   []Subtotal `json:"days"`
}

// Subtotal is the sum for one tool, cache or day.
type Subtotal struct {
	Name string `json:"name"`
	usage.Counts
	// HitRate is from 0 to 1.
	HitRate float64 `json:"hit_rate"`
}

// Report sums up the counters, with all events so far.
func (d DB) Report() (Report, error) {
	counters, err := d.counters()
	var report Report
	tools, caches, days := sums{}, sums{}, sums{}
	for _, c := range counters {
		if cache, isCache := strings.CutPrefix(c.name, usage.CachePrefix); isCache {
			caches.add(cache, c.Counts)
			continue
		}
		tools.add(c.name, c.Counts)
		days.add(c.day, c.Counts)
		report.Add(c.Counts)
	}
	report.Tools, report.Caches, report.Days = tools.sorted(), caches.sorted(), days.sorted()
	report.EstimatedTokensSent = report.Sent / BytesPerToken
	report.EstimatedTokensSaved = report.Saved / BytesPerToken
	report.EstimatedDollarsSaved = float64(report.EstimatedTokensSaved) * DollarsPerMillionTokens / 1e6
	return report, err
}

type sums map[string]usage.Counts

func (s sums) add(name string, counts usage.Counts) {
	counts.Add(s[name])
	s[name] = counts
}

func (s sums) sorted() []Subtotal {
	list := make([]Subtotal, 0, len(s))
	for _, name := range slices.Sorted(maps.Keys(s)) {
		c := s[name]
		list = append(list, Subtotal{name, c, float64(c.Hits) / float64(max(1, c.Hits+c.Misses))})
	}
	return list
}
