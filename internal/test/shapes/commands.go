package shapes

import "slices"

// The questions of Commands.
const (
	Rename     = "rename"
	Match      = "match"
	Affected   = "affected"
	Dependency = "dependency"
	Pull       = "pull"
)

// Command is a command line, and a shape to run it on.
type Command struct {
	Shape
	Args []string
	// Want is in the output of a command that did all its work. A # stands for the number of the last part.
	Want string
}

// Writes reports whether the command changes the project's files.
func (c Command) Writes() bool { return c.Question == Rename || slices.Contains(c.Args, "--rewrite") }

// Commands lists the shapes that are timed through the command line alone.
func Commands() []Command {
	goCallers := map[string]string{
		"go.mod":    "module m\n",
		"helper.go": "package m\nfunc Helper(n int) {}\n",
		"p#/use.go": "package p\nimport \"m\"\nfunc Use() { m.Helper(#) }\n",
	}
	oneLine := map[string]string{"bundle.js": "function Helper(a){return a};<<function u#(){return Helper(#)};>>\n"}
	npmBarrel := map[string]string{
		".gitignore":                     "node_modules\n",
		"package.json":                   `{"dependencies": {"shop": "1"}}`,
		"node_modules/shop/package.json": `{"name": "shop", "version": "1.0.0", "types": "index.d.ts"}`,
		"node_modules/shop/index.d.ts":   "export declare function open(): void\n<<export * from './m#'\n>>",
		"node_modules/shop/m#.d.ts":      "export declare function f#(): void\n",
		"u#.ts":                          "import { open, f# } from 'shop'\nexport function u#() { open(); f#() }\n",
	}
	return []Command{
		{Shape{Question: Rename, Name: "A Go function that every package calls", files: goCallers},
			[]string{"rename", "Helper", "Assist"}, "p#/use.go"},
		{Shape{Question: Rename, Name: "A TypeScript method that every class implements", files: map[string]string{
			"runner.ts": "export interface Runner { run(): void }\n",
			"t#.ts": "import { Runner } from './runner'\nexport class T# implements Runner { run() {} }\n" +
				"export function use#(t: T#, r: Runner) {\n  t.run()\n  r.run()\n}\n",
		}}, []string{"rename", "Runner.run", "start"}, "t#.ts"},
		{Shape{Question: Rename, Name: "A Go method that every type implements", files: map[string]string{
			"go.mod":    "module m\n",
			"runner.go": "package m\ntype Runner interface { Run() }\n",
			"p#/t.go":   "package p\nimport \"m\"\ntype T struct{}\nfunc (T) Run() {}\nvar _ m.Runner = T{}\n",
		}}, []string{"rename", "Runner.Run", "Start"}, "p#/t.go"},
		{Shape{Question: Rename, Name: "A minified file", files: oneLine},
			[]string{"rename", "Helper", "Assist"}, "the old name is left nowhere"},

		{Shape{Question: Match, Name: "A call in every package", files: goCallers},
			[]string{"match", "m.Helper($N)"}, "m.Helper(#)"},
		{Shape{Question: Match, Name: "A statement in one long function", files: map[string]string{
			"long.py": "def long():\n<<    v# = load(#)\n    check(v#)\n>>",
		}}, []string{"match", "$V = load($$$)"}, "v# = load(#)"},
		{Shape{Question: Match, Name: "A minified file, rewritten", files: oneLine},
			[]string{"match", "Helper($N)", "--rewrite", "Helper($N, 0)"}, "edited in"},

		{Shape{Question: Affected, Name: "One change that every test reaches", files: map[string]string{
			"go.mod":         "module m\n",
			"helper.go":      "package m\nfunc Helper() int { return 1 }\n",
			"p#/use.go":      "package p\nimport \"m\"\nfunc Use() int { return m.Helper() }\n",
			"p#/use_test.go": "package p\nimport \"testing\"\nfunc TestUse(t *testing.T) { Use() }\n",
		}, edit: [2]string{"return 1", "return 2"}}, []string{"affected"}, "p#/use_test.go: TestUse"},
		{Shape{Question: Affected, Name: "A change for each test, behind a barrel", files: map[string]string{
			"lib/index.ts":    "<<export * from './m#'\n>>",
			"lib/m#.ts":       "export function f#() { return 1 }\n",
			"test/m#.test.ts": "import { f# } from '../lib'\ntest('f#', () => { f#() })\n",
		}, edit: [2]string{"return 1", "return 2"}}, []string{"affected"}, "test/m#.test.ts: f#"},
		{Shape{Question: Affected, Name: "Every change reaches every test", files: map[string]string{
			"steps.py":     "<<def step#():\n    return 1\n>>",
			"app.py":       "import steps\ndef run():\n<<    steps.step#()\n>>",
			"test_app#.py": "from app import run\ndef test_run#():\n    run()\n",
		}, edit: [2]string{"return 1", "return 2"}}, []string{"affected"}, "test_app#.py: test_run#"},

		{Shape{Question: Dependency, Name: "A function behind an npm package's barrel", files: npmBarrel},
			[]string{"symbol", "shop.f7"}, "function f7()"},
		{Shape{Question: Dependency, Name: "Its callers, one in every file", files: npmBarrel},
			[]string{"callers", "shop.open", "--limit=0"}, "in u#:"},
		{Shape{Question: Dependency, Name: "A Go type with a method in each of its files", files: map[string]string{
			".gitignore": "vendor\n",
			"go.mod":     "module m\ngo 1.22\nrequire example.com/shop v1.0.0\n",
			"main.go":    "package main\nimport \"example.com/shop\"\nfunc main() { shop.Till{}.Step7() }\n",

			"vendor/modules.txt":              "# example.com/shop v1.0.0\n",
			"vendor/example.com/shop/till.go": "package shop\ntype Till struct{}\n",
			"vendor/example.com/shop/s#.go":   "package shop\nfunc (Till) Step#() {}\n",
		}}, []string{"symbol", "shop.Till"}, "func (Till) Step#()"},

		{Shape{Question: Pull, Name: "A file in every package", files: goCallers}, []string{"pull"}, "pulled"},
	}
}
