package mcp

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"codetree/internal/base/textfile"
	"codetree/internal/render"
)

const (
	// pitlaneBudget is high, because programs that were written for pitlane-mcp do not expect to be paged.
	pitlaneBudget = 200_000
	// noteRoom is kept free for the fields that say what was left out.
	noteRoom = 400
	// In a reply that is over its cap, a string or a side list gets at most one of this many shares.
	stringShares, sideListShares = 50, 8
)

// withSource is a result whose "source" field has lines of a file.
type withSource struct {
	result    any
	firstLine int
}

// printCapped writes a result as JSON. If that is over the cap, it leaves out the end of the source or of the main
// list, and adds "truncated" and a "truncated_note" that says how to go on.
func (c *call) printCapped(result any) error {
	sourced, hasSource := result.(withSource)
	if hasSource {
		result = sourced.result
	}
	c.isJSON = true
	var whole render.Writer
	if err := whole.JSON(result); err != nil {
		return err
	}
	encoded := whole.String()
	if len(encoded) <= c.out.Budget {
		c.out.Print(encoded)
		return nil
	}
	reply := oversized{budget: c.out.Budget}
	if err := json.Unmarshal([]byte(encoded), &reply.fields); err != nil {
		return err
	}
	reply.shortenStrings()
	main := reply.mainList()
	reply.cutSideLists(main)
	if hasSource {
		reply.cutSource(sourced.firstLine)
	} else if main != "" {
		reply.cutMainList(main, c.integer("offset"))
	}
	if len(reply.notes) > 0 {
		reply.fields["truncated"] = true
		reply.fields["truncated_note"] = fmt.Sprintf("over %d bytes: %s", reply.budget, strings.Join(reply.notes, "; "))
	}
	return c.out.JSON(reply.fields)
}

// oversized is a reply that is being cut down to its budget.
type oversized struct {
	fields map[string]any
	budget int
	notes  []string
}

func sizeAsJSON(value any) int {
	var w render.Writer
	_ = w.JSON(value) // What was decoded can be encoded.
	return len(w.String())
}

// roomFor gives how many bytes one field may take beside the others.
func (o *oversized) roomFor(name string) int {
	others := maps.Clone(o.fields)
	delete(others, name)
	return o.budget - noteRoom - sizeAsJSON(others)
}

func (o *oversized) shortenStrings() {
	most, shortened := max(o.budget/stringShares, 4*leastLineBytes), false
	var shorten func(value any) any
	shorten = func(value any) any {
		switch value := value.(type) {
		case string:
			shortened = shortened || len(value) > most
			return textfile.Shorten(value, most)
		case []any:
			for i := range value {
				value[i] = shorten(value[i])
			}
		case map[string]any:
			for name := range value {
				if name != "source" {
					value[name] = shorten(value[name])
				}
			}
		}
		return value
	}
	shorten(o.fields)
	if shortened {
		o.notes = append(o.notes, "very long strings end in …")
	}
}

// mainList names the list that offset pages through, if there is one.
func (o *oversized) mainList() string {
	for _, name := range []string{"results", "symbols", "folders"} {
		if _, isList := o.fields[name].([]any); isList {
			return name
		}
	}
	return ""
}

func (o *oversized) cutSideLists(main string) {
	for _, name := range slices.Sorted(maps.Keys(o.fields)) {
		items, _ := o.fields[name].([]any)
		if kept := countFitting(items, o.budget/sideListShares); name != main && kept < len(items) {
			o.fields[name] = items[:kept]
			o.notes = append(o.notes, fmt.Sprintf("%s has %d of %d", name, kept, len(items)))
		}
	}
}

// cutMainList keeps the first item whatever its size, so that going on makes progress.
func (o *oversized) cutMainList(name string, offset int) {
	items, _ := o.fields[name].([]any)
	kept := max(1, countFitting(items, o.roomFor(name)))
	if kept >= len(items) {
		return
	}
	o.fields[name] = items[:kept]
	if name == "folders" {
		o.notes = append(o.notes, "ask for one folder at a time with path")
		return
	}
	o.fields["next_offset"] = offset + kept
	o.notes = append(o.notes, fmt.Sprintf("go on with offset=%d", offset+kept))
}

func (o *oversized) cutSource(firstLine int) {
	source, _ := o.fields["source"].(string)
	room := max(o.roomFor("source"), leastLineBytes)
	fitting := sort.Search(min(len(source), room), func(n int) bool { return sizeAsJSON(source[:n+1]) > room })
	if fitting == len(source) {
		return
	}
	kept := source[:strings.LastIndexByte(source[:fitting], '\n')+1]
	lastLine := firstLine + max(0, strings.Count(kept, "\n")-1)
	if kept == "" {
		kept = textfile.Shorten(source, fitting-len("…"))
		o.notes = append(o.notes, fmt.Sprintf("line %d is not whole, and a higher max_tokens gives more", firstLine))
	}
	o.fields["source"] = kept
	// For get_lines the range is of what was sent. For get_symbol it stays the symbol's.
	if total, isRange := o.fields["total_file_lines"].(float64); isRange {
		o.fields["line_end"] = lastLine
		if lastLine == int(total) {
			return
		}
	}
	o.notes = append(o.notes, fmt.Sprintf("go on with get_lines and line_start=%d", lastLine+1))
}

func countFitting(items []any, room int) int {
	for i, item := range items {
		room -= sizeAsJSON(item)
		if room < 0 {
			return i
		}
	}
	return len(items)
}
