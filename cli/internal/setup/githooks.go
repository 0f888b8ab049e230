package setup

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"codetree/cli/internal/confedit"
	"codetree/internal/project/git"
)

var (
	// gitHookNames are the hooks that init uses. git runs the first whenever it has written its index, and so after
	// anything that changes the files.
	gitHookNames = []string{"post-index-change", "post-rewrite"}
	// lfsHookNames are left to Git LFS, which will not install itself where they hold any text but its own. The first
	// release of init used them.
	lfsHookNames = []string{"post-checkout", "post-commit", "post-merge"}
	allHookNames = slices.Concat(gitHookNames, lfsHookNames)
	// managedHookNames are those that hook managers know.
	managedHookNames = slices.Concat(lfsHookNames, []string{"post-rewrite"})
)

// gitHookLine is a line of shell for the named hook, or for any if name is empty. It indexes in the
// background. It always succeeds, leaves stdin to the rest of the hook, and holds none of git's pipes open.
func gitHookLine(name string) string {
	index := "unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE; codetree index"
	if name == "post-index-change" {
		// The argument is 1 if files were changed. A rebase does that for each commit, and ends with post-rewrite.
		index = `[ "$1" = 1 ] || exit; [ -d "$(git rev-parse --git-path rebase-merge)" ] && exit; ` + index
	}
	return "( (" + index + ") & ) </dev/null >/dev/null 2>&1"
}

var gitHookBlock = confedit.Block{Begin: "# codetree:begin", End: "# codetree:end"}

// An existing shell script gets a block after its first line. Any other hook moves to a folder
// beside git's, and is run from there. It keeps its name and depth, and finds links to its old
// neighbours, since hooks depend on all three.
const (
	movedFolder = "hooks.before-codetree"
	shebang     = "#!/bin/sh\n"
	runMoved    = `previous="$(dirname "$0")/../` + movedFolder + `/$(basename "$0")"
if [ -x "$previous" ]; then exec "$previous" "$@"; fi
`
)

// hookManager names what owns git's hooks, if that is not the user, and the file that says what follows a checkout.
func (p *Plan) hookManager() (name, file string) {
	const hook = "post-checkout"
	if husky := filepath.Join(p.project.Top, ".husky"); exists(husky) {
		return "husky", filepath.Join(husky, hook)
	}
	for _, pattern := range []string{"lefthook.*", ".lefthook.*", ".config/lefthook.*"} {
		if found, _ := fs.Glob(os.DirFS(p.project.Top), pattern); found != nil {
			return "lefthook", filepath.Join(p.project.Top, found[0])
		}
	}
	runner := git.Runner{Dir: p.project.Top}
	if output, err := runner.Output(context.Background(), "config", "--type=path", "core.hooksPath"); err == nil {
		dir := strings.TrimSpace(string(output))
		file = filepath.Join(dir, hook)
		if !filepath.IsAbs(file) {
			file = filepath.Join(p.project.Top, file)
		}
		return "core.hooksPath (" + dir + ")", file
	}
	if target, err := os.Readlink(p.hookPath("")); err == nil {
		return "a link to " + target, p.hookPath(hook)
	}
	return "", ""
}

func (p *Plan) hookPath(name string) string { return filepath.Join(p.project.CommonDir, "hooks", name) }

func (p *Plan) movedPath(name string) string {
	return filepath.Join(p.project.CommonDir, movedFolder, name)
}

func (p *Plan) installGitHooks() {
	if p.project.CommonDir == "" {
		return
	}
	if manager, file := p.hookManager(); manager != "" {
		if text, _, _ := readText(file); !strings.Contains(text, "codetree index") {
			p.Next = append(p.Next, fmt.Sprintf(
				"git: hooks are managed by %s; to keep the index warm, add this line to %s:\n      %s",
				manager, strings.Join(managedHookNames, ", "), gitHookLine("")))
		}
		return
	}
	p.removeFromHooks(lfsHookNames)
	for _, name := range gitHookNames {
		if err := p.installGitHook(name); err != nil {
			p.Problems = append(p.Problems, Remark{p.display(p.hookPath(name)), err.Error()})
		}
	}
	p.finish = append(p.finish, p.unlinkNeighbours, p.linkNeighbours)
}

