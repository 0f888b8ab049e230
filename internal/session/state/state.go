// Package state keeps what cannot be rebuilt, notes and usage counters, in state.db.
//
// Every operation takes state.lock, opens the database, checks it and closes it again. That costs
// about a millisecond, and means that no process has the file open while another sets it aside.
package state

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	_ "github.com/mattn/go-sqlite3" // the driver

	"codetree/internal/base/sqliteuri"
	"codetree/internal/project/layout"
)

const (
	fileName = "state.db"
	lockWait = 30 * time.Second
)

// migrations[n] turns format n into format n+1. Released entries never change; each has a file in testdata.
var migrations = []string{`
	CREATE TABLE notes (
		key TEXT PRIMARY KEY, content TEXT NOT NULL, symbol TEXT NOT NULL, symbol_hash TEXT NOT NULL,
		saved_at INTEGER NOT NULL, checksum INTEGER NOT NULL
	) WITHOUT ROWID;
	CREATE TABLE counters (
		day TEXT, name TEXT, calls INTEGER NOT NULL, hits INTEGER NOT NULL, misses INTEGER NOT NULL,
		sent INTEGER NOT NULL, saved INTEGER NOT NULL, PRIMARY KEY (day, name)
	) WITHOUT ROWID;
	CREATE TABLE counted_logs (day TEXT PRIMARY KEY, bytes INTEGER NOT NULL) WITHOUT ROWID;
`}

// ErrNewerFormat reports a state.db that a later version of codetree wrote.
var ErrNewerFormat = errors.New("written by a newer codetree, and left untouched; upgrade codetree to use it. " +
	"If none has run here, the file is damaged: move it aside")

// DB is the state.db of one store. It holds nothing open, and is safe for concurrent use.
type DB struct{ dir string }

// Open names the state.db in a store's folder. It does no I/O.
func Open(store string) DB { return DB{store} }

// Path is where the file is, or will be once something is saved.
func (d DB) Path() string { return filepath.Join(d.dir, fileName) }

func (d DB) exists() bool {
	_, err := os.Stat(d.Path())
	return !errors.Is(err, fs.ErrNotExist)
}

// read is like write, but creates nothing, and also works where the store is read-only.
// Without a file, it does not call work.
func (d DB) read(work func(*sql.Tx) error) error {
	if !d.exists() {
		return nil
	}
	err := d.write(work)
	if err == nil || errors.Is(err, ErrNewerFormat) {
		return err
	}
	options := "mode=ro"
	if log, statErr := os.Stat(d.Path() + "-wal"); statErr != nil || log.Size() == 0 {
		options += "&immutable=1" // Otherwise SQLite must create its shared-memory file.
	}
	if transact(d.Path(), options, checked(work)) == nil {
		return nil
	}
	return err
}

// write runs work in a transaction that is on disk when it returns. Work may run twice.
func (d DB) write(work func(*sql.Tx) error) error {
	err := d.locked(func() error {
		if !d.exists() {
			if err := d.create(nil); err != nil {
				return err
			}
		}
		err := transact(d.Path(), writable, checked(work))
		if isDamage(err) {
			err = d.replaceDamaged()
			if err == nil {
				err = transact(d.Path(), writable, checked(work))
			}
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", d.Path(), err)
	}
	return nil
}

func (d DB) locked(work func() error) error {
	if err := layout.MakeStoreFolder(d.dir); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	lock := flock.New(filepath.Join(d.dir, "state.lock"))
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); err != nil {
		return fmt.Errorf("cannot lock: %w", err)
	}
	defer lock.Close()
	return work()
}

const writable = "mode=rw&_sync=FULL&_txlock=immediate"

func transact(path, options string, work func(*sql.Tx) error) error {
	db, err := connect(path, options)
	if err != nil {
		return err
	}
	defer db.Close()
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // It does nothing after a commit.
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func connect(path, options string) (*sql.DB, error) {
	return sql.Open("sqlite3", sqliteuri.Of(path, options))
}

// checked makes sure of the file's format and soundness before work runs.
func checked(work func(*sql.Tx) error) func(*sql.Tx) error {
	return func(tx *sql.Tx) error {
		var format int
		if err := tx.QueryRow("PRAGMA user_version").Scan(&format); err != nil {
			return err
		}
		if format > len(migrations) {
			return fmt.Errorf("format %d was %w", format, ErrNewerFormat)
		}
		var verdict string
		if err := tx.QueryRow("PRAGMA integrity_check(1)").Scan(&verdict); err != nil {
			return err
		}
		// A file only gets its name once it has a format, so one without has been truncated.
		if format < 1 || verdict != "ok" {
			return errDamaged
		}
		if err := migrate(tx, format); err != nil {
			return err
		}
		return work(tx)
	}
}

func migrate(tx *sql.Tx, from int) error {
	for format := from; format < len(migrations); format++ {
		if _, err := tx.Exec(fmt.Sprintf("%s; PRAGMA user_version = %d", migrations[format], format+1)); err != nil {
			return err
		}
	}
	return nil
}

// eachRow scans every row of a query into columns, and then calls visit.
func eachRow(tx *sql.Tx, query string, columns []any, visit func()) error {
	rows, err := tx.Query(query)
	if err != nil {
		return err
	}
	defer rows.Close()
	var failed error
	for rows.Next() {
		if rows.Scan(columns...) == nil {
			visit()
		} else {
			failed = errDamaged
		}
	}
	return errors.Join(failed, rows.Err())
}
