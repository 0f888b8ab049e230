package cas

import (
	"slices"
	"testing"
)

func TestSmallRowsFillThePagesOfLargeOnes(t *testing.T) {
	var staged staging
	sizes := map[string]int{"a": 3000, "b": 2500, "c": 1400, "d": 900, "e": 100_000}
	for _, kind := range []string{"a", "b", "c", "d", "e"} {
		staged.add(objectKey{kind: kind}, make([]byte, sizes[kind]))
	}
	var got []string
	for _, key := range inFillingOrder(staged.take(), &staged) {
		got = append(got, key.kind)
	}
	// What stays of e in its page is 1,815 bytes.
	if want := []string{"a", "d", "b", "c", "e"}; !slices.Equal(got, want) {
		t.Errorf("the order is %v, want %v", got, want)
	}
}