func (p *Plan) installGitHook(name string) error {
	path, body := p.hookPath(name), gitHookLine(name)+"\n"
	text, isScript := shellScript(path)
	switch {
	case !exists(path):
		p.write(path, false, "", shebang+gitHookBlock.Wrap(body), programMode)
	case isScript && strings.Contains(text, gitHookBlock.Begin):
		updated, err := gitHookBlock.Set(text, body)
		if err != nil {
			return err
		}
		if updated != text {
			p.write(path, true, text, updated, programMode)
		}
	case isScript:
		first, rest, _ := strings.Cut(text, "\n")
		p.write(path, true, text, first+"\n"+gitHookBlock.Wrap(body)+rest, programMode)
	case p.wasMoved(name):
		return fmt.Errorf("it cannot move to %s, where an older hook is; delete one of the two",
			p.display(p.movedPath(name)))
	default:
		wrapper := shebang + gitHookBlock.Wrap(body) + runMoved
		p.change(path, "wrapped", "", wrapper, func() error {
			if err := os.MkdirAll(p.movedPath(""), 0o755); err != nil {
				return err
			}
			if err := os.Rename(path, p.movedPath(name)); err != nil {
				return err
			}
			return replaceFile(path, wrapper, programMode)
		})
	}
	return nil
}

// shellScript gives a hook's text if git runs it with a POSIX shell, and it is not a link to a shared file.
func shellScript(path string) (text string, isScript bool) {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	if _, err := exec.LookPath(path); err != nil && filepath.Separator == '/' {
		return "", false
	}
	text, _, _ = readText(path)
	for line := range strings.Lines(text) {
		// A script that hands itself to another interpreter is only partly shell.
		if strings.Contains(line, "exec ") && strings.Contains(line, ` "$0"`) && !strings.Contains(line, `name "$0"`) {
			return "", false
		}
	}
	first, _, hasBody := strings.Cut(text, "\n")
	interpreter, hasShebang := strings.CutPrefix(first, "#!")
	isShell := slices.ContainsFunc(strings.Fields(interpreter), func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "ksh", "zsh"}, filepath.Base(word))
	})
	return text, hasBody && hasShebang && isShell && !strings.ContainsRune(text, 0)
}

// wasMoved reports whether a hook itself is in the folder for moved ones, and not just a link back to git's folder.
func (p *Plan) wasMoved(name string) bool {
	target, _ := os.Readlink(p.movedPath(name))
	return exists(p.movedPath(name)) && target != neighbour(name)
}

func (p *Plan) linkNeighbours() error {
	entries, _ := os.ReadDir(p.hookPath(""))
	for _, entry := range entries {
		if name := entry.Name(); !slices.Contains(gitHookNames, name) && !strings.HasSuffix(name, ".sample") {
			// This fails if no hook was moved, if the link is there, and where Windows forbids links.
			_ = os.Symlink(neighbour(name), p.movedPath(name))
		}
	}
	return nil
}

func neighbour(name string) string { return filepath.Join("..", "hooks", name) }

func (p *Plan) removeGitHooks() {
	if p.project.CommonDir == "" {
		return
	}
	p.removeFromHooks(allHookNames)
	p.finish = append(p.finish, p.unlinkNeighbours)
}

func (p *Plan) removeFromHooks(names []string) {
	for _, name := range names {
		path := p.hookPath(name)
		text, isScript := shellScript(path)
		rest, err := gitHookBlock.Remove(text)
		switch {
		case !isScript || rest == text && err == nil:
		case err != nil:
			p.Problems = append(p.Problems, Remark{p.display(path), err.Error()})
		case rest == shebang+runMoved && p.wasMoved(name):
			p.change(path, "restored", text, "", func() error { return os.Rename(p.movedPath(name), path) })
		case rest == shebang || rest == shebang+runMoved:
			p.delete(path, text)
		default:
			p.write(path, true, text, rest, programMode)
		}
	}
}

func (p *Plan) unlinkNeighbours() error {
	if slices.ContainsFunc(allHookNames, p.wasMoved) {
		return nil
	}
	entries, _ := os.ReadDir(p.movedPath(""))
	for _, entry := range entries {
		if target, _ := os.Readlink(p.movedPath(entry.Name())); target == neighbour(entry.Name()) {
			_ = os.Remove(p.movedPath(entry.Name()))
		}
	}
	// This fails, rightly, if someone has put a file there.
	_ = os.Remove(p.movedPath(""))
	return nil
}
