// Command lint checks the rule of style that golangci-lint has no linter for: the head of an if or a
// switch may declare variables, but may not change one, since a reader looks there only for a condition.
package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"os"

	"golang.org/x/tools/go/packages"
)

func main() {
	mode := packages.NeedName | packages.NeedFiles | packages.NeedSyntax
	config := &packages.Config{Mode: mode, Tests: true, Fset: token.NewFileSet()}
	loaded, err := packages.Load(config, "./...")
	if err != nil {
		fmt.Fprintln(os.Stderr, "lint:", err)
		os.Exit(1)
	}
	// A file comes twice: in its package, and in that package's test build.
	reported := map[token.Position]bool{}
	for _, p := range loaded {
		for _, file := range p.Syntax {
			for _, statement := range hiddenAssignments(file) {
				place := config.Fset.Position(statement.Pos())
				if !reported[place] {
					fmt.Printf("%s: put this assignment on a line of its own\n", place)
				}
				reported[place] = true
			}
		}
	}
	if len(reported) > 0 {
		os.Exit(1)
	}
}

func hiddenAssignments(file *ast.File) (found []ast.Stmt) {
	for node := range ast.Preorder(file) {
		var head ast.Stmt
		switch node := node.(type) {
		case *ast.IfStmt:
			head = node.Init
		case *ast.SwitchStmt:
			head = node.Init
		case *ast.TypeSwitchStmt:
			head = node.Init
		}
		assignment, isAssignment := head.(*ast.AssignStmt)
		declares := isAssignment && assignment.Tok == token.DEFINE
		if head != nil && !declares {
			found = append(found, head)
		}
	}
	return found
}
