package segment

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"codetree/internal/base/atomicfile"
	"codetree/internal/index/statcache"
)

// Checking every large segment would be most of a large project's start. So a process that has checked one leaves
// a receipt: an empty file, named after the segment and its stamp. Any write changes the stamp.
const (
	receiptFrom = 2 << 20
	// receiptLife bounds how long damage that is no write, such as a failing disk's, can go unnoticed.
	receiptLife = 24 * time.Hour
)

func receiptsDir(indexDir string) string { return filepath.Join(indexDir, "checked") }

func receiptFor(indexDir, name string, s statcache.Stamp) string {
	stamped := fmt.Sprintf("%s-%x-%x-%x-%x", name, s.Size, s.Modified, s.Changed, s.Inode)
	return filepath.Join(receiptsDir(indexDir), stamped)
}

// verifyAnew checks an open segment's checksum. Damage puts every receipt in doubt.
func verifyAnew(indexDir string, file *os.File, size int64) error {
	err := atomicfile.Verify(file, size)
	if errors.Is(err, atomicfile.ErrDamaged) {
		_ = os.RemoveAll(receiptsDir(indexDir))
	}
	return err
}

// verifyOnce checks an open segment's checksum, unless it has a receipt.
func verifyOnce(indexDir string, file *os.File, size int64) error {
	now := time.Now()
	info, err := statcache.Lstat(file.Name())
	if err != nil || size < receiptFrom || !info.Kind.IsRegular() {
		return atomicfile.Verify(file, size)
	}
	receipt := receiptFor(indexDir, filepath.Base(file.Name()), info.Stamp)
	if isValid(receipt, now) {
		return nil
	}
	if err := atomicfile.Verify(file, size); err != nil {
		return err
	}
	// Without the sync, a power cut could keep the receipt and lose the bytes.
	if info.Stamp.SettledAt(now) && isStillNamed(file) && file.Sync() == nil {
		issue(receipt, now)
	}
	return nil
}

func isValid(receipt string, now time.Time) bool {
	info, err := os.Stat(receipt)
	return err == nil && now.Sub(info.ModTime()).Abs() < receiptLife
}

func isStillNamed(file *os.File) bool {
	opened, openedErr := file.Stat()
	named, namedErr := os.Stat(file.Name())
	return openedErr == nil && namedErr == nil && os.SameFile(opened, named)
}

// issue also removes the receipts that have run out. A failure only costs another check.
func issue(receipt string, now time.Time) {
	dir := filepath.Dir(receipt)
	_ = os.Mkdir(dir, 0o700)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if old := filepath.Join(dir, entry.Name()); !isValid(old, now) {
			_ = os.Remove(old)
		}
	}
	_ = os.WriteFile(receipt, nil, 0o600)
}
