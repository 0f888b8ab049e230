package mcp

import (
	"bytes"
	"encoding/json"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// batchVersions are the protocol versions in which a line may hold a list of messages. Later ones forbid it.
var batchVersions = []string{"2024-11-05", "2025-03-26"}

// A batch gathers the answers to the requests of one line, which go back on one line too.
type batch struct {
	mu      sync.Mutex
	size    int
	answers [][]byte
}

// add gives the line to write once the last answer is in, and nil until then.
func (b *batch) add(answer []byte) []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.answers = append(b.answers, answer)
	if len(b.answers) < b.size {
		return nil
	}
	return slices.Concat([]byte("["), bytes.Join(b.answers, []byte(",")), []byte("]"))
}

// allowsBatches goes by the version that an initialize request asks for, since the SDK agrees to any that it knows.
func allowsBatches(initialize *jsonrpc.Request) bool {
	var params struct{ ProtocolVersion string }
	_ = json.Unmarshal(initialize.Params, &params) // The SDK reports what is malformed.
	return slices.Contains(batchVersions, params.ProtocolVersion)
}

// deliverBatch reports false if the line is not a list with something in it.
func (t *transport) deliverBatch(line []byte) bool {
	var items []json.RawMessage
	if json.Unmarshal(line, &items) != nil || len(items) == 0 {
		return false
	}
	// All must be counted before any is answered.
	b, messages := &batch{}, make([]jsonrpc.Message, len(items))
	for i, item := range items {
		message, err := decodeMessage(item)
		if err == nil {
			messages[i] = message
		}
		if request, isRequest := message.(*jsonrpc.Request); err != nil || isRequest && request.IsCall() {
			b.size++
		}
	}
	for _, message := range messages {
		if message == nil {
			t.refuse(b, jsonrpc.CodeInvalidRequest, "an item of the batch is not a JSON-RPC 2.0 message")
		} else {
			t.admit(message, b)
		}
	}
	return true
}
