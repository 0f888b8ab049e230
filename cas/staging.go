package cas

import (
	"log/slog"
	"sync"
	"time"
)

// stagingLimit is how many compressed bytes make one transaction.
const stagingLimit = 2 << 20

// staging holds rows until they are committed together. They can be read meanwhile.
type staging struct {
	// committing is held by the one goroutine that is writing a batch.
	committing sync.Mutex
	warnOnce   sync.Once

	mu    sync.Mutex
	rows  map[objectKey][]byte
	order []objectKey
	bytes int
}

func (st *staging) add(key objectKey, row []byte) (full bool) {
	st.mu.Lock()
	defer st.mu.Unlock()
	if st.rows == nil {
		st.rows = map[objectKey][]byte{}
	}
	st.rows[key] = row
	st.order = append(st.order, key)
	st.bytes += len(row)
	return st.bytes >= stagingLimit
}

func (st *staging) get(key objectKey) ([]byte, bool) {
	st.mu.Lock()
	defer st.mu.Unlock()
	row, ok := st.rows[key]
	return row, ok
}

// take starts a new batch and gives the keys of the last one, whose rows stay readable until forget.
func (st *staging) take() []objectKey {
	st.mu.Lock()
	defer st.mu.Unlock()
	keys := st.order
	st.order, st.bytes = nil, 0
	return keys
}

func (st *staging) forget(keys []objectKey) {
	st.mu.Lock()
	defer st.mu.Unlock()
	for _, key := range keys {
		delete(st.rows, key)
	}
}

func (st *staging) discard() { st.forget(st.take()) }

// Flush commits what was staged. If that fails, as on a full disk, the values are dropped.
func (s *Store) Flush() error {
	s.staging.committing.Lock()
	defer s.staging.committing.Unlock()
	keys := s.staging.take()
	if len(keys) == 0 {
		return nil
	}
	defer s.staging.forget(keys)
	commit := func(g *generation) error { return g.insert(keys, &s.staging) }
	err := s.use(commit)
	if isDamage(err) {
		err = s.use(commit)
	}
	if err != nil {
		s.staging.warnOnce.Do(func() {
			slog.Warn("cannot write to the index; answers are unaffected but work will be repeated",
				"store", s.dir, "cause", err)
		})
	}
	return err
}

func (g *generation) insert(keys []objectKey, staged *staging) error {
	tx, err := g.db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	insert, err := tx.Prepare(`INSERT OR REPLACE INTO objects (key, kind, stored, data) VALUES (?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	// A few rows keep their order, which tells the newest. Many come from parallel workers, and have none to keep.
	const fewRows = 64
	if len(keys) > fewRows {
		keys = inFillingOrder(keys, staged)
	}
	now := time.Now().Unix()
	for _, key := range keys {
		if row, ok := staged.get(key); ok {
			if _, err := insert.Exec([]byte(key.key), key.kind, now, row); err != nil {
				return err
			}
		}
	}
	return tx.Commit()
}
