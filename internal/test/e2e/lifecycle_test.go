//go:build linux

package e2e

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

type rawReply struct {
	ID     *int
	Method string
	Error  *struct{}
	Result struct {
		Content []struct{ Text string }
	}
}

// next gives the server's next line, which must be JSON-RPC.
func (s *server) next(t fataler) (reply rawReply) {
	defer time.AfterFunc(hang, func() { _ = s.cmd.Process.Kill() }).Stop()
	line, err := s.out.ReadBytes('\n')
	if err != nil || json.Unmarshal(line, &reply) != nil || !strings.Contains(string(line), `"jsonrpc":"2.0"`) {
		t.Fatalf("not MCP: %q (%v)", line, err)
	}
	return reply
}

func (s *server) sendRaw(t fataler, text string) {
	_, err := io.WriteString(s.in, text)
	must(t, err)
}

// startWaitingSearch returns once the server reports that the search, whose id is 100, waits for the index.
func (s *server) startWaitingSearch(t *testing.T) {
	s.sendRaw(t, `{"jsonrpc":"2.0","id":100,"method":"tools/call","params":`+
		`{"name":"codetree_search","arguments":{"query":"saveUser"},"_meta":{"progressToken":1}}}`+"\n")
	if reply := s.next(t); reply.Method != "notifications/progress" {
		t.Fatalf("got %+v before any progress", reply)
	}
}

func TestAServerEndsDuringAColdIndex(t *testing.T) {
	r := newRig(t, 4)
	holdIndexing(t, r.project)
	var endings sync.WaitGroup
	for name, signal := range map[string]os.Signal{
		"end of input": nil, "SIGTERM": syscall.SIGTERM, "SIGINT": os.Interrupt, "SIGHUP": syscall.SIGHUP,
	} {
		s, err := startServer(r.dir, nil)
		must(t, err)
		s.startWaitingSearch(t)
		if signal == nil {
			must(t, s.in.Close())
		} else {
			must(t, s.cmd.Process.Signal(signal))
		}
		endings.Go(func() {
			defer time.AfterFunc(hang, func() { _ = s.cmd.Process.Kill() }).Stop()
			if err := s.cmd.Wait(); err != nil {
				t.Errorf("%s: %v\n%s", name, err, s.stderr.String())
			}
		})
	}
	endings.Wait()
}

func TestAServerEndsWithItsHostThoughItsInputStaysOpen(t *testing.T) {
	r := newRig(t, 4)
	host := exec.Command("sh", "-c", `exec 3<&0; codetree serve <&3 & echo $!; wait`)
	host.Dir = r.dir
	hostIn, in, err := os.Pipe()
	must(t, err)
	defer in.Close()
	out, hostOut, err := os.Pipe()
	must(t, err)
	defer out.Close()
	host.Stdin, host.Stdout = hostIn, hostOut
	must(t, errors.Join(host.Start(), hostIn.Close(), hostOut.Close(), out.SetDeadline(time.Now().Add(hang))))
	s := &server{cmd: host, in: in, out: bufio.NewReader(out)}
	line, err := s.out.ReadString('\n')
	must(t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(line))
	must(t, err)
	s.sendRaw(t, handshake)
	s.next(t)

	must(t, host.Process.Kill())
	_ = host.Wait()
	// Only the server still has the other end.
	if _, err := io.ReadAll(s.out); err != nil {
		_ = syscall.Kill(pid, syscall.SIGKILL)
		t.Fatalf("the server outlived its host: %v", err)
	}
}

func TestACancelledCallEndsAndTheServerGoesOn(t *testing.T) {
	r := newRig(t, 4)
	release := holdIndexing(t, r.project)
	s := serveQuietly(t, r.project)
	s.startWaitingSearch(t)
	s.sendRaw(t, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":100}}`+"\n")
	if reply := s.next(t); reply.Error == nil && !strings.Contains(fmt.Sprint(reply.Result), "canceled") {
		t.Errorf("the cancelled call gave %+v", reply)
	}
	release()
	got := s.mustCall(t, "codetree_search", map[string]any{"query": "saveUser"})
	if !strings.Contains(got, "::saveUser#") {
		t.Errorf("the next call gave %q", got)
	}
}

func TestAServerSurvivesMalformedLines(t *testing.T) {
	r := newRig(t, 4)
	// Logs, of which there are now many, must stay off standard output.
	s, err := startServer(r.dir, append(os.Environ(), "CODETREE_LOG=debug"))
	must(t, err)
	for _, line := range []string{
		`{"jsonrpc":"2.0","id":`, "\xff\x00", `[]`, `42`, `{"id":1}`, strings.Repeat("[", 100_000),
		strings.Repeat("x", 33<<20),
		`{"jsonrpc":"2.0","id":7,"method":"no/such"}`, `{"jsonrpc":"2.0","id":8,"method":"tools/call","params":7}`,
		`{"jsonrpc":"2.0","id":9,"method":"tools/call"}`,
		`{"jsonrpc":"2.0","id":10,"method":"tools/call","params":null}`,
	} {
		s.sendRaw(t, line+"\r\n\n")
		if s.next(t).Error == nil {
			t.Errorf("no error for %.40q", line)
		}
	}
	s.mustCall(t, "codetree_search", map[string]any{"query": "saveUser"})
	must(t, s.stop())
}

func TestPipelinedQueriesWhileAnotherProcessIndexes(t *testing.T) {
	const servers, queries = 4, 20
	r := newRig(t, 60)
	questions := []map[string]any{
		{"query": "parse"}, {"query": `save\w+`, "mode": "regex"}, {"query": "load user", "rev": "HEAD~1"},
	}
	reference, err := startServer(r.dir, append(os.Environ(), "CODETREE_DIR="+t.TempDir()))
	must(t, err)
	var want []string
	for _, question := range questions {
		want = append(want, reference.mustCall(t, "codetree_search", question))
	}
	must(t, reference.stop())

	indexed := make(chan error, 1)
	go func() {
		indexed <- errors.Join(r.quietly("", "codetree", "index"), r.quietly("", "codetree", "reindex"))
	}()
	var all []*server
	for range servers {
		s := serveQuietly(t, r.project)
		for id := range queries {
			s.sendRaw(t, callLine(100+id, "codetree_search", questions[id%len(questions)]))
		}
		all = append(all, s)
	}
	for _, s := range all {
		for range queries {
			reply := s.next(t)
			isWhole := reply.ID != nil && len(reply.Result.Content) == 1
			if !isWhole || reply.Result.Content[0].Text != want[(*reply.ID-100)%len(want)] {
				t.Errorf("got %+v", reply)
			}
		}
	}
	must(t, <-indexed)
}
