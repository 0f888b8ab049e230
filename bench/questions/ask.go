package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"codetree/bench/internal/corpus"
	"codetree/bench/internal/mcpclient"
)

// answer is what one side sent for a question.
type answer struct {
	text    string
	calls   int
	refused bool
	missing []string
}

func (a answer) failed() bool { return a.refused || len(a.missing) > 0 }

type outcome struct {
	*question
	codetree, shell answer
	factBytes       int
}

func (o outcome) ratio() float64 { return float64(len(o.codetree.text)) / float64(len(o.shell.text)) }

// workplace is a scratch clone, with a home folder that holds nobody's settings.
type workplace struct{ program, clone, home string }

// askAll puts questions about one corpus to both sides.
func askAll(program string, c corpus.Corpus, questions []*question) ([]outcome, error) {
	scratch, err := os.MkdirTemp("", "codetree-questions-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	w := workplace{program: program, clone: filepath.Join(scratch, c.Name), home: scratch}
	if err := c.Clone(w.clone); err != nil {
		return nil, err
	}
	if output, err := w.command(program, "index").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%s index: %w: %s", program, err, output)
	}
	var outcomes []outcome
	for _, q := range questions {
		o, err := w.ask(q)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", q.name, err)
		}
		outcomes = append(outcomes, o)
	}
	return outcomes, nil
}

func (w workplace) ask(q *question) (outcome, error) {
	o := outcome{question: q}
	needed, err := factsOf(q, w.shell)
	if err != nil {
		return o, err
	}
	o.factBytes = needed.size()
	for _, command := range q.shell {
		output, err := w.shell(command)
		if err != nil {
			return o, err
		}
		o.shell.text += output
		o.shell.calls++
	}
	o.shell.missing = needed.missingFrom(o.shell.text)

	// Each question has a server of its own, so that no reply is shorter for what an earlier one sent.
	server, err := mcpclient.Start(w.command(w.program, "serve"))
	if err != nil {
		return o, err
	}
	defer server.Close()
	reply, err := server.Call(q.tool, q.arguments)
	if err != nil {
		reply = mcpclient.Reply{Text: err.Error(), IsError: true}
	}
	o.codetree = answer{text: reply.Text, calls: 1, refused: reply.IsError, missing: needed.missingFrom(reply.Text)}
	return o, nil
}

func (w workplace) shell(command string) (string, error) {
	var stderr bytes.Buffer
	cmd := w.command("bash", "-c", command)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", command, err, stderr.Bytes())
	}
	return string(output), nil
}

func (w workplace) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = w.clone
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + w.home, "CODETREE_DIR=" + filepath.Join(w.home, "store")}
	return cmd
}
