package main

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"codetree/internal/lang"
)

// A recipe is a digest of all the code that can shape a dialect's facts, so stored facts are dropped exactly when
// they may be out of date. That code is found by following names from the descriptors' Dialects and from the roots
// below. Following names takes in a little too much, never too little, and gives the same result on every platform.
// Comments, layout, tests, conventions and the resolver's rules are left out.

// roots is the code that every dialect goes through, as a folder and a name in it.
var roots = [][2]string{
	{"internal/base/textfile", "Decode"},
	{"internal/code/facts", "DecodeOutline"},
	{"internal/code/facts", "DecodeUses"},
	{"internal/lang/all", "Extract"},
}

// rootMethods are called from outside that code: by the store, and by the standard library.
var rootMethods = []string{"Encode", "String", "Error"}

// reach is the set of declarations that some code may use.
type reach struct {
	code *code
	// taken holds the declarations, and methods each name that follows a dot in them.
	taken   map[*declaration]bool
	methods map[string]bool
	// waiting holds, by name, the methods of the types that were taken.
	waiting map[string][]*declaration
	// lines is what goes into the digest.
	lines map[string]bool
}

func (c *code) recipe(dialect string, candidates []lang.Candidate) (string, error) {
	r := &reach{c, map[*declaration]bool{}, map[string]bool{}, map[string][]*declaration{}, map[string]bool{}}
	for _, root := range roots {
		if len(c.folder(root[0]).declarations[root[1]]) == 0 {
			return "", fmt.Errorf("%s has no %s, from which recipes start", root[0], root[1])
		}
		r.name(c.folder(root[0]), root[1])
	}
	for _, name := range rootMethods {
		r.method(name)
	}
	for order, candidate := range candidates {
		entries := c.dialectsOf[candidate.Language]
		if entries == nil {
			return "", fmt.Errorf("%s needs a Language whose Name and Dialects are literals", candidate.Language)
		}
		r.lines[fmt.Sprint("candidate ", order, candidate.Language)] = true
		r.take(entries)
	}
	digest := sha256.Sum256([]byte(strings.Join(slices.Sorted(maps.Keys(r.lines)), "\n")))
	return fmt.Sprintf("%s@%x", dialect, digest[:6]), c.err
}

func (r *reach) name(f *folder, name string) {
	// Through a descriptor or the registry every language, and all that is known of it, could be reached.
	if strings.HasPrefix(f.path, "internal/lang") && (name == "Language" || name == "Languages") {
		return
	}
	for _, d := range f.declarations[name] {
		r.take(d)
	}
}

func (r *reach) method(name string) {
	if r.methods[name] {
		return
	}
	r.methods[name] = true
	for _, d := range r.waiting[name] {
		r.take(d)
	}
}

func (r *reach) take(d *declaration) {
	if r.taken[d] {
		return
	}
	r.taken[d] = true
	r.lines[d.folder.path+" "+d.digest] = true
	r.lines[d.folder.path+" C "+d.folder.cDigest] = true
	r.name(d.folder, "init")
	if spec, isType := d.node.(*ast.TypeSpec); isType {
		for _, m := range d.folder.methods[spec.Name.Name] {
			name := m.node.(*ast.FuncDecl).Name.Name
			r.waiting[name] = append(r.waiting[name], m)
			if r.methods[name] {
				r.take(m)
			}
		}
	}
	r.follow(d, d.node)
}

// follow takes whatever the names in a part of a declaration may stand for.
func (r *reach) follow(d *declaration, part ast.Node) {
	ast.Inspect(part, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			r.name(d.folder, n.Name)
		case *ast.SelectorExpr:
			r.method(n.Sel.Name)
			r.follow(d, n.X)
			if qualifier, ok := n.X.(*ast.Ident); ok && d.imports[qualifier.Name] != "" {
				r.imported(d.imports[qualifier.Name], n.Sel.Name)
			}
			return false
		}
		return true
	})
}

func (r *reach) imported(importPath, name string) {
	if path, isOurs := strings.CutPrefix(importPath, modulePrefix); isOurs {
		r.name(r.code.folder(path), name)
	} else {
		r.lines[importPath+" "+r.code.versionOf(importPath)] = true
	}
}
