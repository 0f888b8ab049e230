package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	maxMessageBytes = 32 << 20
	// lastAnswers is how long the server waits for its next answer, once input has ended with some still owed.
	lastAnswers = 2 * time.Second
	// codeCancelled is the error of a request that was cancelled before it started.
	codeCancelled = -32800
)

// transport is newline-delimited JSON-RPC. The SDK's own ends the connection at one malformed line,
// drops the answers that are still owed when input ends, and lets writes overtake each other.
type transport struct {
	in    *bufio.Reader
	tools []*tool
	// takesBatches is for the receiving goroutine alone.
	takesBatches bool
	// end stops the server and the work that it has in hand.
	end func()
	// yield runs after each message, since the next read blocks this thread. The call then starts here, and not once
	// another thread has woken. BenchmarkYield shows the gain.
	yield    func()
	messages chan jsonrpc.Message
	closed   chan struct{}
	close    sync.Once
	calls    openCalls
	// owed counts the answers that are not yet written.
	owed atomic.Int64

	writing sync.Mutex
	out     io.Writer
}

func newTransport(in io.Reader, out io.Writer) *transport {
	return &transport{
		in: bufio.NewReaderSize(in, 64<<10), out: out, yield: runtime.Gosched,
		messages: make(chan jsonrpc.Message), closed: make(chan struct{}),
	}
}

func (t *transport) Connect(context.Context) (sdk.Connection, error) {
	go t.receive()
	return t, nil
}

func (t *transport) receive() {
	for {
		line, tooLong, err := t.readLine()
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
		if tooLong {
			t.refuse(nil, jsonrpc.CodeInvalidRequest, "the message is over the limit of 32 MiB")
		} else if len(line) > 0 {
			t.deliver(line)
		}
		if err != nil {
			break
		}
	}
	t.awaitLastAnswers()
	t.end()
}

func (t *transport) awaitLastAnswers() {
	owed, lastAnswer := t.owed.Load(), time.Now()
	for owed > 0 && time.Since(lastAnswer) < lastAnswers {
		time.Sleep(time.Millisecond)
		if now := t.owed.Load(); now < owed {
			owed, lastAnswer = now, time.Now()
		}
	}
}

func (t *transport) readLine() (line []byte, tooLong bool, err error) {
	for {
		piece, err := t.in.ReadSlice('\n')
		tooLong = tooLong || len(line)+len(piece) > maxMessageBytes
		if !tooLong {
			line = append(line, piece...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, tooLong, err
		}
	}
}

func (t *transport) deliver(line []byte) {
	if t.takesBatches && line[0] == '[' && t.deliverBatch(line) {
		return
	}
	message, err := decodeMessage(line)
	switch {
	case err == nil:
		t.admit(message, nil)
	case json.Valid(line):
		t.refuse(nil, jsonrpc.CodeInvalidRequest, "send one JSON-RPC 2.0 message a line")
	default:
		t.refuse(nil, jsonrpc.CodeParseError, "the line is not JSON")
	}
}

// admit hands a message to the SDK, unless it has to wait its turn. within is its batch, if it has one.
func (t *transport) admit(message jsonrpc.Message, within *batch) {
	request, isRequest := message.(*jsonrpc.Request)
	switch {
	case !isRequest:
	case request.IsCall():
		if request.Method == "initialize" {
			t.takesBatches = allowsBatches(request)
		}
		t.owed.Add(1)
		mayStart, added := t.calls.add(&openCall{request: request, access: t.accessOf(request), batch: within})
		if !added {
			t.owed.Add(-1)
			t.refuse(within, jsonrpc.CodeInvalidRequest, "a request with this id has not been answered yet")
		}
		if !mayStart {
			return
		}
	case request.Method == "notifications/cancelled":
		t.cancelIfHeld(request)
	}
	t.handOver(message)
	t.yield()
}

func (t *transport) handOver(message jsonrpc.Message) {
	select {
	case t.messages <- message:
	case <-t.closed:
	}
}

func (t *transport) accessOf(request *jsonrpc.Request) access {
	if request.Method != "tools/call" {
		return accessNone
	}
	var params struct {
		Name      string
		Arguments json.RawMessage
	}
	_ = json.Unmarshal(request.Params, &params) // The SDK reports what is malformed.
	if slices.ContainsFunc(t.tools, func(t *tool) bool { return t.name == params.Name && t.writes(params.Arguments) }) {
		return accessWrite
	}
	return accessRead
}

// cancelIfHeld answers for a call that the SDK has not seen, and so cannot cancel.
func (t *transport) cancelIfHeld(notification *jsonrpc.Request) {
	var params struct{ RequestID any }
	_ = json.Unmarshal(notification.Params, &params) // Without an id, it cancels nothing.
	if id, err := jsonrpc.MakeID(params.RequestID); err == nil && t.calls.withdraw(id) {
		_ = t.answer(&jsonrpc.Response{ID: id, Error: &jsonrpc.Error{Code: codeCancelled, Message: "cancelled"}})
	}
}

// decodeMessage reads a request itself, since the SDK's decoder allocates 64 KiB for each. BenchmarkDecode
// shows the gain.
func decodeMessage(line []byte) (jsonrpc.Message, error) {
	var request struct {
		JSONRPC, Method string
		ID              any
		Params          json.RawMessage
	}
	if json.Unmarshal(line, &request) != nil || request.JSONRPC != "2.0" || request.Method == "" {
		return jsonrpc.DecodeMessage(line)
	}
	id, err := jsonrpc.MakeID(request.ID)
	return &jsonrpc.Request{ID: id, Method: request.Method, Params: request.Params}, err
}

// refuse answers a message that has no usable id.
func (t *transport) refuse(within *batch, code int64, reason string) {
	failure := jsonrpc.Error{Code: code, Message: reason}
	reply, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": nil, "error": failure})
	_ = t.writeAnswer(reply, within) // A broken pipe also fails the next real answer, which ends the server.
}

func (t *transport) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-t.messages:
		return message, nil
	case <-t.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (t *transport) Write(_ context.Context, message jsonrpc.Message) error {
	if response, isAnswer := message.(*jsonrpc.Response); isAnswer {
		return t.answer(response)
	}
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	return t.writeLine(line)
}

// answer writes a response, and then starts the calls that were waiting for it.
func (t *transport) answer(response *jsonrpc.Response) error {
	defer t.owed.Add(-1)
	call, released := t.calls.finish(response.ID)
	defer t.start(released)
	line, err := jsonrpc.EncodeMessage(response)
	if err != nil {
		return err
	}
	if call == nil {
		return t.writeLine(line)
	}
	return t.writeAnswer(line, call.batch)
}

func (t *transport) writeAnswer(answer []byte, within *batch) error {
	if within != nil {
		answer = within.add(answer)
	}
	if answer == nil {
		return nil
	}
	return t.writeLine(answer)
}

// start does not wait, because the SDK's reader may be the one that is answering.
func (t *transport) start(calls []*openCall) {
	if len(calls) == 0 {
		return
	}
	go func() {
		for _, call := range calls {
			t.handOver(call.request)
		}
	}()
}

func (t *transport) writeLine(line []byte) error {
	t.writing.Lock()
	defer t.writing.Unlock()
	_, err := t.out.Write(append(line, '\n'))
	return err
}

func (t *transport) Close() error {
	t.close.Do(func() { close(t.closed) })
	return nil
}

func (t *transport) SessionID() string { return "" }
