package gitindex

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"codetree/cas"
	"codetree/internal/base/atomicfile"
	"codetree/internal/code/facts"
	"codetree/internal/index/segment"
)

const (
	// LittleHistory asks Collect to keep history up to a tenth of the size of what is in use.
	LittleHistory = -1
	// leastHistory lets a small project keep a few branches.
	leastHistory = 256 << 10
	// leastGrowth keeps a tiny cache.contentCacheMaxMB from starting a collection at every edit.
	leastGrowth = 128 << 10
	// markName is the file that has the size of what was in use at the last collection, and of all that was kept.
	markName = "collected"
)

// Collection says what a garbage collection did.
type Collection struct {
	// Worktrees counts those whose files were kept.
	Worktrees int `json:"worktrees"`
	// Removed counts blobs, facts and manifests, and Leftovers files and folders that nothing used.
	Removed   int `json:"removed"`
	Leftovers int `json:"leftovers"`
}

// Collect keeps what any worktree has on disk, what readers were sent in the last day, and up to
// historyBytes of the rest, newest first. Other processes may use the store meanwhile.
func (r *Repo) Collect(ctx context.Context, historyBytes int64) (Collection, error) {
	cfg, err := r.Config()
	if err != nil {
		return Collection{}, err
	}
	c, err := r.survey(ctx)
	if err != nil {
		return Collection{}, err
	}
	if historyBytes < 0 {
		historyBytes = min(max(c.usedBytes/10, leastHistory), int64(cfg.ContentCacheMaxMB)<<20)
	}
	err = c.collect(ctx, historyBytes, 0)
	return c.Collection, err
}

// collectIfDue collects once what may be collected passes cache.contentCacheMaxMB. Halving it leaves room to grow.
func (r *Repo) collectIfDue(ctx context.Context) {
	// Rewriting a large segment for the sake of a few units is not worth doing unasked.
	const tolerableWaste = 0.125
	if !r.catalog.grown.Swap(false) {
		return
	}
	cfg, err := r.Config()
	if err != nil {
		return
	}
	limit := int64(cfg.ContentCacheMaxMB) << 20
	var used, kept int64
	if mark, err := atomicfile.Read(filepath.Join(r.store.Dir(), markName)); err == nil {
		_, _ = fmt.Sscan(string(mark), &used, &kept)
	}
	if r.indexBytes() <= max(used+limit, kept+leastGrowth) {
		return
	}
	c, err := r.survey(ctx)
	if err == nil && c.totalBytes-c.usedBytes > limit {
		err = c.collect(ctx, limit/2, tolerableWaste)
	} else if err == nil {
		c.mark()
	}
	if err != nil {
		slog.Debug("cannot collect garbage", "cause", err)
	}
}

func (r *Repo) indexBytes() int64 {
	size, indexDir := r.store.Bytes(), r.store.Dir()
	for _, name := range segment.List(indexDir) {
		size += segmentBytes(indexDir, name)
	}
	return size
}

func segmentBytes(indexDir, name string) int64 {
	info, err := os.Stat(filepath.Join(segment.Dir(indexDir), name))
	if err != nil {
		return 0
	}
	return info.Size()
}

// item is what is kept or collected as one: a blob with its current facts, a blob's facts under
// another version's recipe, or a manifest.
type item struct {
	key     segment.Key
	objects []cas.Object
	// bytes includes its share of the segments.
	bytes int64
}

// collector is one garbage collection.
type collector struct {
	Collection
	repo *Repo
	// history has the items that are not in use, newest first.
	history               []*item
	usedBytes, totalBytes int64
	recipes               map[string]bool
}

// itemKey gives the key of the item that has a blob's facts or unit under a recipe.
func (c *collector) itemKey(h cas.Hash, recipe string) segment.Key {
	if c.recipes[recipe] {
		recipe = ""
	}
	return segment.Key{Hash: h, Recipe: recipe}
}

// survey sorts the store into what is in use and history. It looks at the store before the
// worktrees, so nothing that is added meanwhile can be taken for history.
func (r *Repo) survey(ctx context.Context) (*collector, error) {
	c := &collector{repo: r, recipes: map[string]bool{facts.PlainText.Recipe(): true}}
	for _, dialect := range facts.Dialects() {
		c.recipes[dialect.Recipe()] = true
	}
	_ = r.store.Follow() // On failure the old generation still serves.
	items, err := c.inventory(ctx)
	if err != nil {
		return nil, err
	}
	used, err := c.usedBlobs(ctx)
	if err != nil {
		return nil, err
	}
	c.addVectors(items, used)
	for _, it := range items {
		c.totalBytes += it.bytes
		outdated := it.key.Recipe != "" && len(it.objects) > 0 && time.Since(it.objects[0].Stored) > cas.OtherVersionGrace
		if used[it.key.Hash] && !outdated {
			c.usedBytes += it.bytes
		} else {
			c.history = append(c.history, it)
		}
	}
	return c, nil
}

