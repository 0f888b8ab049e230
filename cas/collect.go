package cas

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"slices"
	"time"
)

const (
	// rowOverhead is about what a row's key, kind and index entry take.
	rowOverhead = 110
	// deleteBatch keeps each transaction short, for other writers and for a nearly full disk.
	deleteBatch = 2000
	// repackLimit is the largest database that is rewritten whole, which holds up other writers.
	repackLimit = 128 << 20
)

// Object describes one stored value.
type Object struct {
	// Blob is the blob that the value is, or was derived from. It is zero for a manifest or an alias.
	Blob Hash
	// Recipe is empty unless the value is derived.
	Recipe string
	Stored time.Time
	// Bytes is about what it takes on disk.
	Bytes int64

	key objectKey
}

// Objects lists the stored values, the last written first.
func (s *Store) Objects(ctx context.Context) (objects []Object, err error) {
	_ = s.Flush() // A full disk is a reason to go on.
	err = s.use(func(g *generation) error {
		const query = `SELECT CAST(key AS BLOB), CAST(kind AS TEXT), CAST(stored AS INTEGER), length(data)
			FROM objects ORDER BY rowid DESC`
		return g.eachRow(ctx, query, func(rows *sql.Rows) error {
			var key, kind sql.RawBytes
			var stored, size sql.NullInt64
			err := rows.Scan(&key, &kind, &stored, &size)
			objects = append(objects, describe(objectKey{string(key), string(kind)}, stored.Int64, size.Int64))
			return err
		})
	})
	if isDamage(err) {
		return nil, nil // The store is now empty.
	}
	return objects, err
}

func describe(key objectKey, stored, size int64) Object {
	o := Object{key: key, Stored: time.Unix(stored, 0), Bytes: size + rowOverhead}
	if key.kind != kindTree && key.kind != kindAlias {
		copy(o.Blob[:], key.key)
		if key.kind != kindBlob {
			o.Recipe = key.kind
		}
	}
	return o
}

// eachRow checks ctx itself, since the driver would start a goroutine for every row.
func (g *generation) eachRow(ctx context.Context, query string, visit func(*sql.Rows) error) error {
	rows, err := g.db.Query(query)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := errors.Join(ctx.Err(), visit(rows)); err != nil {
			return err
		}
	}
	return rows.Err()
}

// Delete removes values that Objects listed. Shrink returns their space.
func (s *Store) Delete(ctx context.Context, objects []Object) error {
	for batch := range slices.Chunk(objects, deleteBatch) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := s.use(func(g *generation) error { return g.delete(batch) }); isDamage(err) {
			return nil // The store is now empty.
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (g *generation) delete(objects []Object) error {
	tx, err := g.db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	remove, err := tx.Prepare(`DELETE FROM objects WHERE key = ? AND kind = ?`)
	if err != nil {
		return err
	}
	for _, o := range objects {
		if _, err := remove.Exec([]byte(o.key.key), o.key.kind); err != nil {
			return err
		}
	}
	return tx.Commit()
}

// Shrink gives the database's free space back to the file system, as far as it can.
func (s *Store) Shrink(ctx context.Context) {
	size := s.Bytes()
	err := s.use(func(g *generation) error {
		// Only a rewrite packs half-empty pages, but it needs room for a copy.
		if size <= repackLimit {
			if _, err := g.db.Exec(`VACUUM`); err == nil {
				return g.checkpoint()
			}
		}
		// Each row of this statement frees one page.
		err := g.eachRow(ctx, `PRAGMA incremental_vacuum`, func(*sql.Rows) error { return nil })
		return errors.Join(err, g.checkpoint())
	})
	if err != nil {
		slog.Debug("cannot shrink the index", "cause", err)
	}
}

func (g *generation) checkpoint() error {
	_, err := g.db.Exec(`PRAGMA wal_checkpoint(TRUNCATE)`)
	return err
}

// Bytes is the size of the database's used pages, or 0 if it cannot be read.
func (s *Store) Bytes() (size int64) {
	_ = s.use(func(g *generation) error {
		const query = `SELECT (page_count - freelist_count) * page_size
			FROM pragma_page_count, pragma_freelist_count, pragma_page_size`
		return g.db.QueryRow(query).Scan(&size)
	})
	return size
}
