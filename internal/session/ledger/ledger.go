// Package ledger remembers which lines of which version of a file each reader was really sent, and
// decides whether a new request needs the text, a diff or nothing.
//
// The hook binary uses it on every tool call, so it is plain files and takes no lock:
//
//	STORE/readers/CONVERSATION/AGENT/FILE
//
// Each name is a hash. A FILE is a log of fixed-size, checksummed entries, only ever appended to and
// read from its end back to the first entry that is damaged or a day old. Losing entries that way
// is harmless: the reader is sent the full text.
package ledger

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/zeebo/blake3"

	"codetree/diffing"
	"codetree/internal/project/layout"
)

const (
	folder = "readers"
	// lifetime is how long a reader is trusted to keep what it was sent.
	lifetime = 24 * time.Hour
	// recentEntries bounds the cost of a look-up, however long the log.
	recentEntries = 128
	// entrySize is hash, time, first and last line, form, CRC-32.
	entrySize = 32 + 8 + 4 + 4 + 1 + 4
)

// Hash is the blake3 of a file's bytes.
type Hash = [32]byte

// Entry says that a reader was brought up to date on some lines of one version of a file.
type Entry struct {
	Hash  Hash
	Lines diffing.Span
	Form  Form
	At    time.Time
}

// Reader is one agent in one conversation.
type Reader struct{ dir string }

// ID names a reader, as the session_id argument does. The main agent's name is empty.
func ID(conversation, agent string) string {
	if agent == "" {
		return conversation
	}
	return conversation + "/" + agent
}

// Open finds a reader in the store's folder. It does no I/O.
func Open(store, id string) Reader {
	conversation, agent, _ := strings.Cut(id, "/")
	return Reader{filepath.Join(store, folder, fileName(conversation), fileName(agent))}
}

func fileName(key string) string {
	sum := blake3.Sum256([]byte(key))
	return hex.EncodeToString(sum[:16])
}

// Forget drops all that this reader was sent.
func (r Reader) Forget() error { return os.RemoveAll(r.dir) }

// ForgetConversation drops all that any agent in this reader's conversation was sent.
func (r Reader) ForgetConversation() error { return os.RemoveAll(filepath.Dir(r.dir)) }

// Record notes that the reader now has these lines, whole, of one version of a file.
// A file is named by its absolute path, since worktrees share the store.
func (r Reader) Record(file string, hash Hash, lines diffing.Span, form Form) error {
	name := filepath.Join(r.dir, fileName(file))
	const flags = os.O_WRONLY | os.O_APPEND | os.O_CREATE
	log, err := os.OpenFile(name, flags, 0o600)
	if errors.Is(err, fs.ErrNotExist) {
		err = layout.MakeStoreFolder(r.dir)
		if err == nil {
			log, err = os.OpenFile(name, flags, 0o600)
		}
	}
	if err == nil {
		_, err = log.Write(Entry{hash, lines, form, time.Now()}.encode())
		err = errors.Join(err, log.Close())
	}
	if err != nil {
		// Without this entry the older ones would pass for the reader's latest view.
		_ = os.Remove(name)
	}
	return err
}

// Glimpse notes that the reader knows something of a version without having been sent its lines,
// as after its own edit. If that edit is undone, the reader is not told "unchanged".
func (r Reader) Glimpse(file string, hash Hash) error {
	return r.Record(file, hash, diffing.Everything(), Glimpsed)
}

// Entries lists what the reader lately had of a file, newest first.
func (r Reader) Entries(file string) []Entry {
	return readLog(filepath.Join(r.dir, fileName(file)))
}

func readLog(name string) []Entry {
	log, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer log.Close()
	info, err := log.Stat()
	if err != nil {
		return nil
	}
	tail := make([]byte, min(info.Size(), recentEntries*entrySize))
	if _, err := log.ReadAt(tail, info.Size()-int64(len(tail))); err != nil {
		return nil
	}
	var entries []Entry
	for ; len(tail) >= entrySize; tail = tail[:len(tail)-entrySize] {
		entry, intact := decode(tail[len(tail)-entrySize:])
		if !intact || time.Since(entry.At) > lifetime {
			break
		}
		entries = append(entries, entry)
	}
	return entries
}

func (e Entry) encode() []byte {
	lines := e.Lines.Intersect(diffing.Everything())
	b := append(make([]byte, 0, entrySize), e.Hash[:]...)
	b = binary.BigEndian.AppendUint64(b, uint64(e.At.UnixMilli()))
	b = binary.BigEndian.AppendUint32(b, uint32(lines.First))
	b = binary.BigEndian.AppendUint32(b, uint32(max(lines.Last, 0)))
	b = append(b, byte(e.Form))
	return binary.BigEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
}

func decode(b []byte) (e Entry, intact bool) {
	e.Hash = Hash(b)
	e.At = time.UnixMilli(int64(binary.BigEndian.Uint64(b[32:])))
	e.Lines = diffing.Span{First: int(binary.BigEndian.Uint32(b[40:])), Last: int(binary.BigEndian.Uint32(b[44:]))}
	e.Form = Form(b[48])
	return e, binary.BigEndian.Uint32(b[49:]) == crc32.ChecksumIEEE(b[:49])
}

// Sweep deletes the logs that have expired, and gives the versions that any reader had in the last
// day, which garbage collection should keep.
func Sweep(store string) map[Hash]bool {
	live := map[Hash]bool{}
	sweep(filepath.Join(store, folder), live)
	return live
}

// sweep ignores errors: what it cannot read or remove now is at worst sent again or swept later.
func sweep(dir string, live map[Hash]bool) {
	children, _ := os.ReadDir(dir)
	for _, child := range children {
		name := filepath.Join(dir, child.Name())
		if child.IsDir() {
			sweep(name, live)
		} else {
			for _, entry := range readLog(name) {
				live[entry.Hash] = true
			}
		}
		// A folder goes only once it is empty.
		if info, err := child.Info(); err == nil && time.Since(info.ModTime()) > lifetime {
			_ = os.Remove(name)
		}
	}
}
