package gitindex

import (
	"context"
	"slices"
	"time"

	"codetree/internal/index/segment"
)

// writersTurn is a pause between rewrites, long enough for a process that polls the writers' lock to take it.
const writersTurn = 15 * time.Millisecond

// load is how much of a segment some units fill.
type load struct{ bytes, symbols, units int }

func (l load) plus(other load) load {
	return load{l.bytes + other.bytes, l.symbols + other.symbols, l.units + other.units}
}

func (l load) fits() bool {
	return l.bytes <= segmentSourceBytes && l.symbols <= segmentSymbols && l.units <= segment.MaxUnits
}

func keptLoad(stored *storedSegment, keep func(segment.Key) bool) (kept load) {
	for i := range stored.Units {
		if u := &stored.Units[i]; keep(u.Key) {
			kept = kept.plus(load{u.Size, u.Symbols, 1})
		}
	}
	return kept
}

// compact rewrites the segments that are small, or of which more than tolerableWaste is not to be kept.
func (w *segmentWriter) compact(ctx context.Context, keep func(segment.Key) bool, tolerableWaste float64) error {
	var groups [][]*storedSegment
	var filled load
	for _, stored := range w.catalog.all() {
		kept := keptLoad(stored, keep)
		waste := 1 - float64(kept.bytes+kept.units)/float64(stored.sourceBytes+len(stored.Units))
		isLarge := stored.sourceBytes >= mergeTiers[len(mergeTiers)-1]
		if isLarge && waste <= tolerableWaste {
			continue
		}
		filled = filled.plus(kept)
		if len(groups) == 0 || !filled.fits() {
			groups = append(groups, nil)
			filled = kept
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], stored)
	}
	for i, group := range groups {
		if i > 0 {
			time.Sleep(writersTurn)
		}
		if err := w.rewrite(ctx, group, keep); err != nil {
			return err
		}
	}
	return nil
}

// rewrite makes one segment of a group, under the writers' lock.
func (w *segmentWriter) rewrite(ctx context.Context, group []*storedSegment, keep func(segment.Key) bool) error {
	unlock, err := w.store.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	indexDir := w.store.Dir()
	w.catalog.reload(indexDir)
	group = slices.DeleteFunc(group, func(stored *storedSegment) bool { return !w.catalog.holds(indexDir, stored) })
	wasteful := slices.DeleteFunc(slices.Clone(group), func(stored *storedSegment) bool {
		return keptLoad(stored, keep).units == len(stored.Units)
	})
	if len(wasteful) == 0 && len(group) < 2 {
		return nil
	}
	if err := w.rebuild(ctx, group, keep); err != nil {
		return err
	}
	// These are still there if nothing was kept, or if the disk is full.
	// What they listed can be listed again without parsing.
	w.catalog.remove(wasteful)
	return nil
}
