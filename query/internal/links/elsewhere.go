package links

import (
	"context"
	"fmt"
	"strings"

	"codetree/internal/base/textfile"
	"codetree/internal/project/role"
	"codetree/query/internal/mention"
	"codetree/query/internal/view"
)

// CallersElsewhere names the callers in an impact that may have further callers in text that is not parsed.
func CallersElsewhere(
	ctx context.Context, s *view.Snapshot, finder *mention.Finder, word string, links []Link,
) ([]string, error) {
	const mostNamed, mostNameBytes = 5, 60
	var names []string
	seen := map[string]bool{word: true}
	for _, l := range links {
		if l.From < 0 || !l.Resolved || l.role == role.Test {
			continue
		}
		caller, err := s.Around(l.Site)
		if err != nil {
			return nil, err
		}
		name := caller.Facts().Name
		if seen[name] {
			continue
		}
		seen[name] = true
		found, err := finder.Find(ctx, s, mention.Request{Name: name, SkipProse: true})
		if err != nil {
			return nil, err
		}
		own := map[view.Place]bool{caller.NamePlace(): true}
		if len(found.Without(own).Lines) > 0 {
			names = append(names, textfile.Shorten(name, mostNameBytes))
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	list := strings.Join(view.First(names, mostNamed), ", ")
	if len(names) > mostNamed {
		list += fmt.Sprintf(" and %d more", len(names)-mostNamed)
	}
	note := "callers that are also named in text that is not parsed: " + list + "; ask for their mentions"
	return []string{note}, nil
}
