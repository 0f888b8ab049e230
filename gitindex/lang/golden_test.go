package lang

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"codetree/internal/code/facts"
)

var (
	update    = flag.Bool("update", false, "rewrite the golden files")
	showTree  = flag.String("tree", "", "print the syntax tree of this file")
	showFacts = flag.String("facts", "", "print the facts of this file")
)

const goldenSuffix = ".golden"

func TestMain(m *testing.M) {
	flag.Parse()
	path := *showTree + *showFacts
	if path == "" {
		os.Exit(m.Run())
	}
	text, err := os.ReadFile(path)
	if err != nil {
		panic(err)
	}
	if *showFacts != "" {
		fmt.Print(describe(Extract(facts.DialectOf(path), text)))
		return
	}
	_, tree, err := languageOf(facts.DialectOf(path).Name, string(text)).parse(string(text))
	if err != nil {
		panic(err)
	}
	fmt.Print(tree.Root())
}

// eachFixture runs a subtest for every source file in testdata.
func eachFixture(t *testing.T, run func(t *testing.T, path string, text []byte)) {
	paths, err := filepath.Glob("testdata/*")
	if err != nil || len(paths) == 0 {
		t.Fatal("no fixtures", err)
	}
	for _, path := range paths {
		if strings.HasSuffix(path, goldenSuffix) {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) { run(t, filepath.ToSlash(path), text) })
	}
}

func TestGolden(t *testing.T) {
	eachFixture(t, func(t *testing.T, path string, text []byte) {
		got := describe(Extract(facts.DialectOf(path), text))
		if *update {
			if err := os.WriteFile(path+goldenSuffix, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(path + goldenSuffix)
		if err != nil {
			t.Fatal(err)
		}
		if got != string(want) {
			t.Error(udiff.Unified("want", "got", string(want), got))
		}
	})
}

func TestLineEndsDoNotMatter(t *testing.T) {
	eachFixture(t, func(t *testing.T, path string, text []byte) {
		want := describe(Extract(facts.DialectOf(path), text))
		got := describe(Extract(facts.DialectOf(path), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))))
		if got != want {
			t.Error(udiff.Unified("LF", "CRLF", want, got))
		}
	})
}

// Cutting a fixture short stands for a file that is being typed.
func TestEveryPrefixGivesFactsThatSurviveStorage(t *testing.T) {
	const cuts = 12
	eachFixture(t, func(t *testing.T, path string, text []byte) {
		for cut := range cuts + 1 {
			outline, uses := Extract(facts.DialectOf(path), bytes.ToValidUTF8(text[:len(text)*cut/cuts], nil))
			if outline.Unparsed != "" {
				t.Fatalf("cut %d: %s", cut, outline.Unparsed)
			}
			if stored, err := facts.DecodeOutline(outline.Encode()); err != nil || !reflect.DeepEqual(stored, outline) {
				t.Fatalf("cut %d: the outline changed in storage: %v", cut, err)
			}
			if stored, err := facts.DecodeUses(uses.Encode()); err != nil || !reflect.DeepEqual(stored, uses) {
				t.Fatalf("cut %d: the uses changed in storage: %v", cut, err)
			}
		}
	})
}

func describe(o *facts.Outline, u *facts.Uses) string {
	var out strings.Builder
	note := func(set bool, format string, args ...any) {
		if set {
			fmt.Fprintf(&out, format, args...)
		}
	}
	note(true, "language %s\n", o.Language)
	note(o.Package != "", "package %s\n", o.Package)
	note(o.Unparsed != "", "unparsed %s\n", o.Unparsed)
	note(len(o.ErrorLines) > 0, "errors %v\n", o.ErrorLines)
	for _, gap := range facts.Gaps(o) {
		note(true, "gap %d-%d %s\n", gap.First, gap.Last, gap.Cause)
	}
	for _, imported := range o.Imports {
		note(true, "import %d %s\n", imported.Line, imported.Module)
	}
	for _, s := range o.Symbols {
		note(true, "%s %d-%d", strings.TrimPrefix(s.ID(""), facts.Separator), s.Start.Line, s.End.Line)
		note(s.Exported, " exported")
		note(s.SpanInDoubt, " in doubt")
		note(s.Declaration, " declaration")
		note(true, " `%s`\n", s.Signature)
		note(s.Doc != "", "  doc %q\n", s.Doc)
		note(s.Owner != 0, "  owner %s\n", show(o, o.Exprs, s.Owner))
		note(s.Supers != 0, "  supers %s\n", show(o, o.Exprs, s.Supers))
		note(s.Value != 0, "  value %s\n", show(o, o.Exprs, s.Value))
	}
	for _, b := range o.Bindings {
		note(b.Exported, "exported ")
		note(b.Alias, "alias ")
		note(!b.Alias, "variable ")
		if b.Parent >= 0 {
			note(true, "%s::", o.Symbols[b.Parent].Qualified)
		}
		note(true, "%s = %s\n", b.Name, show(o, o.Exprs, b.Value))
	}
	for i, ref := range u.Refs {
		if i == 0 || ref.Line != u.Refs[i-1].Line {
			note(i > 0, "\n")
			note(true, "%d:", ref.Line)
		}
		note(true, " %s%s", [...]string{"", "call=", "type=", "import="}[ref.Role], show(o, u.Exprs, ref.Expr))
	}
	note(len(u.Refs) > 0, "\n")
	return out.String()
}

var opNames = map[facts.Op]string{
	facts.OpValueOf: "typeof", facts.OpSuper: "super", facts.OpList: "list", facts.OpMap: "map", facts.OpUnion: "union",
	facts.OpAll: "all", facts.OpRecord: "record", facts.OpElement: "element", facts.OpIndex: "index", facts.OpKey: "key",
	facts.OpUnwrap: "unwrap",
}

func show(o *facts.Outline, exprs facts.Exprs, id facts.ExprID) string {
	e := exprs.At(id)
	if e.Op == facts.OpUnknown {
		return "?"
	}
	operand := show(o, exprs, e.X)
	var items []string
	for _, item := range e.List {
		items = append(items, show(o, exprs, item))
	}
	list := strings.Join(items, ",")
	switch e.Op {
	case facts.OpName:
		return e.Name
	case facts.OpMember:
		return operand + "." + e.Name
	case facts.OpCall:
		return operand + "()"
	case facts.OpInstance:
		return "<" + operand + ">"
	case facts.OpFunc:
		return "func(" + list + ")" + operand
	case facts.OpParam:
		return fmt.Sprintf("param%d(%s)", e.N, operand)
	case facts.OpItem:
		return fmt.Sprintf("item%d(%s)", e.N, operand)
	case facts.OpBuiltin:
		return "%" + e.Name
	case facts.OpSymbol:
		return "@" + e.Name
	case facts.OpImport:
		return "'" + o.Imports[e.N].Module + "'"
	case facts.OpRoot:
		return "root"
	case facts.OpApply:
		return operand + "[" + list + "]"
	case facts.OpTypeVar:
		return "$" + e.Name
	case facts.OpField:
		return e.Name + ":" + operand
	}
	if e.X != 0 {
		items = append(items, operand)
	}
	return opNames[e.Op] + "(" + strings.Join(items, ",") + ")"
}
