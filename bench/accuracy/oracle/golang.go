package oracle

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/packages"

	"codetree/bench/accuracy/truth"
)

type goOracle struct {
	*job
	positions *token.FileSet
	texts     map[string][]byte
	// named has the repository's own types, and interfaces those of which it calls a method.
	named      []types.Type
	interfaces map[*types.Interface]bool
}

// checkGo asks go/types about the packages that build on this platform, with their tests.
func checkGo(j *job) error {
	o := &goOracle{job: j, positions: token.NewFileSet(), texts: map[string][]byte{}}
	o.interfaces = map[*types.Interface]bool{}
	config := &packages.Config{Mode: packages.LoadAllSyntax, Dir: j.dir, Tests: true, Fset: o.positions}
	loaded, err := packages.Load(config, "./...")
	if err != nil {
		return err
	}
	for _, file := range j.files {
		o.texts[file], err = os.ReadFile(filepath.Join(j.dir, file))
		if err != nil {
			return err
		}
	}
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			return fmt.Errorf("%s does not compile: %w", pkg.ID, pkg.Errors[0])
		}
		// The go command generates some files elsewhere.
		files := slices.DeleteFunc(pkg.Syntax, func(file *ast.File) bool { return o.texts[o.path(file.Pos())] == nil })
		for _, file := range files {
			o.row("file", o.path(file.Pos()))
		}
		for cursor := range inspector.New(files).Root().Preorder((*ast.Ident)(nil), (*ast.CallExpr)(nil)) {
			o.visit(cursor, pkg.TypesInfo)
		}
	}
	o.addImplementations()
	return nil
}

func (o *goOracle) path(pos token.Pos) string {
	relative, _ := filepath.Rel(o.dir, o.positions.PositionFor(pos, false).Filename)
	return filepath.ToSlash(relative)
}

func (o *goOracle) place(pos token.Pos) string {
	position, path := o.positions.PositionFor(pos, false), o.path(pos)
	before := o.texts[path][position.Offset-position.Column+1 : position.Offset]
	return fmt.Sprintf("%s\t%d\t%d", path, position.Line, utf8.RuneCount(before)+1)
}

// key goes by position, because a package is checked once with its tests and once without.
func (o *goOracle) key(object types.Object) string {
	if o.texts[o.path(object.Pos())] == nil {
		return object.String()
	}
	return strings.ReplaceAll(o.place(object.Pos()), "\t", ":")
}

func (o *goOracle) visit(cursor inspector.Cursor, info *types.Info) {
	switch node := cursor.Node().(type) {
	case *ast.CallExpr:
		name := calleeName(node.Fun)
		_, isFunction := info.Uses[name].(*types.Func)
		if !isFunction && info.Types[node.Fun].IsValue() {
			o.row("indirect", o.place(node.Lparen))
		}
	case *ast.Ident:
		if object := info.Defs[node]; object != nil && node.Name != "_" {
			o.define(cursor, object)
		}
		o.use(cursor, info.Uses[node])
	}
}

func (o *goOracle) define(name inspector.Cursor, object types.Object) {
	var kind string
	inNamedType := len(slices.Collect(name.Enclosing((*ast.TypeSpec)(nil)))) > 0
	switch object := object.(type) {
	case *types.Func:
		if _, isDeclared := name.Parent().Node().(*ast.FuncDecl); isDeclared || inNamedType {
			kind = truth.Function
		}
	case *types.Var:
		if object.IsField() && inNamedType {
			kind = truth.Field
		}
	case *types.TypeName:
		o.named = append(o.named, object.Type())
	}
	if kind == "" && object.Pkg() != nil && object.Parent() == object.Pkg().Scope() {
		kind = truth.Other
	}
	if kind != "" {
		o.row(kind, o.key(object), o.place(object.Pos()), object.Name())
	}
}

func (o *goOracle) use(name inspector.Cursor, object types.Object) {
	expression := name
	if name.ParentEdgeKind() == edge.SelectorExpr_Sel {
		expression = name.Parent()
	}
	switch object := object.(type) {
	case *types.Var:
		if object.IsField() {
			o.row(goAccess(expression), o.key(object.Origin()), o.place(name.Node().Pos()))
		}
	case *types.Func:
		if !isCalled(expression) {
			o.row("stored", o.key(object.Origin()))
			return
		}
		o.row(truth.Call, o.key(object.Origin()), o.place(name.Node().Pos()))
		if receiver := object.Origin().Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
			o.interfaces[receiver.Type().Underlying().(*types.Interface)] = true
		}
	}
}

func isCalled(expression inspector.Cursor) bool {
	switch expression.ParentEdgeKind() {
	case edge.ParenExpr_X, edge.IndexExpr_X, edge.IndexListExpr_X:
		return isCalled(expression.Parent())
	}
	return expression.ParentEdgeKind() == edge.CallExpr_Fun
}

func goAccess(expression inspector.Cursor) string {
	switch expression.ParentEdgeKind() {
	case edge.AssignStmt_Lhs, edge.IncDecStmt_X, edge.RangeStmt_Key, edge.RangeStmt_Value:
		return truth.Write
	case edge.KeyValueExpr_Key:
		if _, isFieldName := expression.Node().(*ast.Ident); isFieldName {
			return truth.Write
		}
	case edge.ParenExpr_X:
		return goAccess(expression.Parent())
	case edge.SelectorExpr_X, edge.IndexExpr_X, edge.StarExpr_X:
		if goAccess(expression.Parent()) != truth.Read {
			return truth.Use
		}
	case edge.UnaryExpr_X:
		if expression.Parent().Node().(*ast.UnaryExpr).Op == token.AND {
			return truth.Use
		}
	}
	return truth.Read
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

// addImplementations compares methods as text. types.Implements would tell a package from its copy with tests.
func (o *goOracle) addImplementations() {
	for _, named := range o.named {
		if !types.IsInterface(named) {
			named = types.NewPointer(named)
		}
		methods := map[string]types.Object{}
		for method := range types.NewMethodSet(named).Methods() {
			methods[methodText(method.Obj())] = method.Obj()
		}
		isLacking := func(method *types.Func) bool { return methods[methodText(method)] == nil }
		for iface := range o.interfaces {
			wanted := slices.Collect(iface.Methods())
			if slices.ContainsFunc(wanted, isLacking) {
				continue
			}
			for _, method := range wanted {
				if lower, upper := o.key(methods[methodText(method)]), o.key(method); lower != upper {
					o.row("override", lower, upper)
				}
			}
		}
	}
}

func methodText(method types.Object) string {
	signature := method.Type().(*types.Signature)
	text := method.Name()
	for _, list := range []*types.Tuple{signature.Params(), signature.Results()} {
		for variable := range list.Variables() {
			text += " " + strings.ReplaceAll(types.Unalias(variable.Type()).String(), "interface{}", "any")
		}
		text += ";"
	}
	return text
}
