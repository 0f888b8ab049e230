//go:build unix

package statcache

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// Lstat describes a file without following a final symbolic link.
func Lstat(path string) (Info, error) { return lstatAt(unix.AT_FDCWD, path) }

func lstatAt(folder int, path string) (Info, error) {
	var stat unix.Stat_t
	err := error(unix.EINTR)
	for errors.Is(err, unix.EINTR) {
		err = unix.Fstatat(folder, path, &stat, unix.AT_SYMLINK_NOFOLLOW)
	}
	info := Info{Stamp: Stamp{stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano(), stat.Ino}, Linked: stat.Nlink > 1}
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
	case unix.S_IFDIR:
		info.Kind = fs.ModeDir
	case unix.S_IFLNK:
		info.Kind = fs.ModeSymlink
	default:
		info.Kind = fs.ModeIrregular
	}
	return info, err
}

// List describes what is in a folder. It asks by the open folder, so that the path is walked only once.
func List(dir string) ([]Listed, error) {
	fd, err := -1, error(unix.EINTR)
	for errors.Is(err, unix.EINTR) {
		fd, err = unix.Open(dir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: dir, Err: err}
	}
	folder := os.NewFile(uintptr(fd), dir)
	defer folder.Close()
	entries, err := folder.ReadDir(-1)
	return describe(entries, func(name string) (Info, error) { return lstatAt(fd, name) }), err
}
