package query

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"codetree/internal/index/segment"
	"codetree/query/internal/locate"
)

// FoldersRequest asks for an outline of the project by folder.
type FoldersRequest struct {
	Rev, Path string
	// Depth is how many levels of folders to tell apart; 2 if zero. MaxFolders is 50 if zero, and at most 500.
	Depth, MaxFolders int
	// Summary leaves out the counts by kind.
	Summary bool
}

// Folder sums the files in a folder, and in those below it that are deeper than was asked.
type Folder struct {
	Path    string         `json:"path"`
	Files   int            `json:"files"`
	Symbols int            `json:"symbols"`
	Kinds   map[string]int `json:"kinds,omitempty"`
}

// FoldersResult is in order of path.
type FoldersResult struct {
	Folders []Folder `json:"folders"`
	Total   int      `json:"total"`
	Files   int      `json:"files"`
	Symbols int      `json:"symbols"`
	// Hint says how to see the rest, if folders were left out.
	Hint string `json:"hint,omitempty"`
}

// Folders counts files and symbols by folder. If there are too many, it keeps those with the most symbols.
func (e *Engine) Folders(ctx context.Context, req FoldersRequest) (*FoldersResult, error) {
	const defaultDepth, defaultFolders, mostFolders = 2, 50, 500
	s, err := e.snapshot(ctx, req.Rev)
	if err != nil {
		return nil, err
	}
	prefix, err := locate.FolderPrefix(s, req.Path)
	if err != nil {
		return nil, err
	}
	depth := min(cmp.Or(max(0, req.Depth), defaultDepth), 1<<16) + strings.Count(prefix, "/")
	result := &FoldersResult{Folders: []Folder{}}
	indexOf := map[string]int{}
	for _, f := range s.Under(prefix) {
		parts := strings.Split(f.Path, "/")
		name := cmp.Or(strings.Join(parts[:min(depth, len(parts)-1)], "/"), ".")
		if _, ok := indexOf[name]; !ok {
			indexOf[name] = len(result.Folders)
			result.Folders = append(result.Folders, Folder{Path: name, Kinds: map[string]int{}})
		}
		folder := &result.Folders[indexOf[name]]
		folder.Files, folder.Symbols = folder.Files+1, folder.Symbols+f.Symbols
		result.Files, result.Symbols = result.Files+1, result.Symbols+f.Symbols
		if !req.Summary {
			f.EachSymbol(func(_ int, symbol segment.Symbol) { folder.Kinds[string(symbol.Kind)]++ })
		}
	}
	byPath := func(a, b Folder) int { return strings.Compare(a.Path, b.Path) }
	result.Total = len(result.Folders)
	if most := min(cmp.Or(max(0, req.MaxFolders), defaultFolders), mostFolders); result.Total > most {
		slices.SortFunc(result.Folders, func(a, b Folder) int { return cmp.Or(b.Symbols-a.Symbols, byPath(a, b)) })
		result.Folders = result.Folders[:most]
		result.Hint = "only the folders with the most symbols are listed: " +
			"give a path, a smaller depth or a larger limit on folders"
	}
	slices.SortFunc(result.Folders, byPath)
	return result, nil
}
