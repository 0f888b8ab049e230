package grep

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAWordFilterHasJustTheWordsOfAPlainScan(t *testing.T) {
	someByte := rapid.OneOf(rapid.Byte(), rapid.SampledFrom([]byte("azAZ09_ ")))
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.OneOf(rapid.IntRange(0, 300), rapid.SampledFrom([]int{63, 64, 65, 128})).Draw(t, "size")
		text := rapid.SliceOfN(someByte, size, size).Draw(t, "text")
		got := NewWordFilter(text)
		want := make(WordFilter, len(got))
		eachWord(text, func(word []byte) {
			slot, mask := want.place(word)
			*slot |= mask
			if !got.MayHave(word) {
				t.Fatalf("%q is missing", word)
			}
		})
		if !slices.Equal(got, want) {
			t.Fatalf("got %x; want %x", got, want)
		}
	})
}

func TestAWordFilterRulesOutMostOtherWords(t *testing.T) {
	var text strings.Builder
	for n := range 1000 {
		fmt.Fprintf(&text, "total = add(total, value_%d); // and so on\n", n)
	}
	filter, passed := NewWordFilter([]byte(text.String())), 0
	for n := range 1000 {
		if filter.MayHave(fmt.Appendf(nil, "value_%d", 1000+n)) {
			passed++
		}
	}
	if passed > 50 {
		t.Errorf("%d of 1000 absent words pass", passed)
	}
}
