package hooks

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"codetree/cas"
	"codetree/hooks/internal/shellcmd"
	"codetree/internal/base/textfile"
	"codetree/internal/index/statcache"
)

// maxDefiningFiles is the most that are worth naming. A name with more is better left to the search itself.
const maxDefiningFiles = 5

// afterSearch adds the place of the symbol that a text search was for.
func (c *call) afterSearch() *reply {
	pattern := c.input.Pattern
	if c.Tool == "Bash" {
		pattern = shellcmd.Pattern(c.input.Command)
	}
	name := shellcmd.Name(pattern)
	if name == "" {
		return nil
	}
	places := c.definitions(name)
	if len(places) == 0 {
		return nil
	}
	text := label + name + " is defined at " + strings.Join(places[:min(len(places), maxDefiningFiles)], ", ")
	if more := len(places) - maxDefiningFiles; more > 0 {
		text += fmt.Sprintf(" and %d more places (codetree_search lists them)", more)
	}
	if !fitsInContext(text) {
		return nil
	}
	return &reply{Context: text + "."}
}

// definitions gives declarations only if there is nothing better.
func (c *call) definitions(name string) []string {
	defining, _ := c.index.lookUp(name)
	if len(defining) == 0 {
		return nil
	}
	var files []statcache.Entry
	for _, entry := range c.index.filesWith(defining) {
		if c.config.SkipByName(entry.Path) == "" && !c.covered(entry.Path) {
			files = append(files, entry)
		}
	}
	if len(files) > maxDefiningFiles {
		return nil
	}
	var definitions, declarations []string
	for _, entry := range files {
		f := c.load(entry.Path, 0)
		for _, s := range c.index.symbols(entry.Path, entry.Hash) {
			if f == nil || s.Name != name {
				continue
			}
			line := c.lineNow(f, entry.Hash, int(s.NameLine))
			place := fmt.Sprintf("%s:%d (%s %s)", f.path, line, s.Kind, s.Qualified)
			if line > 0 && s.Declaration {
				declarations = append(declarations, place)
			} else if line > 0 {
				definitions = append(definitions, place)
			}
		}
	}
	if definitions == nil {
		return declarations
	}
	return definitions
}

// lineNow finds a line of the indexed version in a file that may have been edited since.
// It gives 0 unless exactly one line has the same text.
func (c *call) lineNow(f *file, indexed cas.Hash, line int) (now int) {
	if f.hash == indexed {
		return line
	}
	content, stored := c.index.blob(indexed)
	if !stored {
		return 0
	}
	wanted, text := textfile.Decode(content).Line(line), textfile.Decode(f.content)
	for n := range text.LineCount() {
		if !bytes.Equal(text.Line(n+1), wanted) {
			continue
		}
		if now > 0 {
			return 0
		}
		now = n + 1
	}
	return now
}

// scope gives the folder or file that a Grep or Glob searches, relative to the root.
func (c *call) scope() (path string, inside bool) {
	path, err := c.config.Resolve(c.fromCwd(cmp.Or(c.input.Path, ".")))
	return path, err == nil
}
