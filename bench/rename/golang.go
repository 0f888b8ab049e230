package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/packages"
)

// goChecker checks a module's packages and their tests again each time, and its dependencies only once.
type goChecker struct {
	dir string
	// own lists the module's packages, each after those that it imports.
	own []*packages.Package
}

func loadGo(dir string) (checker, error) {
	// Bodies of dependencies do not matter, and take most of the time.
	parse := func(positions *token.FileSet, name string, source []byte) (*ast.File, error) {
		file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
		for i := 0; err == nil && i < len(file.Decls); i++ {
			if function, isFunction := file.Decls[i].(*ast.FuncDecl); isFunction {
				function.Body = nil
			}
		}
		return file, err
	}
	config := &packages.Config{Mode: packages.LoadAllSyntax, Dir: dir, Tests: true, ParseFile: parse}
	loaded, err := packages.Load(config, "./...")
	c := &goChecker{dir: dir}
	for p := range packages.Postorder(loaded) {
		if len(p.GoFiles) > 0 && strings.HasPrefix(p.GoFiles[0], dir) {
			c.own = append(c.own, p)
		}
	}
	if err == nil && len(c.own) == 0 {
		err = fmt.Errorf("%s has no Go packages", dir)
	}
	return c, err
}

func (c *goChecker) relative(path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, c.dir+string(filepath.Separator)))
}

func (c *goChecker) close() {}

func (c *goChecker) files() (paths []string) {
	for _, p := range c.own {
		for _, path := range p.GoFiles {
			paths = append(paths, c.relative(path))
		}
	}
	return paths
}

type importer func(path string) (*types.Package, error)

func (i importer) Import(path string) (*types.Package, error) { return i(path) }

func (c *goChecker) check() (found []compileError, err error) {
	positions, checked := token.NewFileSet(), map[*packages.Package]*types.Package{}
	report := func(err error) {
		var e types.Error
		if errors.As(err, &e) {
			at := positions.PositionFor(e.Pos, false)
			found = append(found, compileError{place: place{c.relative(at.Filename), at.Line}, message: e.Msg})
		}
	}
	for _, p := range c.own {
		var files []*ast.File
		for _, path := range p.GoFiles {
			file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			files = append(files, file)
		}
		config := types.Config{Error: report, Importer: importer(func(path string) (*types.Package, error) {
			if again := checked[p.Imports[path]]; again != nil {
				return again, nil
			}
			return p.Imports[path].Types, nil
		})}
		checked[p], _ = config.Check(p.PkgPath, positions, files, nil) // report has had its errors.
	}
	return found, nil
}
