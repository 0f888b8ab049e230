package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	modulePrefix = "codetree/"
	resolverPath = modulePrefix + "internal/code/resolve"
)

// code is the module's source, read a folder at a time.
type code struct {
	module fs.FS
	// versions is by the path of a module that go.mod requires.
	versions map[string]string
	folders  map[string]*folder
	// dialectsOf gives the Dialects of the descriptor with a Name.
	dialectsOf map[string]*declaration
	// err collects what could not be read.
	err error
}

// folder is a package, with the files of every platform.
type folder struct {
	path string
	// declarations is by name, and methods by the name of their type.
	declarations, methods map[string][]*declaration
	cDigest               string
}

// declaration is a function, a type, a variable, or a group of constants.
type declaration struct {
	node   ast.Node
	folder *folder
	// imports gives the path of each package that its file names.
	imports map[string]string
	digest  string
}

func openCode(module fs.FS) (*code, error) {
	c := &code{module, map[string]string{}, map[string]*folder{}, map[string]*declaration{}, nil}
	for line := range strings.Lines(c.read("go.mod")) {
		if words := strings.Fields(strings.TrimPrefix(line, "require")); len(words) > 1 {
			c.versions[words[0]] = words[1]
		}
	}
	descriptors, err := fs.Glob(module, "internal/lang/*/language.go")
	for _, descriptor := range descriptors {
		c.folder(path.Dir(descriptor))
	}
	return c, errors.Join(err, c.err)
}

func (c *code) read(file string) string {
	content, err := fs.ReadFile(c.module, file)
	c.err = errors.Join(c.err, err)
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// versionOf gives the version of the module that has a package, or nothing for the standard library.
func (c *code) versionOf(importPath string) string {
	for ; strings.Contains(importPath, "/"); importPath = path.Dir(importPath) {
		if version, ok := c.versions[importPath]; ok {
			return version
		}
	}
	return ""
}

var cComment = regexp.MustCompile(`(?m)(^|\s)// .*$`)

func (c *code) folder(dir string) *folder {
	if f := c.folders[dir]; f != nil {
		return f
	}
	f := &folder{path: dir, declarations: map[string][]*declaration{}, methods: map[string][]*declaration{}}
	c.folders[dir] = f
	entries, err := fs.ReadDir(c.module, dir)
	c.err = errors.Join(c.err, err)
	var cWords []string
	for _, entry := range entries {
		switch file := path.Join(dir, entry.Name()); {
		case path.Ext(file) == ".c" || path.Ext(file) == ".h":
			cWords = append(cWords, strings.Fields(cComment.ReplaceAllString(c.read(file), ""))...)
		case path.Ext(file) == ".go" && !strings.HasSuffix(file, "_test.go"):
			c.addFile(f, file)
		}
	}
	f.cDigest = digestOf(cWords)
	return f
}

func (c *code) addFile(f *folder, name string) {
	source, positions := c.read(name), token.NewFileSet()
	file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
	if err != nil {
		c.err = errors.Join(c.err, err)
		return
	}
	imports := importsOf(file)
	isDescriptor := path.Base(name) == "language.go"
	// A local variable of an extractor may share its name with something in the resolver's rules.
	if !isDescriptor && slices.ContainsFunc(file.Imports, importsResolver) {
		return
	}
	declare := func(n ast.Node) *declaration {
		text := source[positions.Position(n.Pos()).Offset:positions.Position(n.End()).Offset]
		return &declaration{n, f, imports, digestOf(goTokens(text))}
	}
	add := func(name *ast.Ident, d *declaration) {
		f.declarations[name.Name] = append(f.declarations[name.Name], d)
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				add(decl.Name, declare(decl))
			} else {
				receiver := firstName(decl.Recv.List[0].Type)
				f.methods[receiver] = append(f.methods[receiver], declare(decl))
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add(spec.Name, declare(spec))
				case *ast.ValueSpec:
					// A constant's value may depend on its place in the group.
					d := declare(spec)
					if decl.Tok == token.CONST {
						d = declare(decl)
					}
					for _, name := range spec.Names {
						add(name, d)
					}
					if language, dialects := descriptorIn(spec); isDescriptor && dialects != nil {
						c.dialectsOf[language] = declare(dialects)
					}
				}
			}
		}
	}
}

func importsResolver(spec *ast.ImportSpec) bool {
	return strings.HasPrefix(spec.Path.Value, `"`+resolverPath)
}

func importsOf(file *ast.File) map[string]string {
	imports := map[string]string{}
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // The parser has checked it.
		if spec.Name != nil {
			imports[spec.Name.Name] = importPath
		} else {
			imports[path.Base(importPath)] = importPath
		}
	}
	return imports
}

// firstName gives T for the receivers T, *T and T[K].
func firstName(receiver ast.Expr) string {
	for n := range ast.Preorder(receiver) {
		if name, ok := n.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

// descriptorIn gives the Name and the Dialects of "var Language = lang.Language{…}", and nothing for other variables.
func descriptorIn(spec *ast.ValueSpec) (name string, dialects ast.Expr) {
	if spec.Names[0].Name != "Language" || len(spec.Values) == 0 {
		return "", nil
	}
	literal, ok := spec.Values[0].(*ast.CompositeLit)
	if !ok {
		return "", nil
	}
	for _, element := range literal.Elts {
		field, ok := element.(*ast.KeyValueExpr)
		if !ok {
			continue
		}
		if text, ok := field.Value.(*ast.BasicLit); ok && firstName(field.Key) == "Name" {
			name, _ = strconv.Unquote(text.Value)
		} else if firstName(field.Key) == "Dialects" {
			dialects = field.Value
		}
	}
	return name, dialects
}

// goTokens leaves out comments, and the punctuation that depends on where lines are broken.
func goTokens(text string) []string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	var tokens []string
	for {
		_, kind, literal := s.Scan()
		isCloser := kind == token.RPAREN || kind == token.RBRACE || kind == token.RBRACK
		if last := len(tokens) - 1; isCloser && (tokens[last] == "," || tokens[last] == ";") {
			tokens = tokens[:last]
		}
		switch {
		case kind == token.EOF:
			return tokens
		case kind.IsLiteral():
			tokens = append(tokens, literal)
		default:
			tokens = append(tokens, kind.String())
		}
	}
}

func digestOf(words []string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(words, " "))))
}
