// Package shapes makes projects of any size in the shapes that tempt a question to cost the square of that size.
// Tests count the work that they take, and the benchmark times it.
package shapes

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// The questions that are asked of a shape. Impact is asked of the symbol Target.
const (
	Impact  = "impact"
	Summary = "summary"
	Changes = "changes"
	Target  = "Helper"
)

// Shape is a project with some number of like parts.
type Shape struct {
	Question, Name string
	// files maps paths to texts. A path with a # is made once for each part, with its number for each #.
	// In a text, what stands between << and >> is repeated in the same way.
	files map[string]string
	// edit is the old and the new text of what changes in each file after the commit.
	edit [2]string
}

// All lists the shapes.
var All = []Shape{
	{Question: Impact, Name: "Go methods of one name", files: map[string]string{
		"go.mod":    "module m\n",
		"helper.go": "package m\nfunc Helper() {}\ntype Runner interface { Run() }\n",
		"t#.go": "package m\ntype T# struct{}\nfunc (T#) Run() { Helper() }\n" +
			"func use#(t T#, r Runner) {\n\tt.Run()\n\tr.Run()\n}\n",
	}},
	{Question: Impact, Name: "Go types of one name", files: map[string]string{
		"go.mod":    "module m\n",
		"helper.go": "package m\nfunc Helper() {}\n",
		"p#/t.go": "package p\nimport \"m\"\ntype T struct{}\nfunc (T) Run() { m.Helper() }\n" +
			"func Use(t T) { t.Run() }\n",
	}},
	{Question: Impact, Name: "TypeScript methods of one name", files: map[string]string{
		"helper.ts": "export function Helper() {}\nexport interface Runner { run(): void }\n",
		"t#.ts": "import { Helper, Runner } from './helper'\nexport class T# { run() { Helper() } }\n" +
			"export function use#(t: T#, r: Runner, x: any) {\n  t.run()\n  r.run()\n  x.run()\n}\n",
	}},
	{Question: Impact, Name: "Python methods of one name", files: map[string]string{
		"helper.py": "def Helper(): pass\nclass Base:\n    def run(self): pass\n",
		"t#.py": "from helper import Helper, Base\nclass T#(Base):\n    def run(self): Helper()\n" +
			"def use#(t: T#, b: Base, x):\n    t.run()\n    b.run()\n    x.run()\n",
	}},
	{Question: Impact, Name: "Java methods of one name", files: map[string]string{
		"m/Util.java":   "package m;\npublic class Util { public static void Helper() {} }\n",
		"m/Runner.java": "package m;\npublic interface Runner { void run(); }\n",
		"p#/T.java": "package p#;\nimport m.*;\nclass T implements Runner {\n public void run() { Util.Helper(); }\n" +
			" void use(T t, Runner r) {\n  t.run();\n  r.run();\n }\n}\n",
	}},
	{Question: Impact, Name: "Rust methods of one name", files: map[string]string{
		"src/lib.rs": "pub fn Helper() {}\npub trait Runner { fn run(&self); }\n<<mod t#;\npub use t#::*;\n>>",
		"src/t#.rs": "use super::*;\npub struct T#;\nimpl Runner for T# { fn run(&self) { Helper() } }\n" +
			"fn use#(t: T#, r: &dyn Runner) {\n t.run();\n r.run();\n}\n",
	}},
	{Question: Impact, Name: "C++ methods of one name", files: map[string]string{
		"helper.h": "void Helper();\n",
		"t#.hpp":   "class T# { public: void run(); };\n",
		"t#.cc":    "@include \"t#.hpp\"\nvoid T#::run() { Helper(); }\nvoid use#(T# t) { t.run(); }\n",
	}},
	{Question: Summary, Name: "TypeScript barrel", files: map[string]string{
		"lib/index.ts": "<<export * from './m#'\n>>",
		"lib/m#.ts":    "export function f#() {}\nexport default function g#() {}\n",
		"app/u#.ts":    "import { f# } from '../lib'\nexport function u#() { f#() }\n",
	}},
	{Question: Summary, Name: "One large Go package", files: map[string]string{
		"go.mod": "module m\n",
		"t#.go": "package main\ntype T# struct{}\nfunc (T#) String() string { return \"\" }\n" +
			"func use#(t T#) string { return t.String() }\n",
	}},
	{Question: Changes, Name: "Renames behind a barrel", files: map[string]string{
		"lib/index.ts": "<<export * from './m#'\n>>",
		"lib/m#.ts":    "export function f#() {}\n",
		"app/u#.ts":    "import { f# } from '../lib'\nexport function u#() { f#() }\n",
	}, edit: [2]string{"function f", "function g"}},
	{Question: Changes, Name: "C statics of one name", files: map[string]string{
		"m#.c": "static int old(void);\nstatic int old(void) { return #; }\nint use#(void) { return old(); }\n",
		"k#.c": "static int old(int n) { return n; }\nint keep#(void) { return old(#); }\n",
	}, edit: [2]string{"int old(void) {", "int fresh(void) {"}},
	{Question: Changes, Name: "A minified file, renamed", files: map[string]string{
		"bundle.js": "<<function f#(a){return a+#};function u#(){return f#(1)};>>\n",
	}, edit: [2]string{"function f", "function g"}},
	{Question: Changes, Name: "A minified file, new parameters", files: map[string]string{
		"bundle.js": "<<function f#(a){return a+#};function u#(){return f#(1)};>>\n",
	}, edit: [2]string{"(a)", "(a,b)"}},
}

// Make writes the shape into an empty folder, commits it, and then makes its edit.
func (s Shape) Make(dir string, parts int) error {
	files := s.expand(parts)
	if err := write(dir, files); err != nil {
		return err
	}
	for _, args := range [][]string{{"init", "--quiet"}, {"add", "--all"}, {"commit", "--quiet", "--message", s.Name}} {
		settings := []string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "gc.auto=0"}
		if out, err := exec.Command("git", append(settings, args...)...).CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %w: %s", args[0], err, out)
		}
	}
	edited := map[string]string{}
	for path, text := range files {
		if s.edit[0] != "" && strings.Contains(text, s.edit[0]) {
			edited[path] = strings.ReplaceAll(text, s.edit[0], s.edit[1])
		}
	}
	return write(dir, edited)
}

func (s Shape) expand(parts int) map[string]string {
	// A real # is written as @.
	numbered := func(text string, i int) string {
		return strings.ReplaceAll(strings.ReplaceAll(text, "#", strconv.Itoa(i)), "@", "#")
	}
	files := map[string]string{}
	for path, text := range s.files {
		if strings.Contains(path, "#") {
			for i := range parts {
				files[numbered(path, i)] = numbered(text, i)
			}
			continue
		}
		before, rest, _ := strings.Cut(text, "<<")
		repeated, after, _ := strings.Cut(rest, ">>")
		var all strings.Builder
		for i := range parts {
			all.WriteString(numbered(repeated, i))
		}
		files[path] = before + all.String() + after
	}
	return files
}

func write(dir string, files map[string]string) error {
	for path, text := range files {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
