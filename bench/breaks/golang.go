package main

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// goChecker loads the libraries once, and checks the project's own packages and tests again for each edit.
type goChecker struct {
	root      string
	positions *token.FileSet
	own       []*packages.Package
	files     map[string]bool
}

var goKinds = map[string]*regexp.Regexp{
	"undefined":     regexp.MustCompile(`^undefined: |undefined \(type|^unknown field `),
	"arguments":     regexp.MustCompile(`^(not enough|too many) arguments in call`),
	"unimplemented": regexp.MustCompile(`does not implement`),
}

func startGo(root, _ string) (checker, error) {
	c := &goChecker{root: root, positions: token.NewFileSet(), files: map[string]bool{}}
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax, Dir: root, Tests: true}, "./...")
	packages.Visit(loaded, nil, func(pkg *packages.Package) {
		if len(pkg.GoFiles) == 0 || !strings.HasPrefix(pkg.GoFiles[0], root) {
			return
		}
		c.own = append(c.own, pkg)
		for _, file := range pkg.GoFiles {
			c.files[c.relative(file)] = true
		}
	})
	return c, err
}

func (c *goChecker) relative(file string) string {
	return filepath.ToSlash(strings.TrimPrefix(file, c.root+string(filepath.Separator)))
}

func (c *goChecker) covers(path string) bool { return c.files[path] }
func (c *goChecker) close() error            { return nil }

// openingOfCall leads from an argument or a closing bracket, where go/types puts an error, to the call's first line.
func openingOfCall(file *ast.File, at token.Pos) token.Pos {
	opening := at
	for n := range ast.Preorder(file) {
		if call, ok := n.(*ast.CallExpr); ok && call.Lparen < at && at <= call.Rparen {
			opening = call.Lparen
		}
	}
	return opening
}

type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

func (c *goChecker) check([]string) (found []finding, err error) {
	checked, parsed := map[*packages.Package]*types.Package{}, map[string]*ast.File{}
	report := func(err error) {
		if fault, ok := errors.AsType[types.Error](err); ok {
			at := c.positions.Position(fault.Pos)
			f := finding{Path: c.relative(at.Filename), Line: at.Line, Message: fault.Msg}
			for kind, pattern := range goKinds {
				if pattern.MatchString(f.Message) {
					f.Kind = kind
				}
			}
			if f.Kind == "arguments" {
				f.Line = c.positions.Position(openingOfCall(parsed[at.Filename], fault.Pos)).Line
			}
			found = append(found, f)
		}
	}
	// A package comes after those that it imports.
	for _, pkg := range c.own {
		var files []*ast.File
		for _, name := range pkg.GoFiles {
			if parsed[name] == nil {
				// A syntax error leaves what could be parsed.
				parsed[name], _ = parser.ParseFile(c.positions, name, nil, parser.SkipObjectResolution)
			}
			files = append(files, parsed[name])
		}
		config := types.Config{Error: report, Importer: importer(func(path string) (*types.Package, error) {
			if slices.Contains(c.own, pkg.Imports[path]) {
				return checked[pkg.Imports[path]], nil
			}
			return pkg.Imports[path].Types, nil
		})}
		checked[pkg], _ = config.Check(pkg.PkgPath, c.positions, files, nil)
	}
	return found, nil
}
