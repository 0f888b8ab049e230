package words

import (
	"fmt"
	"maps"
	"testing"
	"unicode"
)

func TestTallyCountsAsEachDoes(t *testing.T) {
	var text []byte
	for i := range 3 * maxRuns {
		text = fmt.Appendf(text, "HTTPServers.parse_URLs(naïve→Été, name%d) 404;ab bA\n", i)
	}
	text = append(text, "last"...)
	want, got := map[string]int{}, map[string]int{}
	Each(text, func(term []byte, _ bool) { want[string(term)]++ })
	var tally Tally
	tally.Each([]byte("left over"), func([]byte, int) {})
	tally.Each(text, func(term []byte, count int) { got[string(term)] += count })
	if !maps.Equal(got, want) {
		t.Errorf("got %d terms and %d of server, want %d and %d", len(got), got["server"], len(want), want["server"])
	}
}

func TestTheCaselessAreLettersWithoutCase(t *testing.T) {
	for r := range rune(0x10000) {
		if isCaseless(r) && !unicode.Is(unicode.Lo, r) {
			t.Fatalf("%U is not", r)
		}
	}
}
