package e2e

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// Every conversation pays for the tool list and the instructions before its first question.
func TestToolListIsSmall(t *testing.T) {
	const mostBytes = 8000
	cmd := exec.Command(filepath.Join(binDir, "codetree"), "serve")
	cmd.Dir, cmd.Env = t.TempDir(), environment(t.TempDir())
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil)
	session, err := client.Connect(t.Context(), &sdk.CommandTransport{Command: cmd}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	list, err := session.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	listed, err := json.Marshal(list)
	if err != nil || len(list.Tools) == 0 {
		t.Fatalf("tools/list gave %s (%v)", listed, err)
	}
	instructions := session.InitializeResult().Instructions
	size := len(listed) + len(instructions)
	t.Logf("%d tools and the instructions take %d bytes", len(list.Tools), size)
	if size > mostBytes {
		t.Errorf("that is over %d", mostBytes)
	}
	for _, tool := range list.Tools {
		if !strings.Contains(instructions, tool.Name) {
			t.Errorf("the instructions do not say when to use %s", tool.Name)
		}
	}
}
