package gitindex

import (
	"context"
	"log/slog"

	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/index/segment"
	"codetree/internal/index/storedfacts"
)

// Each edit adds a segment, so segments of like size are merged mergeWidth at a time. The largest that
// take part hold 2 MiB of source, which bounds a merge at a fraction of a second.
const (
	mergeWidth = 8
	// crowdedWidth is where a server merges before answering, because its background work has not kept up.
	crowdedWidth = 64
)

var mergeTiers = [...]int{32 << 10, 256 << 10, 2 << 20}

// fullTier gives the smallest segments of which there are width or more of like size.
func (c *catalog) fullTier(width int) []*storedSegment {
	c.mu.Lock()
	defer c.mu.Unlock()
	var tiers [len(mergeTiers)][]*storedSegment
	for _, stored := range c.segments {
		for tier, limit := range mergeTiers {
			if stored.sourceBytes < limit {
				tiers[tier] = append(tiers[tier], stored)
				break
			}
		}
	}
	for _, tier := range tiers {
		if len(tier) >= width {
			return tier
		}
	}
	return nil
}

func (c *catalog) crowded() bool { return c.fullTier(crowdedWidth) != nil }

func (r *Repo) mergeSegments(ctx context.Context) {
	if r.catalog.fullTier(mergeWidth) == nil {
		return
	}
	if unlock, err := r.lockStore(ctx); err == nil {
		defer unlock()
		r.catalog.reload(r.store.Dir())
		r.mergeLocked(ctx)
	}
}

// mergeLocked merges one tier. It can fail without harm, as the old segments stay.
func (r *Repo) mergeLocked(ctx context.Context) {
	if err := r.rebuild(ctx, r.catalog.fullTier(mergeWidth), func(segment.Key) bool { return true }); err != nil {
		slog.Debug("cannot merge search indexes", "cause", err)
	}
}

// rebuild replaces segments with one that has the units to keep, from stored blobs and facts.
// A unit that lacks those is left out; whoever needs it indexes it again.
func (r *Repo) rebuild(ctx context.Context, old []*storedSegment, keep func(segment.Key) bool) error {
	var d digester
	var units []digested
	seen := map[segment.Key]bool{}
	for _, stored := range old {
		for i := range stored.Units {
			if err := ctx.Err(); err != nil {
				return err
			}
			if key := stored.Units[i].Key; !seen[key] && keep(key) {
				seen[key] = true
				if unit, ok := r.digestStored(&d, key); ok {
					units = append(units, unit)
				}
			}
		}
	}
	return r.writeSegment(units, old)
}

func (r *Repo) digestStored(d *digester, key segment.Key) (digested, bool) {
	raw, ok := r.store.Blob(key.Hash)
	outline, uses := &facts.Outline{}, &facts.Uses{}
	if ok && key.Recipe != facts.PlainText.Recipe() {
		outline, _, ok = storedfacts.Outline(r.store, key.Hash, key.Recipe)
		if ok {
			uses, _, ok = storedfacts.Uses(r.store, key.Hash, key.Recipe)
		}
	}
	if !ok {
		return digested{}, false
	}
	return d.digest(key, raw, textfile.Decode(raw), outline, uses), true
}
