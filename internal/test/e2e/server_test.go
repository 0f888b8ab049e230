package e2e

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// server is a running `codetree serve`, spoken to one request at a time.
type server struct {
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
	stderr strings.Builder
	lastID int
	// notifications has the method of each one received so far.
	notifications []string
	// onNotification, if set, is called at each.
	onNotification func()
}

func startServer(dir string, env []string, args ...string) (*server, error) {
	s := &server{cmd: exec.Command(filepath.Join(binDir, "codetree"), append([]string{"serve"}, args...)...)}
	s.cmd.Dir, s.cmd.Env, s.cmd.Stderr = dir, env, &s.stderr
	in, inErr := s.cmd.StdinPipe()
	out, outErr := s.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, s.cmd.Start()); err != nil {
		return nil, err
	}
	s.in, s.out = in, bufio.NewReader(out)
	_, err := s.request("initialize", map[string]any{
		"protocolVersion": "2025-06-18", "capabilities": map[string]any{},
		"clientInfo": map[string]any{"name": "test", "version": "1"},
	})
	if err == nil {
		err = s.send(map[string]any{"jsonrpc": "2.0", "method": "notifications/initialized"})
	}
	return s, err
}

func (s *server) send(message any) error { return json.NewEncoder(s.in).Encode(message) }

func (s *server) request(method string, params any) (json.RawMessage, error) {
	s.lastID++
	if err := s.send(map[string]any{"jsonrpc": "2.0", "id": s.lastID, "method": method, "params": params}); err != nil {
		return nil, err
	}
	for {
		line, err := s.out.ReadBytes('\n')
		if err != nil {
			return nil, fmt.Errorf("the server stopped: %w", errors.Join(err, s.stop()))
		}
		var reply struct {
			ID            int
			Method        string
			Result, Error json.RawMessage
		}
		switch err := json.Unmarshal(line, &reply); {
		case err != nil:
			return nil, fmt.Errorf("not MCP: %q", line)
		case reply.Method != "":
			s.notifications = append(s.notifications, reply.Method)
			if s.onNotification != nil {
				s.onNotification()
			}
		case reply.ID == s.lastID && reply.Error != nil:
			return nil, fmt.Errorf("%s: %s", method, reply.Error)
		case reply.ID == s.lastID:
			return reply.Result, nil
		}
	}
}

// call gives a tool's text, and whether the tool reported an error.
func (s *server) call(tool string, arguments map[string]any) (text string, failed bool, err error) {
	raw, err := s.request("tools/call", map[string]any{
		"name": tool, "arguments": arguments, "_meta": map[string]any{"progressToken": "p"},
	})
	if err != nil {
		return "", false, err
	}
	var result struct {
		Content []struct{ Text string }
		IsError bool
	}
	if err := json.Unmarshal(raw, &result); err != nil || len(result.Content) != 1 {
		return "", false, fmt.Errorf("want one block of text, got %s", raw)
	}
	return result.Content[0].Text, result.IsError, nil
}

// stop closes the server's input, and fails unless it exits cleanly.
func (s *server) stop() error {
	_ = s.in.Close()
	if err := s.cmd.Wait(); err != nil {
		return fmt.Errorf("%w\n%s", err, s.stderr.String())
	}
	return nil
}

func serveProject(t *testing.T, p project) *server {
	s, err := startServer(p.dir, os.Environ())
	must(t, err)
	t.Cleanup(func() { must(t, s.stop()) })
	return s
}

func (s *server) mustCall(t *testing.T, tool string, arguments map[string]any) string {
	text, failed, err := s.call(tool, arguments)
	if err != nil || failed {
		t.Fatalf("%s %v: %v %s", tool, arguments, err, text)
	}
	return text
}
