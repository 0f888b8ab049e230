// Package stats summarises measurements.
package stats

import "slices"

// Number is a measurement, such as a count or a time.Duration.
type Number interface{ ~int | ~int64 | ~float64 }

// Median gives the middle value, or the mean of the middle two. It is zero for no values.
func Median[T Number](values []T) T {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Spread picks at most n items at even steps, so that a sample needs no seed and favours no part of a list.
func Spread[T any](items []T, n int) []T {
	n = min(n, len(items))
	picked := make([]T, n)
	for i := range picked {
		picked[i] = items[(2*i+1)*len(items)/(2*n)]
	}
	return picked
}
