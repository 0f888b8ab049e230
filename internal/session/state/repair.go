package state

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/mattn/go-sqlite3"
)

const damagedPrefix = fileName + ".damaged-"

var errDamaged = errors.New("the file is damaged")

// sidecars are the suffixes of the files that SQLite keeps beside a database.
var sidecars = []string{"-wal", "-shm"}

func isDamage(err error) bool {
	var failure sqlite3.Error
	if errors.As(err, &failure) {
		// The statements are fixed, so a plain error means that the schema is not the one written.
		return failure.Code == sqlite3.ErrCorrupt || failure.Code == sqlite3.ErrNotADB ||
			failure.Code == sqlite3.ErrError
	}
	return errors.Is(err, errDamaged)
}

// create builds a database under another name and renames it, so state.db is never half made.
// Once the new file is ready, makeRoom may move an old one away.
func (d DB) create(makeRoom func(fresh string) error) error {
	fresh := d.Path() + ".new"
	for _, suffix := range sidecars {
		_ = os.Remove(fresh + suffix) // left by a crash, if there at all
	}
	// SQLite gives its other files the mode of this one.
	if err := os.WriteFile(fresh, nil, 0o600); err != nil {
		return err
	}
	makeTables := func(tx *sql.Tx) error { return migrate(tx, 0) }
	if err := transact(fresh, writable+"&_journal_mode=WAL", makeTables); err != nil {
		return err
	}
	if makeRoom != nil {
		if err := makeRoom(fresh); err != nil {
			return err
		}
	}
	if err := os.Rename(fresh, d.Path()); err != nil {
		return err
	}
	if dir, err := os.Open(d.dir); err == nil {
		_ = dir.Sync() // Not every system can sync a folder.
		_ = dir.Close()
	}
	return nil
}

// replaceDamaged sets state.db aside, and starts a new one with whatever can still be read.
func (d DB) replaceDamaged() error {
	var notes []Note
	var counters []counter
	var counted map[string]int64
	// Each read stops at damage, and keeps what it had by then.
	_ = transact(d.Path(), "mode=ro", func(tx *sql.Tx) error {
		notes, _ = selectNotes(tx)
		counters, _ = selectCounters(tx)
		counted, _ = selectCountedLogs(tx)
		return nil
	})
	return d.create(func(fresh string) error {
		err := transact(fresh, writable, func(tx *sql.Tx) error {
			var failed error
			for _, note := range notes {
				failed = errors.Join(failed, insertNote(tx, note))
			}
			return errors.Join(failed, addCounters(tx, counters, counted))
		})
		if err != nil {
			return err
		}
		return d.setAside()
	})
}

func (d DB) setAside() error {
	aside := filepath.Join(d.dir, damagedPrefix+time.Now().UTC().Format("20060102-150405.000000"))
	for _, suffix := range sidecars {
		if err := os.Rename(d.Path()+suffix, aside+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	// With a link, a crash from here on still leaves a state.db to recover from.
	if os.Link(d.Path(), aside) == nil {
		return nil
	}
	return os.Rename(d.Path(), aside)
}

// Warnings tell of each damaged file that was set aside, by any process, until the user removes it.
func (d DB) Warnings() []string {
	entries, _ := os.ReadDir(d.dir)
	var warnings []string
	for _, entry := range entries {
		stamp, isAside := strings.CutPrefix(entry.Name(), damagedPrefix)
		if isAside && !strings.HasSuffix(stamp, sidecars[0]) && !strings.HasSuffix(stamp, sidecars[1]) {
			warnings = append(warnings, fmt.Sprintf(
				"state.db was damaged and has been set aside as %s; notes and counters that could not be read are "+
					"missing. Remove that file to end this warning.",
				filepath.Join(d.dir, entry.Name())))
		}
	}
	return warnings
}

// Check reads the whole file, and sets it aside if it is damaged.
func (d DB) Check() error {
	return d.read(func(tx *sql.Tx) error {
		_, notesErr := selectNotes(tx)
		_, countersErr := selectCounters(tx)
		return errors.Join(notesErr, countersErr)
	})
}
