// Package sourcefile changes a user's file so that it is always whole, and no change is lost.
package sourcefile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// TempName is the file beside the target that new content goes to first. One name is enough under
// the folder's lock, and lets the next write there clear up after a killed one.
const TempName = ".codetree-edit.tmp"

// MaxBytes is the size of the largest file that is changed or written.
const MaxBytes = 64 << 20

// ErrTooLarge reports a file or new content above MaxBytes.
var ErrTooLarge = fmt.Errorf("larger than the %d MiB that codetree edits", MaxBytes>>20)

const (
	lockWait = 30 * time.Second
	attempts = 3
)

// Change gives a file's new bytes. It may be called more than once.
type Change func(content []byte, exists bool) ([]byte, error)

// Update applies change to the file with a relative name under root, and makes missing folders once
// change has succeeded. Where folders cannot be locked, as on Windows, it locks a file in store.
func Update(ctx context.Context, root, name, store string, change Change) error {
	top, err := os.OpenRoot(root)
	if err != nil {
		return err
	}
	defer top.Close()
	folder := filepath.Dir(name)
	if _, err := top.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		if _, err := change(nil, false); err != nil {
			return err
		}
		if err := top.MkdirAll(folder, 0o777); err != nil {
			return err
		}
	}
	dir, err := top.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer dir.Close()
	lock, err := lockFolder(ctx, filepath.Join(root, folder), store)
	if err != nil {
		return fmt.Errorf("cannot lock out other edits: %w", err)
	}
	defer lock.Close()
	for range attempts {
		err = attempt(dir, filepath.Base(name), change)
		if !errors.Is(err, errOvertaken) {
			break
		}
	}
	return err
}

// lockFolder locks the folder itself, which works between processes that use different stores.
func lockFolder(ctx context.Context, folder, store string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	lock := flock.New(folder, flock.SetFlag(os.O_RDONLY))
	_, err := lock.TryLockContext(ctx, time.Millisecond)
	if err != nil && ctx.Err() == nil {
		lock = flock.New(filepath.Join(store, "edit.lock"))
		_, err = lock.TryLockContext(ctx, time.Millisecond)
	}
	return lock, err
}

var errOvertaken = errors.New("another program keeps changing the file; try again")

func attempt(dir *os.Root, name string, change Change) error {
	before, info, err := read(dir, name)
	if err != nil {
		return err
	}
	after, err := change(before, info != nil)
	switch {
	case err != nil || info != nil && bytes.Equal(before, after):
		return err
	case len(after) > MaxBytes:
		return ErrTooLarge
	}
	defer func() { _ = dir.Remove(TempName) }() // It is gone already if all went well.
	if err := writeTemp(dir, after, info); err != nil {
		return err
	}
	// Editors and formatters take no lock, and the sync above was long enough for one to strike.
	if again, infoAgain, err := read(dir, name); err != nil {
		return err
	} else if (info == nil) != (infoAgain == nil) || !bytes.Equal(again, before) {
		return errOvertaken
	}
	if err := dir.Rename(TempName, name); err != nil {
		return err
	}
	if folder, err := dir.Open("."); err == nil {
		_ = folder.Sync() // Not every system can sync a folder.
		_ = folder.Close()
	}
	return nil
}

// read gives no info for a file that is not there. It opens for writing too, because a rename would
// replace even a file that its owner has made read-only.
func read(dir *os.Root, name string) ([]byte, fs.FileInfo, error) {
	info, err := dir.Lstat(name)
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
	file, err := dir.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	return content, info, err
}

func writeTemp(dir *os.Root, content []byte, like fs.FileInfo) error {
	mode := fs.FileMode(0o666)
	if like != nil {
		mode = 0o600
	}
	_ = dir.Remove(TempName)
	temp, err := dir.OpenFile(TempName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = temp.Write(content)
	if err == nil && like != nil {
		copyOwner(temp, like)
		err = temp.Chmod(like.Mode())
	}
	return errors.Join(err, temp.Sync(), temp.Close())
}
