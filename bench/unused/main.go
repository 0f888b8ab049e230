// Command unused deletes, in memory, every symbol that codetree calls unused in a Go repository, and type-checks
// each changed package with its tests. Only unexported symbols are deleted, so no other package can break.
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// platforms are tried in order, until one builds the file that has the symbol.
var platforms = []string{
	"linux/amd64", "linux/386", "linux/arm64", "linux/loong64", "darwin/amd64", "darwin/arm64", "windows/amd64",
	"openbsd/amd64", "freebsd/amd64", "netbsd/amd64", "dragonfly/amd64", "solaris/amd64", "aix/ppc64", "plan9/amd64",
	"js/wasm", "wasip1/wasm",
}

type symbol struct {
	Path, Language string
	First          int `json:"line_start"`
	Last           int `json:"line_end"`
}

// unit is a package as one platform builds it.
type unit struct{ folder, platform string }

func main() {
	program := flag.String("codetree", "bin/codetree", "the program")
	flag.Parse()
	for _, dir := range flag.Args() {
		if err := check(*program, dir); err != nil {
			fmt.Fprintln(os.Stderr, "unused:", err)
			os.Exit(1)
		}
	}
}

func check(program, dir string) error {
	output, err := exec.Command(program, "-C", dir, "unused", "--json").Output()
	if err != nil {
		return err
	}
	var reply struct{ Results []symbol }
	if err := json.Unmarshal(output, &reply); err != nil {
		return err
	}
	byUnit, deleted := map[unit][]symbol{}, 0
	for _, s := range reply.Results {
		i := slices.IndexFunc(platforms, func(p string) bool { return builds(p, filepath.Join(dir, s.Path)) })
		if i >= 0 && s.Language == "go" {
			u := unit{path.Dir(s.Path), platforms[i]}
			byUnit[u], deleted = append(byUnit[u], s), deleted+1
		}
	}
	files := token.NewFileSet()
	c, broken := checker{dir, files, importer.ForCompiler(files, "source", nil)}, 0
	for u, symbols := range byUnit {
		before, after := c.errors(u, nil), c.errors(u, symbols)
		for _, message := range slices.Sorted(maps.Keys(after)) {
			if !before[message] {
				fmt.Println(message)
				broken++
			}
		}
	}
	fmt.Printf("%s: %d listed, %d deleted from %d builds of packages, %d new errors\n",
		dir, len(reply.Results), deleted, len(byUnit), broken)
	return nil
}

func builds(platform, file string) bool {
	context := build.Default
	context.GOOS, context.GOARCH, _ = strings.Cut(platform, "/")
	matches, err := context.MatchFile(filepath.Split(file))
	return matches && err == nil
}

type checker struct {
	dir      string
	files    *token.FileSet
	importer types.Importer
}

// errors gives those of a package without some symbols, other than imports that are no longer used.
func (c checker) errors(u unit, without []symbol) map[string]bool {
	found := map[string]bool{}
	note := func(err error) {
		if err != nil && !strings.Contains(err.Error(), "and not used") {
			found[err.Error()] = true
		}
	}
	var parsed []*ast.File
	names, _ := filepath.Glob(filepath.Join(c.dir, u.folder, "*.go"))
	for _, name := range names {
		if !builds(u.platform, name) {
			continue
		}
		text, readErr := os.ReadFile(name)
		lines := strings.Split(string(text), "\n")
		for _, s := range without {
			if path.Base(s.Path) == filepath.Base(name) {
				clear(lines[s.First-1 : s.Last])
			}
		}
		file, err := parser.ParseFile(c.files, name, strings.Join(lines, "\n"), parser.SkipObjectResolution)
		note(cmp.Or(readErr, err))
		if !strings.HasSuffix(file.Name.Name, "_test") {
			parsed = append(parsed, file)
		}
	}
	config := types.Config{Importer: c.importer, FakeImportC: true, Error: note}
	_, _ = config.Check(u.folder, c.files, parsed, nil) // Every error has gone to note.
	return found
}
