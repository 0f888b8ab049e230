package query

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/query/internal/locate"
)

// StructureRequest asks for the file tree.
type StructureRequest struct {
	Rev, Path, FilePattern string
	// Depth is how many levels to open, and MaxBytes about how much text they may take. Zero means no limit.
	Depth, MaxBytes int
}

// Node is a file, or a folder, whose Name ends in a slash.
type Node struct {
	Name    string `json:"name"`
	Files   int    `json:"files,omitempty"`
	Symbols int    `json:"symbols"`
	// Children has folders first. It is nil for a folder that is collapsed.
	Children []*Node `json:"children,omitempty"`
	// Hidden counts the direct children that are left out.
	Hidden int `json:"hidden,omitempty"`

	prefix string
	files  []*gitindex.File
}

// StructureResult is a tree that was opened a level at a time for as long as it fitted.
type StructureResult struct {
	*Node
	// Collapsed is set if MaxBytes kept some folder shut.
	Collapsed bool `json:"collapsed"`
	// Compact is the tokenSave.structure.compactText setting: whether files share lines in text.
	Compact bool `json:"-"`
}

// Structure gives the tree of indexed files with their symbol counts.
func (e *Engine) Structure(ctx context.Context, req StructureRequest) (*StructureResult, error) {
	s, keep, err := e.scoped(ctx, req.Rev, req.FilePattern)
	if err != nil {
		return nil, err
	}
	prefix, err := locate.FolderPrefix(s, req.Path)
	if err != nil {
		return nil, err
	}
	files := slices.DeleteFunc(slices.Clone(s.Under(prefix)), func(f *gitindex.File) bool { return !keep(f.Path) })
	result := &StructureResult{
		Node: newFolder(cmp.Or(prefix, "./"), prefix, files), Compact: s.Config().CompactStructure,
	}

	budget, level := req.MaxBytes, []*Node{result.Node}
	for depth := 1; len(level) > 0 && (req.Depth <= 0 || depth <= req.Depth); depth++ {
		// Where not all fit, the folders with the most code are the ones to open.
		slices.SortStableFunc(level, func(a, b *Node) int { return b.Symbols - a.Symbols })
		var below []*Node
		for _, folder := range level {
			children := folder.list()
			fitting, cost := len(children), 0
			if req.MaxBytes > 0 {
				fitting, cost = fit(children, depth, budget)
			}
			if fitting < len(children) {
				result.Collapsed = true
				if depth > 1 {
					continue
				}
			}
			budget -= cost
			folder.Children, folder.Hidden = children[:fitting], len(children)-fitting
			for _, child := range folder.Children {
				if child.Files > 0 {
					below = append(below, child)
				}
			}
		}
		level = below
	}
	return result, nil
}

// fit says how many nodes fit in a budget of text, and what they take.
func fit(nodes []*Node, depth, budget int) (count, cost int) {
	const fileBytes, folderBytes = 6, 28
	for _, n := range nodes {
		size := len(n.Name) + fileBytes
		if n.Files > 0 {
			size = len(n.Name) + folderBytes + 2*depth
		}
		if cost+size > budget {
			break
		}
		count, cost = count+1, cost+size
	}
	return count, cost
}

func newFolder(name, prefix string, files []*gitindex.File) *Node {
	folder := &Node{Name: name, Files: len(files), prefix: prefix, files: files}
	for _, f := range files {
		folder.Symbols += f.Symbols
	}
	return folder
}

// list gives a folder's children, folders first.
func (n *Node) list() []*Node {
	var folders, files []*Node
	for rest := n.files; len(rest) > 0; {
		name, _, isFolder := strings.Cut(rest[0].Path[len(n.prefix):], "/")
		if !isFolder {
			files, rest = append(files, &Node{Name: name, Symbols: rest[0].Symbols}), rest[1:]
			continue
		}
		prefix, count := n.prefix+name+"/", 1
		for count < len(rest) && strings.HasPrefix(rest[count].Path, prefix) {
			count++
		}
		folders, rest = append(folders, newFolder(name+"/", prefix, rest[:count])), rest[count:]
	}
	return append(folders, files...)
}
