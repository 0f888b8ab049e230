package doctor

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"runtime"
	"strconv"
	"strings"

	"codetree/internal/project/config"
	"codetree/internal/session/state"
	"codetree/query"
)

const storeCheck = "store"

// checkStore brings the index up to date, which reads and writes it.
func (e *examination) checkStore() {
	const fix = "run `codetree verify`, and `codetree reindex` if it finds damage"
	if _, err := config.Load(e.project.Top); err != nil {
		return // It has been reported.
	}
	if _, err := exec.LookPath("git"); err != nil {
		e.report(storeCheck, Failure, "git is not on PATH, so nothing can be indexed", "install git and put it on PATH")
		return
	}
	engine, err := query.Open(e.project.Top, query.Options{})
	if err != nil {
		e.report(storeCheck, Failure, err.Error(), fix)
		return
	}
	defer engine.Close()
	status, err := engine.Status(e.ctx, "")
	switch {
	case err != nil:
		e.report(storeCheck, Failure, err.Error(), fix)
		return
	case status.Store != e.project.Store:
		e.report(storeCheck, Warning, e.project.Store+" cannot be written, so there are no notes and no diff reads",
			"make it writable, or set CODETREE_DIR")
	default:
		e.report(storeCheck, OK,
			fmt.Sprintf("%d files and %d symbols in %s", status.Files, status.Symbols, status.Store), "")
	}
	notes := state.Open(e.project.Store)
	if err := notes.Check(); err != nil {
		e.report(storeCheck, Failure, err.Error(), "check the permissions and version of "+notes.Path())
	}
	for _, warning := range notes.Warnings() {
		e.report(storeCheck, Warning, warning, "delete the file that was set aside once you no longer need it")
	}
	if files, err := engine.Files(e.ctx, query.FilesRequest{}); err == nil && runtime.GOOS == "linux" {
		e.checkWatchLimit(files.Files)
	}
}

// checkWatchLimit wants half the limit spare, since editors and other servers draw on it too.
func (e *examination) checkWatchLimit(files []query.FileInfo) {
	const check = "watch limit"
	folders := map[string]bool{".": true}
	for _, file := range files {
		for dir := path.Dir(file.Path); !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	text, _ := os.ReadFile("/proc/sys/fs/inotify/max_user_watches")
	limit, err := strconv.Atoi(strings.TrimSpace(string(text)))
	message := fmt.Sprintf("%d folders to watch, of at most %d for all your programs", len(folders), limit)
	switch {
	case err != nil:
		e.report(check, Warning, "the inotify limit cannot be read", "if servers fail to watch, set watch.usePolling")
	case 2*len(folders) > limit:
		e.report(check, Warning, message+"; without watches answers are fresh but slower",
			fmt.Sprintf("run `sudo sysctl fs.inotify.max_user_watches=%d`", max(4*len(folders), 1<<19)))
	default:
		e.report(check, OK, message, "")
	}
}
