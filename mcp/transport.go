package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	maxMessageBytes = 32 << 20
	// lastAnswers is how long requests that were sent before the end of input get to finish.
	lastAnswers = 2 * time.Second
)

// transport is newline-delimited JSON-RPC. The SDK's own ends the connection at one malformed line,
// and drops the answers that are still owed when input ends.
type transport struct {
	in *bufio.Reader
	// end stops the server and the work that it has in hand.
	end      func()
	messages chan jsonrpc.Message
	closed   chan struct{}
	close    sync.Once
	owed     atomic.Int64

	writing sync.Mutex
	out     io.Writer
}

func newTransport(in io.Reader, out io.Writer, end func()) *transport {
	return &transport{
		in: bufio.NewReaderSize(in, 64<<10), out: out, end: end,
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
			t.refuse(jsonrpc.CodeInvalidRequest, "the message is over the limit of 32 MiB")
		} else if len(line) > 0 {
			t.deliver(line)
		}
		if err != nil {
			break
		}
	}
	for deadline := time.Now().Add(lastAnswers); t.owed.Load() > 0 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	t.end()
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
	message, err := decodeMessage(line)
	if err != nil && json.Valid(line) {
		t.refuse(jsonrpc.CodeInvalidRequest, "send one JSON-RPC 2.0 message a line")
		return
	} else if err != nil {
		t.refuse(jsonrpc.CodeParseError, "the line is not JSON")
		return
	}
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		t.owed.Add(1)
	}
	select {
	case t.messages <- message:
		// The next read blocks this thread. Yielding first lets the call start here, and not after another thread has woken.
		runtime.Gosched()
	case <-t.closed:
	}
}

// decodeMessage reads a request itself, since the SDK's decoder allocates 64 KiB for each.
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

// refuse answers a line that has no usable id.
func (t *transport) refuse(code int64, reason string) {
	reply, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": nil, "error": jsonrpc.Error{Code: code, Message: reason}})
	_ = t.writeLine(reply) // A broken pipe also fails the next real answer, which ends the server.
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
	if _, isAnswer := message.(*jsonrpc.Response); isAnswer {
		defer t.owed.Add(-1)
	}
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	return t.writeLine(line)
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
