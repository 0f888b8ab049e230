package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// compare checks `codetree changes` against top-level declarations as go/parser sees them.
func compare(w workspace, base, head string) error {
	want, err := parserChanges(w, base, head)
	if err != nil {
		return err
	}
	got, nested, err := reportedChanges(w, base, head)
	if err != nil {
		return err
	}
	disagreements := 0
	for _, side := range []struct {
		label      string
		has, lacks map[string]bool
	}{{"only go/parser", want, got}, {"only codetree", got, want}} {
		for _, change := range slices.Sorted(maps.Keys(side.has)) {
			if !side.lacks[change] {
				fmt.Printf("  %s: %s\n", side.label, change)
				disagreements++
			}
		}
	}
	text, err := w.codetree("changes", base, head).Output()
	if err != nil {
		return err
	}
	diff, err := w.git("diff", base, head)
	if err != nil {
		return err
	}
	share := float64(len(text)) / float64(len(diff))
	fmt.Printf("%s %s..%s: go/parser finds %d changes, %d disagreements, "+
		"%d reorderings and inner symbols not compared; %d bytes against %d of git diff (%.3f)\n",
		w.Name, base, head, len(want), disagreements, nested, len(text), len(diff), share)
	if disagreements > 0 || share >= 0.1 {
		return errors.New("changes must agree, in under a tenth of the bytes")
	}
	return nil
}

var symbolID = regexp.MustCompile(`^(.+?\.go)::(.+)#(\w+)(~\d+)?$`)

// reportedChanges gives lines such as "body context.go::Context::Next". A move between files becomes a
// removal and an addition, which is all that the comparison by path and name can see.
func reportedChanges(w workspace, base, head string) (changes map[string]bool, skipped int, err error) {
	out, err := w.codetree("changes", base, head, "--json", "--limit", "0").Output()
	if err != nil {
		return nil, 0, err
	}
	var reply struct {
		Results []struct {
			ID, Change string
			OldID      string `json:"old_id"`
		}
	}
	if err := json.Unmarshal(out, &reply); err != nil {
		return nil, 0, err
	}
	changes = map[string]bool{}
	for _, r := range reply.Results {
		id, was := symbolID.FindStringSubmatch(r.ID), symbolID.FindStringSubmatch(cmp.Or(r.OldID, r.ID))
		switch {
		case id == nil || was == nil:
		case was[1] != id[1]:
			changes["removed "+was[1]+"::"+was[2]], changes["added "+id[1]+"::"+id[2]] = true, true
		case r.Change == "moved" || id[3] != "method" && strings.Contains(id[2], "::"):
			skipped++
		case id[3] != "method" && id[3] != "function" && r.Change == "signature":
			changes["body "+id[1]+"::"+id[2]] = true // go/parser has signatures for functions alone.
		default:
			changes[r.Change+" "+id[1]+"::"+id[2]] = true
		}
	}
	return changes, skipped, nil
}

func parserChanges(w workspace, base, head string) (map[string]bool, error) {
	before, err := declarations(w, base)
	if err != nil {
		return nil, err
	}
	after, err := declarations(w, head)
	if err != nil {
		return nil, err
	}
	changes := map[string]bool{}
	for name, is := range after {
		switch was, existed := before[name]; {
		case !existed:
			changes["added "+name] = true
		case was.signature != is.signature:
			changes["signature "+name] = true
		case was.source != is.source:
			changes["body "+name] = true
		}
	}
	for name := range before {
		if _, exists := after[name]; !exists {
			changes["removed "+name] = true
		}
	}
	return changes, nil
}

type declaration struct{ signature, source string }

func declarations(w workspace, rev string) (map[string]declaration, error) {
	names, err := w.git("ls-tree", "-r", "-z", "--name-only", rev)
	if err != nil {
		return nil, err
	}
	found := map[string]declaration{}
	for name := range strings.SplitSeq(names, "\x00") {
		if !strings.HasSuffix(name, ".go") {
			continue
		}
		source, err := w.git("show", rev+":"+name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		(&goFile{name, source, file.FileStart, found}).collect(file)
	}
	return found, nil
}

type goFile struct {
	path, source string
	start        token.Pos
	found        map[string]declaration
}

func (f *goFile) text(from, to token.Pos) string { return f.source[from-f.start : to-f.start] }

// add joins declarations of one name, such as init.
func (f *goFile) add(name, signature, source string) {
	if name != "_" {
		d := f.found[f.path+"::"+name]
		unspaced := strings.Join(strings.Fields(signature), "")
		f.found[f.path+"::"+name] = declaration{d.signature + unspaced, d.source + source}
	}
}

func (f *goFile) collect(file *ast.File) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			name := decl.Name.Name
			if decl.Recv != nil {
				receiver := decl.Recv.List[0].Type
				owner, _, _ := strings.Cut(strings.TrimPrefix(f.text(receiver.Pos(), receiver.End()), "*"), "[")
				name = owner + "::" + name
			}
			f.add(name, f.text(decl.Pos(), decl.Type.End()), f.text(decl.Pos(), decl.End()))
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				f.collectSpec(spec)
			}
		}
	}
}

func (f *goFile) collectSpec(spec ast.Spec) {
	source := f.text(spec.Pos(), spec.End())
	switch spec := spec.(type) {
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			f.add(name.Name, "", source)
		}
	case *ast.TypeSpec:
		// An interface's methods are symbols of their own, so only what it embeds is its body.
		if iface, ok := spec.Type.(*ast.InterfaceType); ok {
			source = f.text(spec.Pos(), iface.Methods.Opening)
			for _, field := range iface.Methods.List {
				if text := f.text(field.Pos(), field.End()); len(field.Names) == 0 {
					source += text
				} else {
					f.add(spec.Name.Name+"::"+field.Names[0].Name, text, text)
				}
			}
		}
		f.add(spec.Name.Name, "", source)
	}
}
