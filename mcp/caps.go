package mcp

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"codetree/internal/base/textfile"
)

// leastLineBytes is how much of a line is kept, however small the cap.
const leastLineBytes = 100

// numberedLine matches a line of source as a read shows it.
var numberedLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d+\t`) })

// cappedText gives the reply. A list always keeps its first item, so one huge line could take it past its cap. Such
// lines are shortened here, which leaves the rest, and the cursor at the end, as they are.
func (c *call) cappedText() string {
	reply, budget := c.out.String(), c.out.Budget
	if budget == 0 || len(reply) <= budget || c.isJSON {
		return reply
	}
	isHuge := func(line string) bool {
		// A read caps its source by itself, and has recorded those lines as sent.
		isSource := c.result != nil && numberedLine().MatchString(line)
		return len(line) > max(budget/4, 4*leastLineBytes) && !isSource
	}
	room, hugeLines := budget, 0
	for line := range strings.Lines(reply) {
		if isHuge(line) {
			hugeLines++
		} else {
			room -= len(line)
		}
	}
	var capped strings.Builder
	for line := range strings.Lines(reply) {
		if isHuge(line) && len(line) > room/hugeLines {
			remark := fmt.Sprintf(" [a line of %d bytes, cut to fit]\n", len(line))
			line = textfile.Shorten(line, max(leastLineBytes, room/hugeLines-len(remark)-len("…"))) + remark
		}
		capped.WriteString(line)
	}
	return capped.String()
}
