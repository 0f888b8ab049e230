package mcp

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"codetree/query"
)

func invoke(t *testing.T, s *server, called *tool, arguments string) (text string, failed bool) {
	request := &sdk.CallToolRequest{Params: &sdk.CallToolParamsRaw{Arguments: json.RawMessage(arguments)}}
	result, err := s.handler(called)(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return result.Content[0].(*sdk.TextContent).Text, result.IsError
}

func TestAPanickingToolGivesAnError(t *testing.T) {
	faulty := &tool{standalone: true, run: func(*call) error { panic("a fault") }}
	text, failed := invoke(t, &server{lifetime: t.Context()}, faulty, "{}")
	if !failed || !strings.Contains(text, "internal error") {
		t.Errorf("got %q", text)
	}
}

// FuzzArguments covers argument parsing, and behind it ids, paths, globs, hashes, cursors and questions.
func FuzzArguments(f *testing.F) {
	dir := f.TempDir()
	f.Setenv("CODETREE_DIR", f.TempDir())
	f.Setenv("XDG_DATA_HOME", f.TempDir())
	f.Setenv("CODETREE_EMBED_URL", "")
	f.Setenv("PITLANE_EMBED_URL", "")
	const source = "package p\n\ntype T struct{}\n\nfunc (T) Run() { init() }\nfunc init() {}\nfunc init() {}\n"
	if err := os.WriteFile(filepath.Join(dir, "a.go"), []byte(source), 0o600); err != nil {
		f.Fatal(err)
	}
	s := &server{lifetime: context.Background(), own: query.NewProject(dir)}
	defer s.own.Close()
	tools, _ := toolSet("default")
	tools = slices.DeleteFunc(tools, func(t *tool) bool { return t.effect != reads })

	for _, id := range []string{
		"a.go::T::Run#method", "a.go::init#function~2", "T.Run[method]", "a.go:5", "::", "at T.Run (a.go:5:1)",
	} {
		f.Add(id, "2", "{}")
	}
	f.Add("a.go", "1e30",
		`{"mode":"regex","query":"(?i)r.n","file_pattern":"*.{go,py}","cursor":"1","relation":"impact","depth":9}`)
	f.Add("Run", "0",
		`{"expected_hash":"000000000000","session_id":"a/b","max_tokens":1,"outline_only":"true","format":"json"}`)
	f.Add("", "-1", `[`)
	f.Fuzz(func(t *testing.T, text, number, object string) {
		// Most mutations of JSON are not JSON, so text and number also go in as they are.
		for _, tool := range tools {
			name := "symbol_id"
			if i := slices.IndexFunc(tool.params, func(p param) bool { return p.isRequired }); i >= 0 {
				name = tool.params[i].name
			}
			values := map[string]any{name: text}
			if _, takesLimit := findParam(tool.params, "limit"); takesLimit {
				values["limit"] = number
			}
			_ = json.Unmarshal([]byte(object), &values)
			// One unknown argument would keep all the others from being used.
			maps.DeleteFunc(values, func(name string, _ any) bool {
				_, known := findParam(tool.accepted(), name)
				return !known
			})
			merged, _ := json.Marshal(values)
			for _, arguments := range []string{object, string(merged)} {
				reply, _ := invoke(t, s, tool, arguments)
				if strings.HasPrefix(reply, "internal error") || !utf8.ValidString(reply) {
					t.Fatalf("%s %s: %q", tool.name, arguments, reply)
				}
			}
		}
	})
}
