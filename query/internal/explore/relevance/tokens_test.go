package relevance

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"codetree/internal/base/words"
)

func TestAPhraseIsFoundByItsIdentifiers(t *testing.T) {
	const source = "func open() {\n\n\tfail(\"cannot open the door\")\n\topen(door)\n}"
	for _, text := range []string{source, strings.ReplaceAll(source, "\n", "\r\n")} {
		all := tokensOf([]byte(text))
		for phrase, want := range map[string]int{
			"func open": 1, "cannot open the door": 3, "fail: cannot": 3, "open door": 4,
			"cannot open the gate": 0, "door the open": 0, "- +": 0,
		} {
			if got := all.lineWith(phrase); got != want {
				t.Errorf("%q: got line %d, want %d", phrase, got, want)
			}
		}
	}
}

func TestEachMentionOfATermIsMatched(t *testing.T) {
	door := term{forms: []form{{"door", words.Hash("door"), 1}, {"gat", words.Hash("gat"), 0.5}}}
	all := tokensOf([]byte("\nopenDoor(doors)\nwall\n\nopenDoor(gate)"))
	want := []match{{2, 0, 100}, {2, 0, 100}, {5, 0, 100}, {5, 0, 50}}
	if got := newMatcher([]term{door}).matchesIn(&all); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTooManyIdentifiersLeaveTheEarlierOnesRight(t *testing.T) {
	var text []byte
	const lines = math.MaxUint16 + 100
	for i := range lines {
		text = fmt.Appendf(text, "key%d\n", i)
	}
	all := tokensOf(append(text, "key7 key3\n"...))
	if got := all.lineWith("key7 key3"); got != lines+1 || len(all.names) != math.MaxUint16 {
		t.Errorf("got line %d, and %d names", got, len(all.names))
	}
}
