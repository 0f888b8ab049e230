package layout

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// MakeStoreFolder makes a store, or a folder in one, for the user alone. If the store belongs in a git directory, that
// must still be there. A server can outlive its project, and what it made again would be in the way of a new clone.
func MakeStoreFolder(dir string) error {
	const private = 0o700
	gitDir := gitDirAround(dir)
	if gitDir == "" {
		return os.MkdirAll(dir, private)
	}
	root, err := os.OpenRoot(gitDir)
	if err == nil {
		defer root.Close()
		_, err = root.Lstat("HEAD")
	}
	if err != nil {
		return fmt.Errorf("the repository has been moved or deleted: %w", err)
	}
	inside, _ := filepath.Rel(gitDir, dir)
	// The store itself may be a link to another disk, which root would not follow.
	if exists(filepath.Join(gitDir, "codetree")) {
		return os.MkdirAll(dir, private)
	}
	return root.MkdirAll(inside, private)
}

// gitDirAround goes by names alone, since the git directory may be gone. It is empty for a store that is elsewhere.
func gitDirAround(dir string) string {
	slashed := filepath.ToSlash(dir) + "/"
	at := strings.LastIndex(slashed, "/codetree/")
	if at < 0 {
		return ""
	}
	parent := slashed[:at]
	isOfSubmodule := strings.Contains(parent, ".git/") && strings.Contains(parent, "/modules/")
	if !strings.HasSuffix(parent, ".git") && !strings.HasSuffix(parent, "/.bare") && !isOfSubmodule {
		return ""
	}
	return filepath.FromSlash(parent)
}
