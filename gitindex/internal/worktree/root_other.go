//go:build !linux || sweep

package worktree

import (
	"io"
	"os"
)

func readBeneath(*os.File, string, func(io.Reader, int64) error) (opened bool, err error) {
	return false, nil
}
