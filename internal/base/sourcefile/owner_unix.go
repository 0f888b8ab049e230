//go:build unix

package sourcefile

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner does as much as it may: only root can give a file away.
func copyOwner(file *os.File, like fs.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}
