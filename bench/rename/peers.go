package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"codetree/bench/internal/stats"
)

const timesHeading = "FOLDER\tcaches\tcodetree\tCPU\tpeer\tCPU\tratio\tof CPU"

// race times renames of the same symbols by codetree and a peer, each from the start of its process.
type race struct {
	*project
	// home has the caches of both, but for codetree's index, which is in the repository.
	home        string
	environment []string
}

type timing struct{ wall, cpu time.Duration }

func measureTimes(ctx context.Context, s subject, dir string) (rows string, err error) {
	const symbols = 5
	extension := map[string]string{"go": "*.go", "typescript": "*.ts"}[s.language]
	if extension == "" {
		return "", nil
	}
	if interfaces, err := net.Interfaces(); err != nil || len(interfaces) > 1 {
		return "", errors.New("peers run without a network: start this under unshare -rn")
	}
	p, err := openProject(dir)
	if err != nil {
		return "", err
	}
	targets, err := p.draw(ctx, tracked(dir, extension), symbols)
	p.close()
	if err != nil {
		return "", err
	}
	r := &race{project: p, home: filepath.Join(filepath.Dir(dir), "home")}
	modules, _ := exec.Command("go", "env", "GOMODCACHE").Output() // gopls fails without it.
	r.environment = []string{
		"HOME=" + r.home, "PATH=" + os.Getenv("PATH"),
		"GOMODCACHE=" + strings.TrimSpace(string(modules)), "GOPROXY=off",
	}
	if err := errors.Join(os.Mkdir(r.home, 0o700), os.RemoveAll(filepath.Join(dir, ".git", "codetree"))); err != nil {
		return "", err
	}
	first, err := r.row(s, "empty", targets[:1])
	if err != nil {
		return "", err
	}
	later, err := r.row(s, "filled", targets)
	return first + later, err
}

// row gives the medians.
func (r *race) row(s subject, caches string, targets []target) (string, error) {
	peer := r.gopls
	if s.language == "typescript" {
		peer = r.typeScriptServer
	}
	var walls, cpus [2][]time.Duration
	for _, t := range targets {
		for i, rename := range []func(target) (timing, error){r.codetree, peer} {
			took, err := rename(t)
			if err := errors.Join(err, r.reset()); err != nil {
				return "", fmt.Errorf("%s: %w", t, err)
			}
			describe("%s: %v", t, took)
			walls[i], cpus[i] = append(walls[i], took.wall), append(cpus[i], took.cpu)
		}
	}
	median := func(times []time.Duration) time.Duration { return stats.Median(times).Round(time.Millisecond) }
	ratio := func(times [2][]time.Duration) float64 { return float64(median(times[1])) / float64(median(times[0])) }
	return fmt.Sprintf("%s\t%s\t%v\t%v\t%v\t%v\t%.1f\t%.1f\n", s.folder, caches, median(walls[0]), median(cpus[0]),
		median(walls[1]), median(cpus[1]), ratio(walls), ratio(cpus)), nil
}

func (r *race) command(program string, arguments ...string) *exec.Cmd {
	cmd := exec.Command(program, arguments...)
	cmd.Dir, cmd.Env = r.dir, r.environment
	return cmd
}

func cpuOf(cmd *exec.Cmd) time.Duration {
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

func timed(cmd *exec.Cmd) (timing, error) {
	start := time.Now()
	if output, err := cmd.CombinedOutput(); err != nil {
		return timing{}, fmt.Errorf("%s: %w: %s", cmd.Path, err, output)
	}
	return timing{time.Since(start), cpuOf(cmd)}, nil
}

func (r *race) codetree(t target) (timing, error) {
	return timed(r.command(*peers, "rename", t.symbol.ID(t.path), t.to))
}

func (r *race) gopls(t target) (timing, error) {
	at := fmt.Sprintf("%s:%d:%d", t.path, t.symbol.NameLine, t.symbol.NameColumn+1)
	return timed(r.command(*gopls, "rename", "-w", at, t.to))
}

// typeScriptServer stops the clock at the list of places: the server writes no files.
func (r *race) typeScriptServer(t target) (timing, error) {
	const settings = `{"compilerOptions": {"target": "esnext", "module": "preserve", "strict": true, "types": []}}`
	if err := os.WriteFile(filepath.Join(r.dir, "tsconfig.json"), []byte(settings), 0o600); err != nil {
		return timing{}, err
	}
	cmd := r.command("node", filepath.Join(*compiler, "lib", "tsserver.js"), "--disableAutomaticTypingAcquisition")
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	start := time.Now()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return timing{}, err
	}
	at := map[string]any{
		"file": filepath.Join(r.dir, t.path), "line": t.symbol.NameLine, "offset": t.symbol.NameColumn + 1,
	}
	for i, command := range []string{"open", "rename"} {
		// A server that has stopped gives no answer below.
		_ = json.NewEncoder(in).Encode(map[string]any{"seq": i, "type": "request", "command": command, "arguments": at})
	}
	answer, lines := "", bufio.NewScanner(out)
	lines.Buffer(nil, 64<<20)
	for !strings.Contains(answer, `"command":"rename"`) && lines.Scan() {
		answer = lines.Text()
	}
	wall := time.Since(start)
	_ = errors.Join(in.Close(), cmd.Wait()) // It ends with its input.
	if !strings.Contains(answer, `"canRename":true`) {
		return timing{}, fmt.Errorf("the TypeScript server says %.300s", answer)
	}
	return timing{wall, cpuOf(cmd)}, nil
}
