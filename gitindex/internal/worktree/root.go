package worktree

import (
	"bytes"
	"errors"
	"io"
	"os"
	"syscall"
)

// nonBlocking keeps open from waiting for a writer, should a file have become a FIFO.
const nonBlocking = syscall.O_NONBLOCK

// Errors for a path that is not a plain file.
var (
	ErrFolder    = errors.New("it is a folder")
	errIrregular = errors.New("it is " + reasonIrregular)
)

// Root reads files, and never one outside its folder. It is safe for concurrent use.
type Root struct {
	root     *os.Root
	folder   *os.File
	identity os.FileInfo
}

// OpenRoot opens a folder, which the caller closes.
func OpenRoot(dir string) (*Root, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	folder, err := root.Open(".")
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	r := &Root{root: root, folder: folder}
	r.identity, err = folder.Stat()
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// Replaced reports whether the folder's name no longer leads to it.
func (r *Root) Replaced() bool {
	now, err := os.Stat(r.root.Name())
	return err != nil || !os.SameFile(now, r.identity)
}

// Close releases the folder.
func (r *Root) Close() error { return errors.Join(r.folder.Close(), r.root.Close()) }

// Read passes a regular file and its size to use.
func (r *Root) Read(path string, use func(content io.Reader, size int64) error) error {
	if opened, err := readBeneath(r.folder, path, use); opened {
		return err
	}
	file, size, err := regularOnly(r.root.OpenFile(path, os.O_RDONLY|nonBlocking, 0))
	if err != nil {
		return err
	}
	defer file.Close()
	return use(file, size)
}

func regularOnly(file *os.File, err error) (*os.File, int64, error) {
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	switch {
	case err != nil:
	case info.IsDir():
		err = ErrFolder
	case !info.Mode().IsRegular():
		err = errIrregular
	default:
		return file, info.Size(), nil
	}
	_ = file.Close()
	return nil, 0, err
}

// ReadUpTo reads a file that had the given size, stopping one byte past limit should it have grown.
func ReadUpTo(file io.Reader, size int64, limit int) ([]byte, error) {
	var content bytes.Buffer
	err := AppendUpTo(&content, file, size, limit)
	return content.Bytes(), err
}

// AppendUpTo is ReadUpTo for a caller that reuses its memory.
func AppendUpTo(content *bytes.Buffer, file io.Reader, size int64, limit int) error {
	content.Grow(int(min(size, int64(limit))) + bytes.MinRead)
	_, err := content.ReadFrom(io.LimitReader(file, int64(limit)+1))
	return err
}
