//go:build !unix

package sourcefile

import (
	"io/fs"
	"os"
)

// copyOwner has nothing to do where new files inherit their folder's access rules.
func copyOwner(*os.File, fs.FileInfo) {}
