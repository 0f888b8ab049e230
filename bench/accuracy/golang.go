package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"codetree/bench/internal/corpus"
)

// goTruth takes definitions from every tracked file, and calls from those that build here, tests included.
func goTruth(dir string) (*truth, error) {
	tracked, err := corpus.Git(dir, "ls-files", "-z", "*.go")
	if err != nil {
		return nil, err
	}
	t, files := &truth{}, token.NewFileSet()
	at := func(pos token.Pos, name string) definition {
		position := files.PositionFor(pos, false)
		relative, _ := filepath.Rel(dir, position.Filename)
		return definition{filepath.ToSlash(relative), position.Line, name}
	}
	for name := range strings.SplitSeq(tracked, "\x00") {
		if file, err := parser.ParseFile(files, filepath.Join(dir, name), nil, parser.SkipObjectResolution); err == nil {
			addGoDefinitions(t, file, at)
		}
	}
	mode := packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo | packages.NeedImports | packages.NeedDeps
	loaded, err := packages.Load(&packages.Config{Mode: mode, Dir: dir, Tests: true, Fset: files}, "./...")
	if err != nil {
		return nil, err
	}
	for _, pkg := range loaded {
		if len(pkg.TypeErrors) > 0 {
			return nil, fmt.Errorf("%s does not compile: %w", pkg.ID, pkg.TypeErrors[0])
		}
		for _, file := range pkg.Syntax {
			// The go command generates some files elsewhere.
			if name := at(file.Pos(), "").Path; filepath.IsLocal(name) {
				t.Checked = append(t.Checked, name)
				addGoCalls(t, file, pkg.TypesInfo, at)
			}
		}
	}
	if len(t.Checked) == 0 {
		return nil, errors.New("no Go package was found")
	}
	// A function that does not build here has no known callers.
	checked := setOf(t.Checked)
	t.Functions = slices.DeleteFunc(t.Functions, func(function definition) bool { return !checked[function.Path] })
	return t, nil
}

func addGoDefinitions(t *truth, file *ast.File, at func(token.Pos, string) definition) {
	add := func(name *ast.Ident, isFunction bool) {
		if name.Name == "_" {
			return
		}
		t.Definitions = append(t.Definitions, at(name.Pos(), name.Name))
		if isFunction {
			t.Functions = append(t.Functions, at(name.Pos(), name.Name))
		}
	}
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			add(function.Name, true)
			continue
		}
		for _, spec := range declaration.(*ast.GenDecl).Specs {
			switch spec := spec.(type) {
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					add(name, false)
				}
			case *ast.TypeSpec:
				add(spec.Name, false)
				if iface, ok := spec.Type.(*ast.InterfaceType); ok {
					for _, method := range iface.Methods.List {
						for _, name := range method.Names {
							add(name, true)
						}
					}
				}
			}
		}
	}
}

func addGoCalls(t *truth, file *ast.File, info *types.Info, at func(token.Pos, string) definition) {
	for n := range ast.Preorder(file) {
		called, ok := n.(*ast.CallExpr)
		if !ok {
			continue
		}
		name := calleeName(called.Fun)
		if function, ok := info.Uses[name].(*types.Func); ok {
			site := at(name.Pos(), "")
			t.Calls = append(t.Calls, call{site.Path, site.Line, at(function.Origin().Pos(), function.Name())})
		}
	}
}

func calleeName(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return calleeName(e.X)
	case *ast.IndexListExpr:
		return calleeName(e.X)
	}
	return nil
}
