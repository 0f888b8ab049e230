package align

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestManyScatteredChangesStayMinimal(t *testing.T) {
	var before, after []string
	for i := range 50_000 {
		line := fmt.Sprintln("line", i)
		before = append(before, line, "}\n")
		if i%10 == 0 {
			line = "changed\n"
		}
		after = append(after, line, "}\n")
	}
	changed := 0
	for _, c := range Lines(before, after) {
		changed += c.To - c.From + c.NewTo - c.NewFrom
	}
	if changed != 10_000 {
		t.Errorf("%d lines changed, want 10000", changed)
	}
}

func TestAlignIsRightWhereItGivesUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c", "d"}), 200, 400)
		before, after := lines.Draw(t, "before"), lines.Draw(t, "after")
		got := slices.Clone(before)
		for _, c := range slices.Backward(Lines(before, after)) {
			got = slices.Replace(got, c.From, c.To, after[c.NewFrom:c.NewTo]...)
		}
		if !slices.Equal(got, after) {
			t.Fatal("the changes do not lead to the later lines")
		}
	})
}
