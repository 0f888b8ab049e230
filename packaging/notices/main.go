// Command notices prints the licences of everything that is linked into the programs on any
// platform. Run it in the repository's top folder.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

func main() {
	var notices bytes.Buffer
	if err := write(&notices); err != nil {
		log.Fatal(err)
	}
	if _, err := notices.WriteTo(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// goPackage is what go list says of a package. Module is nil in the standard library.
type goPackage struct {
	ImportPath, Dir string
	CFiles          []string
	Module          *goModule
}

type goModule struct {
	Path, Version, Dir string
	Main               bool
}

func write(out io.Writer) error {
	packages, err := linkedPackages()
	if err != nil {
		return err
	}
	fmt.Fprint(out, "codetree includes the following work by others.\n\n"+
		"The source of each Go module is available, unchanged, from \"go mod download MODULE@VERSION\".\n"+
		"That includes those below that are under the Mozilla Public License 2.0.\n\n"+
		"The Go standard library and runtime are under the same licence as golang.org/x/sys, below.\n")
	if err := writeBundled(out, packages); err != nil {
		return err
	}
	licences := map[string][]string{}
	for _, p := range packages {
		title := p.Module.Path + "@" + p.Module.Version
		files := licenceFiles(p.Dir, p.Module.Dir)
		if len(files) == 0 {
			return fmt.Errorf("%s has no licence file", p.ImportPath)
		}
		licences[title] = append(licences[title], files...)
	}
	for _, title := range slices.Sorted(maps.Keys(licences)) {
		heading(out, title)
		slices.Sort(licences[title])
		for _, file := range slices.Compact(licences[title]) {
			text, err := os.ReadFile(file)
			if err != nil {
				return err
			}
			fmt.Fprintf(out, "%s\n\n", bytes.TrimSpace(text))
		}
	}
	return nil
}

func heading(out io.Writer, title string) {
	fmt.Fprintf(out, "\n%s\n%s\n\n", title, strings.Repeat("=", len(title)))
}

// linkedPackages leaves out the project's own, and the standard library, whose licence file is often moved.
func linkedPackages() (packages []goPackage, err error) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		list := exec.Command("go", "list", "-deps", "-json=ImportPath,Dir,CFiles,Module", "./cmd/...")
		list.Env = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=1")
		list.Stderr = os.Stderr
		output, err := list.Output()
		if err != nil {
			return nil, fmt.Errorf("go list for %s: %w", system, err)
		}
		for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
			var p goPackage
			if err := decoder.Decode(&p); err != nil {
				return nil, err
			}
			if p.Module != nil && !p.Module.Main {
				packages = append(packages, p)
			}
		}
	}
	slices.SortFunc(packages, func(a, b goPackage) int { return cmp.Compare(a.ImportPath, b.ImportPath) })
	return slices.CompactFunc(packages, func(a, b goPackage) bool { return a.ImportPath == b.ImportPath }), nil
}

var licenceName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|patents)([-_].*|\.(md|txt|mit|bsd))?$`)

// licenceFiles looks in dir and each folder above it, as far as top.
func licenceFiles(dir, top string) (files []string) {
	for ; strings.HasPrefix(dir, top) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if !entry.IsDir() && licenceName.MatchString(entry.Name()) {
				files = append(files, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return files
}
