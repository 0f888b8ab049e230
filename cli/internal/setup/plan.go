package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"codetree/cli/internal/confedit"
	"codetree/diffing"
	"codetree/internal/project/config"
	"codetree/internal/project/layout"
)

const maxFileBytes = 4 << 20

// A Plan is what init or uninstall would do to one project. Making it writes nothing.
type Plan struct {
	Hosts   []string `json:"hosts,omitempty"`
	Changes []Change `json:"changes"`
	// Problems are files that were left alone. Warnings did not stop a change.
	Problems []Remark `json:"problems"`
	Warnings []Remark `json:"warnings"`
	// Denied are the Read deny rules that are being copied.
	Denied []string `json:"denied,omitempty"`
	// Next is what the user must still do.
	Next []string `json:"next,omitempty"`

	project layout.Project
	files   []*file
	receipt receipt
	// finish runs after the changes.
	finish []func() error
}

// A Change is to one file, whose path is relative to the top folder.
type Change struct {
	Path   string `json:"path"`
	Action string `json:"action"`
	Diff   string `json:"diff"`

	apply func() error
}

// A Remark names a file, what is wrong with it and what to do.
type Remark struct {
	Path    string `json:"path"`
	Message string `json:"message"`
}

// A file is one that is being edited. Several parts may share it.
type file struct {
	// path has its symbolic links resolved; name is how the host knows it.
	name, path   string
	existed      bool
	before, text string
	// restored is set once a receipt has given back the text from before init.
	restored bool
	// predatesInit is set if a receipt says so. Such a file is never deleted.
	predatesInit bool
	// wanted is set if a part belongs here, so that failing to edit the file is a problem.
	wanted   bool
	warnings []string
	// folder is the deepest one on the way to the file that existed.
	folder string
	err    error
}

func (f *file) warn(message string) {
	if !slices.Contains(f.warnings, message) {
		f.warnings = append(f.warnings, message)
	}
}

func newPlan(project layout.Project) *Plan {
	return &Plan{
		Changes: []Change{}, Problems: []Remark{}, Warnings: []Remark{}, project: project,
		receipt: loadReceipt(project),
	}
}

// Install plans the wiring of the chosen hosts, the settings file and git's hooks.
func Install(project layout.Project, chosen []Host) *Plan {
	p := newPlan(project)
	for _, host := range chosen {
		p.add(host.parts...)
		p.Hosts = append(p.Hosts, host.Name)
		p.Next = append(p.Next, host.Title+": "+host.next+".")
	}
	p.add(mendClaudeHooks())
	p.add(p.settings())
	agents := p.open(agentsFile)
	isNew := !agents.existed && agents.text != ""
	if isNew && exists(filepath.Join(project.Top, "CLAUDE.md")) {
		agents.warn("OpenCode and Zed read this new file in place of CLAUDE.md; if you use them, " +
			"refer to CLAUDE.md in it")
	}
	p.collect()
	p.installGitHooks()
	p.finishInstall()
	return p
}

func (p *Plan) finishInstall() {
	for _, program := range []string{serverName, HookProgram} {
		if _, err := exec.LookPath(program); err != nil {
			p.Next = append(p.Next, "Put "+program+" on PATH, where hosts look for it.")
		}
	}
	p.finish = append(p.finish, p.saveReceipt)
}

// Uninstall plans the removal of all that Install adds, for any host.
func Uninstall(project layout.Project) *Plan {
	p := newPlan(project)
	parts := []part{p.settings()}
	for _, host := range hosts {
		parts = append(parts, host.parts...)
	}
	p.removeAll(parts)
	p.removeGitHooks()
	return p
}

func (p *Plan) removeAll(parts []part) {
	for _, part := range parts {
		for _, name := range part.files {
			p.remove(part, p.open(name))
		}
	}
	p.collect()
	p.finish = append(p.finish, p.pruneFolders, p.dropReceipt)
}

func (p *Plan) add(parts ...part) {
	for _, part := range parts {
		f := p.fileOf(part)
		if f == nil || part.needless != nil && part.needless(p) {
			continue
		}
		f.wanted = true
		if f.err == nil {
			f.err = part.add(f)
		}
	}
}

