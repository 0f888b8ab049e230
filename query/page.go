package query

import "codetree/query/internal/view"

// Page selects part of a list.
type Page struct {
	// Limit is the most items to give. Zero means all, and DefaultLimit what the settings say.
	Limit  int
	Offset int
}

// DefaultLimit as a Page's Limit stands for the tokenSave.search.defaultLimit setting.
const DefaultLimit = -1

// bounds gives the page's part of a list of total items.
func (p Page) bounds(s *view.Snapshot, total int) (start, end int) {
	limit := p.Limit
	if limit < 0 {
		limit = s.Config().SearchDefaultLimit
	}
	start = min(max(p.Offset, 0), total)
	if limit == 0 {
		return start, total
	}
	return start, start + min(limit, total-start)
}

// orLimit gives the page a limit of its own in place of DefaultLimit.
func (p Page) orLimit(limit int) Page {
	if p.Limit < 0 {
		p.Limit = limit
	}
	return p
}

// pageOf gives the page's part of items. It is never nil, so that JSON has a list.
func pageOf[T any](s *view.Snapshot, p Page, items []T) []T {
	start, end := p.bounds(s, len(items))
	return append([]T{}, items[start:end]...)
}
