package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"codetree/bench/internal/corpus"
)

// suite is how one language's corpus is tested. Each runner is set to stop at its first failure.
type suite struct {
	sources []string
	command string
	// mutations are those that only its language allows.
	mutations [][2]string
	// manifest is a file whose change selects every test, which gives the suite's size.
	manifest string
	// limits are the shell's, and make a failure of a fault that loops without end.
	limits string
	env    []string
	// files are added to the clone.
	files map[string]string
}

var suites = map[string]suite{
	"go": {
		sources: []string{"*.go", ":!*_test.go"}, command: "go test ./...", manifest: "go.mod",
		limits: "-t 15 -d 2000000",
		env: []string{"GOFLAGS=-failfast -vet=off -trimpath -gcflags=-N -ldflags=-s", "GOPROXY=off",
			"GOTOOLCHAIN=local", "CGO_ENABLED=0"},
	},
	"python": {
		sources: []string{"toolz/*.py", ":!toolz/tests", ":!toolz/sandbox/tests"},
		command: "pytest", manifest: "pyproject.toml",
		limits: "-t 8 -v 1000000",
		// Bytecode is checked by size and second, and so could outlive a fault.
		env: []string{"PYTEST_ADDOPTS=-x -q -p no:cacheprovider -W ignore --assert=plain", "PYTHONPATH=.",
			"PYTHONDONTWRITEBYTECODE=1", "LANG=C.UTF-8"},
		// One test asks for the installed version.
		files: map[string]string{"toolz.egg-info": "Name: toolz\nVersion: 1.1.0\n"},
	},
	"typescript": {
		sources: []string{"src/*.ts"}, command: "npx vitest run", manifest: "package.json",
		limits: "-t 20", mutations: [][2]string{{"return ", "return void "}, {"if (!", "if ("}},
		files: map[string]string{
			"vitest.config.mjs": "export default { test: { bail: 1, isolate: false, fileParallelism: false, " +
				"pool: 'threads', testTimeout: 60000, cache: false } }\n",
		},
	},
}

// project is a scratch clone whose whole suite passes.
type project struct {
	program, dir string
	suite        suite
	env          []string
	tests, files int
	verdicts     *verdicts
}

func newProject(s settings, c corpus.Corpus, dir string) (*project, error) {
	program, err := filepath.Abs(filepath.Join(s.programs, "codetree"))
	if err != nil {
		return nil, err
	}
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		return nil, err
	}
	p := &project{program: program, dir: dir, suite: suites[c.Language], verdicts: s.verdicts}
	p.env = append([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Dir(dir), "GOCACHE=" + strings.TrimSpace(string(cache)),
	}, p.suite.env...)
	if err := c.Clone(dir); err != nil {
		return nil, err
	}
	for name, content := range p.suite.files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	if c.Language == "typescript" {
		err = errors.Join(err, os.Symlink(s.nodeModules, filepath.Join(dir, "node_modules")))
	}
	_, addErr := corpus.Git(dir, "add", "--all")
	_, commitErr := corpus.Git(dir, "commit", "--allow-empty", "--message=Prepare the tests")
	if err := errors.Join(err, addErr, commitErr); err != nil {
		return nil, err
	}
	if output, err := p.shell(p.suite.command); err != nil {
		return nil, fmt.Errorf("the suite fails without a fault: %w\n%s", err, output)
	}
	touch := func(content []byte) []byte { return append(content, "\n \n"...) }
	return p, p.withChange(p.suite.manifest, touch, func(all selection) error {
		p.tests, p.files = all.Total, len(all.Files)
		return nil
	})
}

type selection struct {
	Total           int
	Files, Commands []string
}

type outcome struct {
	// selectsAll is set if no test was left out, so that none could be missed.
	selectsAll               bool
	selectedFail, othersFail bool
	share                    float64
}

func (p *project) try(f fault) (o outcome, err error) {
	err = p.withChange(f.path, f.appliedTo, func(chosen selection) error {
		o.share = float64(chosen.Total) / float64(p.tests)
		o.selectsAll = chosen.Total == p.tests && len(chosen.Files) == p.files
		for _, command := range chosen.Commands {
			o.selectedFail, err = p.failsWith(f, command)
			if o.selectedFail || err != nil {
				return err
			}
		}
		o.othersFail, err = p.failsWith(f, p.suite.command)
		return err
	})
	return o, err
}

// withChange gives use what codetree selects while a file is changed.
func (p *project) withChange(path string, change func([]byte) []byte, use func(selection) error) error {
	path = filepath.Join(p.dir, path)
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := os.WriteFile(path, change(content), 0o600); err != nil {
		return err
	}
	cmd := exec.Command(p.program, "affected", "--json")
	cmd.Dir, cmd.Env, cmd.Stderr = p.dir, p.env, os.Stderr
	var chosen selection
	output, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(output, &chosen)
	}
	if err == nil {
		err = use(chosen)
	}
	return errors.Join(err, os.WriteFile(path, content, 0o600))
}

// misuses are what the runners say of a command that names no test. That must not pass for a failing test.
var misuses = []string{
	"no Go files", "directory not found", "error parsing regexp", "[build failed]", "ERROR: not found",
	"no tests ran", "No test files found", "Invalid regular expression", "command not found", "syntax error near",
}

// failsWith runs a command while a fault is in place, unless that has been done before.
func (p *project) failsWith(f fault, command string) (bool, error) {
	return p.verdicts.of(fmt.Sprint(filepath.Base(p.dir), " ", f, " ", command), func() (bool, error) {
		return p.fails(command)
	})
}

func (p *project) fails(command string) (bool, error) {
	output, err := p.shell(command)
	// pytest also calls a test not found if the fault keeps its file from loading.
	if err != nil && strings.Contains(output, "ERROR collecting") {
		return true, nil
	}
	for _, misuse := range misuses {
		if err != nil && strings.Contains(output, misuse) {
			return false, fmt.Errorf("%s ran no test:\n%s", command, output)
		}
	}
	return err != nil, nil
}

func (p *project) shell(command string) (string, error) {
	cmd := exec.Command("bash", "-c", "ulimit "+p.suite.limits+"; "+command)
	cmd.Dir, cmd.Env = p.dir, p.env
	output, err := cmd.CombinedOutput()
	return string(output), err
}
