package history

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"codetree/internal/project/git"
)

const (
	modePlain      = 0o100644
	modeExecutable = 0o100755
)

// Side says where the later side of a comparison is.
type Side int

// The later sides.
const (
	AtHead Side = iota
	InIndex
	OnDisk
)

// ChangedModes gives the files that are executable on only one of base and a later side, and whether that is the later.
func (p *Past) ChangedModes(ctx context.Context, later Side) (map[string]bool, error) {
	var changes []git.Change
	var err error
	if later == AtHead {
		changes, err = p.git.Changes(ctx, "diff-tree", "-r", p.base, p.head)
	} else {
		changes, err = p.git.Changes(ctx, "diff-index", "--cached", p.base)
	}
	if err != nil {
		return nil, err
	}
	modes := map[string]git.Change{}
	for _, c := range changes {
		modes[c.Path] = c
	}
	if later == OnDisk {
		if err := p.addModesOnDisk(ctx, modes); err != nil {
			return nil, err
		}
	}
	executable := map[string]bool{}
	for _, c := range modes {
		was, is := c.Before.Mode, c.After.Mode
		flipped := was == modePlain && is == modeExecutable || was == modeExecutable && is == modePlain
		if file, allowed := p.fromGit(c.Path); flipped && allowed {
			executable[file] = is == modeExecutable
		}
	}
	return executable, nil
}

// addModesOnDisk carries changes on from git's index to the worktree, unless git distrusts the modes there.
func (p *Past) addModesOnDisk(ctx context.Context, modes map[string]git.Change) error {
	trusted, err := p.git.Output(ctx, "config", "--type=bool", "--default=true", "core.fileMode")
	if err != nil || strings.TrimSpace(string(trusted)) != "true" {
		return err
	}
	staged, err := p.git.Staged(ctx)
	for _, f := range staged {
		if _, allowed := p.fromGit(f.Path); !allowed {
			continue
		}
		info, err := os.Lstat(filepath.Join(p.git.Dir, f.Path))
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		c, changed := modes[f.Path]
		if !changed {
			c = git.Change{Path: f.Path, Before: git.Blob{Mode: f.Mode}}
		}
		c.After.Mode = modePlain
		if info.Mode()&0o100 != 0 {
			c.After.Mode = modeExecutable
		}
		modes[f.Path] = c
	}
	return err
}
