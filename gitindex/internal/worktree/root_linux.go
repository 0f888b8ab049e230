//go:build !sweep

package worktree

import (
	"io"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// readBeneath has the kernel confine the path in one call, where os.Root takes two for each folder on
// the way. Whatever is not a plain file reached without a link, it leaves to os.Root to open or explain.
func readBeneath(folder *os.File, path string, use func(io.Reader, int64) error) (opened bool, err error) {
	fd, err := unix.Openat2(int(folder.Fd()), path, &unix.OpenHow{
		Flags: unix.O_RDONLY | unix.O_CLOEXEC | nonBlocking, Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_SYMLINKS,
	})
	runtime.KeepAlive(folder)
	if err != nil {
		return false, err
	}
	defer func() { _ = unix.Close(fd) }()
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil || stat.Mode&unix.S_IFMT != unix.S_IFREG {
		return false, err
	}
	return true, use(descriptor(fd), stat.Size)
}

// descriptor is an open file without the system calls that os.File adds.
type descriptor int

func (d descriptor) Read(p []byte) (int, error) {
	n, err := unix.Read(int(d), p)
	switch {
	case err == unix.EINTR:
		return d.Read(p)
	case err == nil && n == 0 && len(p) > 0:
		return 0, io.EOF
	}
	return max(n, 0), err
}
