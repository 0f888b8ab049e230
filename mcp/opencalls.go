package mcp

import (
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// access is how a request bears on the ones that follow it.
type access int

const (
	// accessNone is for requests other than tool calls, which never wait.
	accessNone access = iota
	accessRead
	accessWrite
)

// An openCall is a request that has been received and not yet answered.
type openCall struct {
	request *jsonrpc.Request
	access  access
	// batch is nil for a request that came on a line of its own.
	batch *batch
}

// openCalls keeps tool calls in order. The SDK runs all requests at once, so a tool call is held back from it until
// every write that was received earlier has been answered. A write does not wait for earlier reads, which may be slow.
type openCalls struct {
	mu   sync.Mutex
	byID map[jsonrpc.ID]*openCall
	// writing is the write that is running, if any. held are the calls that came after it, in order.
	writing *openCall
	held    []*openCall
}

// add reports whether a call may start at once. It does not add one whose id is in use.
func (o *openCalls) add(call *openCall) (mayStart, added bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.byID[call.request.ID] != nil {
		return false, false
	}
	if o.byID == nil {
		o.byID = map[jsonrpc.ID]*openCall{}
	}
	o.byID[call.request.ID] = call
	if o.writing != nil && call.access != accessNone {
		o.held = append(o.held, call)
		return false, true
	}
	if call.access == accessWrite {
		o.writing = call
	}
	return true, true
}

// finish removes a call that has its answer, and gives those that may start now.
func (o *openCalls) finish(id jsonrpc.ID) (finished *openCall, released []*openCall) {
	o.mu.Lock()
	defer o.mu.Unlock()
	finished = o.byID[id]
	delete(o.byID, id)
	if finished == o.writing {
		o.writing = nil
	}
	for o.writing == nil && len(o.held) > 0 {
		next := o.held[0]
		o.held, released = o.held[1:], append(released, next)
		if next.access == accessWrite {
			o.writing = next
		}
	}
	return finished, released
}

// withdraw keeps a held call from ever starting, and reports whether there was one with this id.
func (o *openCalls) withdraw(id jsonrpc.ID) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	before := len(o.held)
	o.held = slices.DeleteFunc(o.held, func(call *openCall) bool { return call.request.ID == id })
	return len(o.held) < before
}
