package mcpclient

import (
	"encoding/json"
	"io"
	"time"
)

// CallAndCancel starts a call and cancels it after a while. All that the server writes from then on is dropped,
// so only Close may follow.
func (c *Client) CallAndCancel(tool string, args map[string]any, after time.Duration) error {
	c.lastID++
	go func() { _, _ = io.Copy(io.Discard, c.out) }()
	messages := json.NewEncoder(c.in)
	err := messages.Encode(map[string]any{
		"jsonrpc": "2.0", "id": c.lastID, "method": "tools/call",
		"params": map[string]any{"name": tool, "arguments": args},
	})
	if err != nil {
		return err
	}
	time.Sleep(after)
	return messages.Encode(map[string]any{
		"jsonrpc": "2.0", "method": "notifications/cancelled", "params": map[string]any{"requestId": c.lastID},
	})
}