func (p *Plan) fileOf(part part) *file {
	for _, name := range part.files {
		// A folder, as .clinerules may be, is not an instruction file.
		info, err := os.Stat(p.open(name).path)
		isFile := err == nil && !info.IsDir()
		if isFile || p.open(name).text != "" {
			return p.open(name)
		}
	}
	if part.create == "" {
		return nil
	}
	return p.open(part.create)
}

func (p *Plan) remove(part part, f *file) {
	if !f.existed || f.err != nil {
		return
	}
	f.wanted = f.name == layout.ConfigName || strings.Contains(f.before, serverName)
	if !f.restored {
		f.text, f.restored = p.receipt.Files[f.name].original(f.text)
	}
	f.err = part.remove(f)
}

// open reads a file once, whichever links lead to it.
func (p *Plan) open(name string) *file {
	f := &file{name: name, predatesInit: p.receipt.Files[name].Existed}
	f.path, f.err = p.locate(name)
	if i := slices.IndexFunc(p.files, func(other *file) bool { return other.path == f.path }); i >= 0 {
		return p.files[i]
	}
	if f.err == nil {
		f.before, f.existed, f.err = readText(f.path)
	}
	f.text = f.before
	for f.folder = filepath.Dir(f.path); !exists(f.folder); {
		f.folder = filepath.Dir(f.folder)
	}
	p.files = append(p.files, f)
	return f
}

// locate resolves links. A project's may have come with a clone, and must stay inside it. The user's own files,
// whose names are absolute, may link anywhere.
func (p *Plan) locate(name string) (string, error) {
	if filepath.IsAbs(name) {
		return followLinks(name), nil
	}
	// These settings have no deny list, so only the rules for links and .git apply.
	resolved, err := (&config.Config{Root: p.project.Top}).Resolve(name)
	if err != nil {
		resolved, err = name, errors.New("it is not a plain file inside the project; set it up by hand")
	}
	return filepath.Join(p.project.Top, resolved), err
}

func readText(path string) (text string, found bool, err error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", false, nil
	case err != nil:
		return "", false, config.Cause(err)
	case !info.Mode().IsRegular() || info.Size() > maxFileBytes:
		return "", false, errors.New("it is not a plain file of at most 4 MiB")
	}
	content, err := os.ReadFile(path)
	return string(content), err == nil, config.Cause(err)
}

// collect turns the edited files into changes.
func (p *Plan) collect() {
	for _, f := range p.files {
		for _, warning := range f.warnings {
			p.Warnings = append(p.Warnings, Remark{f.name, warning})
		}
		switch {
		case f.err != nil && f.wanted:
			p.Problems = append(p.Problems, Remark{f.name, f.err.Error()})
		case f.err != nil || f.text == f.before:
		case confedit.IsBlank(f.text) && !f.predatesInit:
			p.delete(f.path, f.before)
		case filepath.IsAbs(f.name):
			// A host may later keep tokens in the user's own settings.
			p.write(f.path, f.existed, f.before, f.text, privateMode)
		default:
			p.write(f.path, f.existed, f.before, f.text, sharedMode)
		}
	}
}

func (p *Plan) write(path string, existed bool, before, after string, mode fs.FileMode) {
	action := "created"
	if existed {
		action = "updated"
	}
	p.change(path, action, before, after, func() error {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		return replaceFile(path, after, mode)
	})
}

func (p *Plan) delete(path, before string) {
	p.change(path, "removed", before, "", func() error { return os.Remove(path) })
}

func (p *Plan) change(path, action, before, after string, apply func() error) {
	name := p.display(path)
	patch := diffing.Lines([]byte(before), diffing.Everything(), []byte(after), diffing.Everything())
	p.Changes = append(p.Changes, Change{name, action, patch.Unified(name), apply})
}

func (p *Plan) display(path string) string {
	if relative, err := filepath.Rel(p.project.Top, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Apply makes the changes. One that fails becomes a problem, and the others go ahead.
func (p *Plan) Apply() {
	p.Changes = slices.DeleteFunc(p.Changes, func(change Change) bool {
		err := change.apply()
		if err != nil {
			p.Problems = append(p.Problems, Remark{
				change.Path, fmt.Sprintf("it cannot be written: %v", config.Cause(err)),
			})
		}
		return err != nil
	})
	for _, step := range p.finish {
		if err := step(); err != nil {
			p.Warnings = append(p.Warnings, Remark{p.display(p.project.Store), err.Error()})
		}
	}
}
