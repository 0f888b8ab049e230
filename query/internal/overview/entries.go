package overview

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/lang/table"
	"codetree/internal/project/role"
	"codetree/query/internal/view"
)

const maxEntryPoints = 8

// entryStems are names, in any language, of the file where a program starts. Some languages add their own.
var entryStems = []string{"app", "cli", "server"}

// EntryPoints gives the product files where a program or a library is likely to start, those nearest the root first.
func EntryPoints(s *view.Snapshot) []string {
	var files, definesMain []*gitindex.File
	for _, function := range table.Habits.EntryFunctions {
		definesMain = append(definesMain, s.Defining(function)...)
	}
	stems := slices.Concat(entryStems, table.Habits.EntryStems)
	for _, f := range s.Files() {
		if stem, _, _ := strings.Cut(path.Base(f.Path), "."); f.Language != "" && slices.Contains(stems, stem) {
			files = append(files, f)
		}
	}
	files = slices.DeleteFunc(append(files, definesMain...), func(f *gitindex.File) bool {
		return f.Role != role.Product || table.IsProse(f.Language)
	})
	slices.SortFunc(files, func(a, b *gitindex.File) int {
		byDepth := strings.Count(a.Path, "/") - strings.Count(b.Path, "/")
		return cmp.Or(byDepth, b.Lines-a.Lines, strings.Compare(a.Path, b.Path))
	})
	paths := []string{}
	for _, f := range slices.Compact(files) {
		if len(paths) < maxEntryPoints {
			paths = append(paths, f.Path)
		}
	}
	return paths
}
