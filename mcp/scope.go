package mcp

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"codetree/query"
)

// scopeParam is how other tools narrow a search: by a folder or a file, where file_pattern takes a glob.
var scopeParam = text("path", "").spelled("file_path").unlisted()

// globEscaper keeps a name such as app/[id] from being read as a glob.
var globEscaper = strings.NewReplacer(`*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`, `{`, `\{`, `}`, `\}`)

// filePattern gives the one glob that path and file_pattern come to.
func (c *call) filePattern() (string, error) {
	given, pattern := c.text("path"), c.text("file_pattern")
	if given == "" || given == pattern {
		return pattern, nil
	}
	place, err := c.findPlace(given)
	if err != nil || pattern == "" {
		return place, err
	}
	matchesNames := strings.ContainsAny(pattern, "*?{") && !strings.ContainsAny(pattern, "/!")
	if !matchesNames {
		return "", fmt.Errorf("path and file_pattern %q cannot be joined: give only file_pattern", pattern)
	}
	return path.Join(place, "**", pattern), nil
}

// findPlace gives a glob for a caller's path: from the root if it is there, or else at any depth. A path that is
// nowhere is an error, since an empty list would be taken to mean that nothing matches.
func (c *call) findPlace(given string) (string, error) {
	given = path.Clean(filepath.ToSlash(given))
	literal := globEscaper.Replace(given)
	candidates := []string{"./" + literal, "**/" + literal, given}
	if filepath.IsAbs(given) {
		candidates = []string{literal, given}
	}
	for _, candidate := range candidates {
		if found, err := c.matchesAnyFile(candidate); found || err != nil {
			return candidate, err
		}
	}
	return "", fmt.Errorf("no indexed file is at or under the path %q: see the folders with codetree_structure", given)
}

func (c *call) matchesAnyFile(pattern string) (bool, error) {
	req := query.FilesRequest{Rev: c.text("rev"), FilePattern: pattern, Page: query.Page{Limit: 1}}
	files, err := c.engine.Files(c.ctx, req)
	return err == nil && files.Total > 0, err
}

// refuseFileAsScope is for tools that take a symbol, where a file could as well be meant as the symbol's own.
func (c *call) refuseFileAsScope() error {
	given := c.text("path")
	if given == "" {
		return nil
	}
	place, err := c.findPlace(given)
	if err != nil {
		return err
	}
	if isFolder, err := c.matchesAnyFile(path.Join(place, "*")); isFolder || err != nil {
		return err
	}
	return fmt.Errorf("path %q is a file: write the symbol as path::name if it is defined there, "+
		"or use file_pattern to list only the sites there", given)
}
