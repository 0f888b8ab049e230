package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"codetree/bench/internal/mcpclient"
)

// build is one codetree program, with a store of its own for the clone.
type build struct {
	program, clone, home string
	indexCPU, serverCPU  time.Duration
}

// newBuild indexes the clone with the codetree in the folder programs.
func newBuild(programs, clone, home string) (*build, error) {
	program, err := filepath.Abs(filepath.Join(programs, "codetree"))
	if err != nil {
		return nil, err
	}
	b := &build{program: program, clone: clone, home: home}
	index := b.command("index")
	if output, err := index.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%s index: %w: %s", program, err, output)
	}
	b.indexCPU = cpuTime(index)
	return b, nil
}

func (b *build) command(args ...string) *exec.Cmd {
	cmd := exec.Command(b.program, args...)
	cmd.Dir = b.clone
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.home, "CODETREE_DIR=" + filepath.Join(b.home, "store")}
	return cmd
}

func cpuTime(ended *exec.Cmd) time.Duration {
	return ended.ProcessState.UserTime() + ended.ProcessState.SystemTime()
}

// symbols lists every symbol of the clone.
func (b *build) symbols() ([]symbol, error) {
	output, err := b.command("search", "--json", "--limit", "0").Output()
	if err != nil {
		return nil, fmt.Errorf("listing the symbols: %w", err)
	}
	var list struct{ Results []symbol }
	if err := json.Unmarshal(output, &list); err != nil {
		return nil, fmt.Errorf("listing the symbols: %w", err)
	}
	if len(list.Results) == 0 {
		return nil, errors.New("the corpus has no symbols to ask about")
	}
	return list.Results, nil
}

// answer gives the reply to each question. A refusal is a reply like any other.
func (b *build) answer(asked []question) ([]string, error) {
	serve := b.command("serve")
	server, err := mcpclient.Start(serve)
	if err != nil {
		return nil, err
	}
	defer func() {
		server.Close()
		b.serverCPU = cpuTime(serve)
	}()
	replies := make([]string, len(asked))
	for i, q := range asked {
		replies[i], err = b.reply(server, q)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", q, err)
		}
	}
	return replies, nil
}

func (b *build) reply(server *mcpclient.Client, q question) (string, error) {
	if q.tool != "" {
		reply, err := server.Call(q.tool, q.arguments)
		return fmt.Sprintf("failed: %t\n%s\n", reply.IsError, reply.Text), err
	}
	cmd := b.command(q.command...)
	output, err := cmd.Output()
	if cmd.ProcessState == nil {
		return "", err
	}
	// JSON comes on one line, whose diff would show nothing useful.
	lines := strings.ReplaceAll(string(output), "},{", "},\n{")
	return fmt.Sprintf("exit: %d\n%s", cmd.ProcessState.ExitCode(), lines), nil
}
