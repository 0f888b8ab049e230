package state

import (
	"database/sql"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"
)

// Note is something to remember across conversations.
type Note struct {
	Key, Content string
	// Symbol is the id of the symbol that the note is about, if any, and SymbolHash a hash of that
	// symbol's source when the note was saved.
	Symbol, SymbolHash string
	SavedAt            time.Time
	// Stale is not stored. It is for whoever can look at the symbol to set.
	Stale bool
}

// checksum catches changed text, which SQLite's own check does not.
func (n *Note) checksum() int64 {
	return int64(crc32.ChecksumIEEE(fmt.Appendf(nil, "%s\x00%s\x00%s\x00%s", n.Key, n.Content, n.Symbol, n.SymbolHash)))
}

// SaveNote stores a note, in place of any with the same key. It is on disk when this returns.
func (d DB) SaveNote(note Note) error {
	return d.write(func(tx *sql.Tx) error { return insertNote(tx, note) })
}

// DeleteNote gives the note with this key, if there was one.
func (d DB) DeleteNote(key string) (deleted []Note, err error) {
	err = d.write(func(tx *sql.Tx) error {
		notes, err := selectNotes(tx)
		if err == nil {
			deleted = slices.DeleteFunc(notes, func(n Note) bool { return n.Key != key })
			_, err = tx.Exec("DELETE FROM notes WHERE key = ?", key)
		}
		return err
	})
	return deleted, err
}

// Notes lists every note, newest first.
func (d DB) Notes() (notes []Note, err error) {
	err = d.read(func(tx *sql.Tx) (err error) {
		notes, err = selectNotes(tx)
		return err
	})
	slices.SortStableFunc(notes, func(a, b Note) int { return b.SavedAt.Compare(a.SavedAt) })
	return notes, err
}

// TakeNotesFrom moves another database's notes here, but for those whose key is taken, which stay there.
func (d DB) TakeNotesFrom(other DB) error {
	theirs, err := other.Notes()
	if err != nil || len(theirs) == 0 {
		return err
	}
	taken, err := d.addNotes(theirs)
	if err != nil {
		return err
	}
	return other.deleteNotes(taken)
}

// addNotes gives the notes that it stored, which are all but those whose key another note has.
func (d DB) addNotes(notes []Note) (added []Note, err error) {
	err = d.write(func(tx *sql.Tx) error {
		own, err := selectNotes(tx)
		checksums := map[string]int64{}
		for _, note := range own {
			checksums[note.Key] = note.checksum()
		}
		added = slices.DeleteFunc(slices.Clone(notes), func(n Note) bool {
			checksum, taken := checksums[n.Key]
			return taken && checksum != n.checksum()
		})
		for _, note := range added {
			err = errors.Join(err, insertNote(tx, note))
		}
		return err
	})
	return added, err
}

func (d DB) deleteNotes(notes []Note) error {
	return d.write(func(tx *sql.Tx) (err error) {
		for _, note := range notes {
			_, failure := tx.Exec("DELETE FROM notes WHERE key = ?", note.Key)
			err = errors.Join(err, failure)
		}
		return err
	})
}

func insertNote(tx *sql.Tx, n Note) error {
	_, err := tx.Exec(`REPLACE INTO notes (key, content, symbol, symbol_hash, saved_at, checksum)
		VALUES (?, ?, ?, ?, ?, ?)`, n.Key, n.Content, n.Symbol, n.SymbolHash, n.SavedAt.UnixMicro(), n.checksum())
	return err
}

// selectNotes gives the sound notes even when it reports damage.
func selectNotes(tx *sql.Tx) (notes []Note, damage error) {
	var n Note
	var savedAt, checksum int64
	err := eachRow(tx, "SELECT key, content, symbol, symbol_hash, saved_at, checksum FROM notes ORDER BY key",
		[]any{&n.Key, &n.Content, &n.Symbol, &n.SymbolHash, &savedAt, &checksum}, func() {
			n.SavedAt = time.UnixMicro(savedAt)
			// The checksum does not cover the time, and JSON cannot hold every year that damage may make of it.
			if year := n.SavedAt.Year(); year < 0 || year > 9999 {
				n.SavedAt = time.UnixMicro(0)
			}
			if n.checksum() == checksum {
				notes = append(notes, n)
			} else {
				damage = errDamaged
			}
		})
	return notes, errors.Join(damage, err)
}
