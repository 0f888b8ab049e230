package setup

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"codetree/internal/base/atomicfile"
	"codetree/internal/base/sourcefile"
)

// The modes of new files.
const (
	// sharedMode leaves the mode to the umask.
	sharedMode  fs.FileMode = 0
	privateMode fs.FileMode = 0o600
	programMode fs.FileMode = 0o755
)

// replaceFile writes by rename, so that neither a host that reads the file nor a crash finds half of it.
// A file that exists keeps its mode and its owner.
func replaceFile(path, content string, mode fs.FileMode) error {
	folder, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer folder.Close()
	old, err := os.Stat(path)
	if err == nil {
		mode = old.Mode().Perm()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	staged := sourcefile.TempName + rand.Text()
	err = sourcefile.Stage(folder, staged, []byte(content), mode, old)
	if err == nil {
		err = atomicfile.Patiently(func() error { return folder.Rename(staged, filepath.Base(path)) })
	}
	if err != nil {
		_ = os.Remove(filepath.Join(folder.Name(), staged))
	}
	return err
}
