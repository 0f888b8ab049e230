// Package sourcefile has the steps that change a user's file so that it is always whole: read it,
// lock its folder, stage the new bytes beside it, and rename. Names are relative, with slashes.
package sourcefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

// TempName is, or starts, the name of a file that holds new content until it is renamed.
const TempName = ".codetree-edit.tmp"

// IsTemp reports whether a file's own name is one for staged content.
func IsTemp(name string) bool { return strings.HasPrefix(name, TempName) }

// MaxBytes is the size of the largest file that is changed or written.
const MaxBytes = 64 << 20

// ErrTooLarge reports a file or new content above MaxBytes.
var ErrTooLarge = fmt.Errorf("larger than the %d MiB that codetree edits", MaxBytes>>20)

// Read gives no info for a file that is not there. It opens for writing too, because a rename would
// replace even a file that its owner has made read-only.
func Read(root *os.Root, name string) ([]byte, fs.FileInfo, error) {
	info, err := root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, nil
	case err != nil:
		return nil, nil, err
	case !info.Mode().IsRegular():
		return nil, nil, errors.New("not a regular file")
	case info.Size() > MaxBytes:
		return nil, nil, ErrTooLarge
	}
	file, err := root.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	return content, info, err
}

// Stage writes and syncs a temporary file. It gets mode unless that is zero, and the owner of like unless that is nil.
func Stage(root *os.Root, name string, content []byte, mode fs.FileMode, like fs.FileInfo) error {
	initial := fs.FileMode(0o666)
	if mode != 0 {
		initial = 0o600
	}
	_ = root.Remove(name) // A killed edit may have left it.
	temp, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, initial)
	if err != nil {
		return err
	}
	// The mode comes first, so that a file with all its content is ready to be renamed after a crash.
	if like != nil {
		copyOwner(temp, like)
	}
	if mode != 0 {
		err = temp.Chmod(mode)
	}
	if err == nil {
		_, err = temp.Write(content)
	}
	// Writing clears these bits.
	if err == nil && mode&(fs.ModeSetuid|fs.ModeSetgid) != 0 {
		err = temp.Chmod(mode)
	}
	return errors.Join(err, temp.Sync(), temp.Close())
}

// SyncFolder makes the names in a folder outlast a power cut, on the systems that can.
func SyncFolder(root *os.Root, name string) {
	if folder, err := root.Open(name); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
