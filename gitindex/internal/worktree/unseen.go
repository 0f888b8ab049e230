package worktree

import "log/slog"

// saw reports whether this examination found a file or entered a folder.
func (x *examination) saw(name string) bool {
	if e := x.entries[name]; e != nil && e.seenBy == x.examinations {
		return true
	}
	f := x.folders[name]
	return f != nil && f.seenBy == x.examinations
}

// removeUnseen forgets what was at or under the starting paths and has gone.
func (x *examination) removeUnseen(starts []string) {
	wasFolder := map[string]bool{}
	for _, start := range starts {
		for _, name := range [...]string{start, start + "/"} {
			if !x.saw(name) {
				x.remove(name)
			}
		}
		if x.folders[start+"/"] != nil || x.saw(start+"/") {
			wasFolder[start+"/"] = true
		}
	}
	gone := func(name string) bool {
		if seen := x.saw(name); x.sweep || seen {
			return !seen
		}
		for i := range len(name) {
			if name[i] == '/' && wasFolder[name[:i+1]] {
				return true
			}
		}
		return false
	}
	if x.sweep || len(wasFolder) > 0 {
		for name, e := range x.entries {
			if e.seenBy != x.examinations && gone(name) {
				x.remove(name)
			}
		}
		x.forgetFolders(gone)
	}
	if x.watcher != nil && x.watcher.failure() != nil {
		slog.Info("checking files by stat", "cause", x.watcher.failure())
		x.Close()
	}
}

func (x *examination) forgetFolders(gone func(string) bool) {
	for name := range x.folders {
		if gone(name) {
			delete(x.folders, name)
		}
	}
	for name, r := range x.repos {
		if f := x.folders[name]; f == nil || f.repo != r {
			r.rest()
			delete(x.repos, name)
		}
	}
	if x.watcher != nil {
		x.watcher.keepOnly(func(name string) bool { return x.folders[name] != nil })
	}
}
