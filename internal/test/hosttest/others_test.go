//go:build realhosts

package hosttest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// callOnce is a model that asks for one tool call and then stops. It gives the last request that it was sent.
func callOnce(t *testing.T, isResult string, call, stop []object) (url string, lastRequest func() string) {
	var mu sync.Mutex
	var last string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if !strings.Contains(string(body), "codetree_search") {
			sendEvents(w, stop...)
			return
		}
		mu.Lock()
		defer mu.Unlock()
		last = string(body)
		if strings.Contains(last, isResult) {
			sendEvents(w, stop...)
		} else {
			sendEvents(w, call...)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, func() string {
		mu.Lock()
		defer mu.Unlock()
		return last
	}
}

func TestCodexCallsATool(t *testing.T) {
	p := newProject(t, sampleFiles())
	p.codetree("init", "--hosts", "codex")
	response := func(item object) []object {
		return []object{
			{"type": "response.created", "response": object{"id": "r"}},
			{"type": "response.output_item.done", "item": item},
			{"type": "response.completed", "response": object{"id": "r"}},
		}
	}
	url, lastRequest := callOnce(t, "function_call_output",
		response(object{
			"type": "function_call", "call_id": "c", "namespace": "mcp__codetree", "name": "codetree_search",
			"arguments": toJSON(searchInput),
		}),
		response(object{
			"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": "Done."}},
		}))
	p.writeHome(".codex/config.toml", fmt.Sprintf(`model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
[analytics]
enabled = false
[features]
plugins = false
[model_providers.scripted]
name = "scripted"
base_url = %q
wire_api = "responses"
[projects.%q]
trust_level = "trusted"
`, url, p.root))
	output := p.run(nil, installed(".bin/codex"), "exec", "go")
	contains(t, "Codex's last request", lastRequest(), searchHit, guidanceHeading)
	if t.Failed() {
		t.Log(output)
	}
}

func TestGeminiCallsATool(t *testing.T) {
	p := newProject(t, sampleFiles())
	p.codetree("init", "--hosts", "gemini")
	response := func(part object) []object {
		return []object{
			{
				"candidates": []object{
					{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"},
				},
			},
		}
	}
	url, lastRequest := callOnce(t, `"functionResponse"`,
		response(object{"functionCall": object{"name": "mcp_codetree_codetree_search", "args": searchInput}}),
		response(object{"text": "Done."}))
	p.writeHome(".gemini/trustedFolders.json", toJSON(object{p.root: "TRUST_FOLDER"}))
	p.writeHome(".gemini/settings.json", toJSON(object{
		"security": object{"auth": object{"selectedType": "gemini-api-key"}},
		"privacy":  object{"usageStatisticsEnabled": false},
		"general":  object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
	}))
	output := p.run([]string{"GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_API_KEY=scripted"},
		installed(".bin/gemini"), "--model", "gemini-2.5-pro", "--approval-mode", "yolo", "-p", "go")
	contains(t, "Gemini's last request", lastRequest(), searchHit, guidanceHeading)
	if t.Failed() {
		t.Log(output)
	}
}
