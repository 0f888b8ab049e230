package cas

import "slices"

// These follow from SQLite's file format, with its default size of a page. If they were off, pages would only be
// less full.
const (
	// pageRoom is what a page has for rows, and overflowRoom what a further page holds of a long one.
	pageRoom     = 4088
	overflowRoom = 4092
	// mostInPage and leastInPage bound what stays in the page of a row that goes on in further ones.
	mostInPage  = 4061
	leastInPage = 489
	// cellOverhead is about what a row takes besides its key, kind and data.
	cellOverhead = 22
)

// inFillingOrder puts small rows after a large one until their page is full. SQLite starts a new page as soon as a
// row does not fit the last, so rows in any order leave a fifth of the file empty.
func inFillingOrder(keys []objectKey, staged *staging) []objectKey {
	type sized struct {
		key  objectKey
		size int
	}
	rows := make([]sized, len(keys))
	for i, key := range keys {
		row, _ := staged.get(key)
		rows[i] = sized{key, sizeInPage(len(key.key) + len(key.kind) + len(row) + cellOverhead)}
	}
	slices.SortStableFunc(rows, func(a, b sized) int { return a.size - b.size })
	ordered := make([]objectKey, 0, len(rows))
	for room := pageRoom; len(rows) > 0; {
		fitting, _ := slices.BinarySearchFunc(rows, room+1, func(row sized, size int) int { return row.size - size })
		if fitting == 0 {
			room = pageRoom
			continue
		}
		ordered, room = append(ordered, rows[fitting-1].key), room-rows[fitting-1].size
		rows = slices.Delete(rows, fitting-1, fitting)
	}
	return ordered
}

func sizeInPage(size int) int {
	if size <= mostInPage {
		return size
	}
	if kept := leastInPage + (size-leastInPage)%overflowRoom; kept <= mostInPage {
		return kept
	}
	return leastInPage
}
