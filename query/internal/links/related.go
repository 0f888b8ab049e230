package links

import (
	"context"

	"codetree/internal/code/resolve"
	"codetree/query/internal/view"
)

// UsedBy gives the project's symbols that a symbol's source uses up to a line, in order of first use.
func UsedBy(ctx context.Context, s *view.Snapshot, user view.Definition, lastLine int) ([]view.Definition, error) {
	edges, err := s.Resolver(ctx).UsesUpTo(user.Symbol, lastLine)
	var used []view.Definition
	seen := map[resolve.Symbol]bool{}
	for _, edge := range edges {
		if !edge.Resolved || seen[edge.To] {
			continue
		}
		seen[edge.To] = true
		to, err := s.Load(edge.To)
		if err != nil {
			return nil, err
		}
		line := to.Facts().NameLine
		isInside := to.Path == user.Path && user.Facts().Start.Line <= line && line <= user.Facts().End.Line
		if !isInside {
			used = append(used, to)
		}
	}
	return used, err
}

// MembersElsewhere gives the members that a type gets outside its own span,
// such as the methods of an extension.
func MembersElsewhere(
	ctx context.Context, s *view.Snapshot, owner view.Definition,
) (members []view.Definition, err error) {
	t := owner.Facts()
	if !t.Kind.IsType() {
		return nil, nil
	}
	declaredInside := map[string]bool{}
	for _, inside := range owner.Outline.Symbols {
		if int(inside.Parent) == owner.Index {
			declaredInside[inside.Name] = true
		}
	}
	outside, err := s.Resolver(ctx).MembersOutside(owner.Symbol)
	for _, symbol := range outside {
		member, err := s.Load(symbol)
		if err != nil {
			return nil, err
		}
		if !declaredInside[member.Facts().Name] {
			members = append(members, member)
		}
	}
	return members, err
}