// addVectors marks the embeddings of the blobs in use. They are stored by the hash of a symbol's
// text, which a blob's "embedded" value lists. All others are history.
func (c *collector) addVectors(items []*item, used map[cas.Hash]bool) {
	for _, it := range items {
		for _, o := range it.objects {
			if !used[o.Blob] || !strings.HasPrefix(o.Recipe, "embedded/") {
				continue
			}
			texts, _ := c.repo.store.Derived(o.Blob, o.Recipe)
			for ; len(texts) >= len(cas.Hash{}); texts = texts[len(cas.Hash{}):] {
				used[cas.Hash(texts)] = true
			}
		}
	}
}

// inventory gives all items, the last written first.
func (c *collector) inventory(ctx context.Context) (items []*item, err error) {
	indexDir := c.repo.store.Dir()
	c.repo.catalog.reload(indexDir)
	segments := c.repo.catalog.all()
	objects, err := c.repo.store.Objects(ctx)
	byKey := map[segment.Key]*item{}
	itemOf := func(key segment.Key) *item {
		if byKey[key] == nil || key.Hash == (cas.Hash{}) {
			byKey[key] = &item{key: key}
			items = append(items, byKey[key])
		}
		return byKey[key]
	}
	for _, o := range objects {
		key := segment.Key{Hash: o.Blob}
		if form, recipe, _ := strings.Cut(o.Recipe, "/"); form == "outline" || form == "uses" {
			key = c.itemKey(o.Blob, recipe)
		}
		it := itemOf(key)
		it.objects, it.bytes = append(it.objects, o), it.bytes+o.Bytes
	}
	for _, stored := range segments {
		size := segmentBytes(indexDir, stored.Name)
		for i := range stored.Units {
			u := &stored.Units[i]
			itemOf(c.itemKey(u.Hash, u.Recipe)).bytes += size * int64(u.Size+1) / int64(stored.sourceBytes+len(stored.Units))
		}
	}
	return items, err
}

// collect takes units out of the segments before it deletes their rows, so what is listed is always there.
func (c *collector) collect(ctx context.Context, historyBytes int64, tolerableWaste float64) error {
	garbage := c.history
	for len(garbage) > 0 && garbage[0].bytes <= historyBytes {
		historyBytes, garbage = historyBytes-garbage[0].bytes, garbage[1:]
	}
	dropped := make(map[segment.Key]bool, len(garbage))
	for _, it := range garbage {
		dropped[it.key] = true
	}
	for _, path := range c.repo.leftovers() {
		if os.RemoveAll(path) == nil {
			c.Leftovers++
		}
	}
	keep := func(key segment.Key) bool { return !dropped[c.itemKey(key.Hash, key.Recipe)] }
	if err := c.repo.compact(ctx, keep, tolerableWaste); err != nil {
		return err
	}
	if err := c.deleteUnlisted(ctx, garbage); err != nil {
		return err
	}
	c.repo.store.Shrink(ctx)
	c.mark()
	return ctx.Err()
}

// deleteUnlisted spares what a segment still lists, or lists again because a worktree has gone back to it.
func (c *collector) deleteUnlisted(ctx context.Context, garbage []*item) error {
	unlock, err := c.repo.lockStore(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	c.repo.catalog.reload(c.repo.store.Dir())
	listed := map[segment.Key]bool{}
	for _, stored := range c.repo.catalog.all() {
		for i := range stored.Units {
			u := &stored.Units[i]
			listed[segment.Key{Hash: u.Hash}], listed[u.Key] = true, true
		}
	}
	var objects []cas.Object
	for _, it := range garbage {
		if !listed[it.key] {
			objects = append(objects, it.objects...)
		}
	}
	slices.Reverse(objects) // Oldest first, should it be interrupted.
	if err := c.repo.store.Delete(ctx, objects); err != nil {
		return fmt.Errorf("cannot delete from the index (reindex replaces it whole): %w", err)
	}
	c.Removed = len(objects)
	return nil
}

func (c *collector) mark() {
	c.repo.catalog.grown.Store(false)
	// Without the mark, the next look is only sooner.
	_ = atomicfile.Write(filepath.Join(c.repo.store.Dir(), markName), fmt.Appendln(nil, c.usedBytes, c.repo.indexBytes()))
}
