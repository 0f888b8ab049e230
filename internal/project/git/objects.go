package git

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
)

// ErrMissing reports a name that git does not know, or an object that a partial clone lacks.
var ErrMissing = errors.New("no such object")

// Modes of tree entries.
const (
	ModeFolder    = 0o040000
	ModeSymlink   = 0o120000
	ModeSubmodule = 0o160000
)

// Object is the header of a git object. ID is in hex.
type Object struct {
	ID   string
	Size int64
}

// Objects reads objects through one cat-file process, which it starts on first use. It is safe to share.
type Objects struct {
	runner Runner
	ctx    context.Context

	mu   sync.Mutex
	pipe *Pipe
}

// Objects gives a reader, which the caller closes.
func (r Runner) Objects(ctx context.Context) *Objects { return &Objects{runner: r, ctx: ctx} }

// Close ends the process.
func (o *Objects) Close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.pipe != nil {
		o.pipe.Close()
		o.pipe = nil
	}
}

// Stream calls use with the object that name stands for. use need not read all of the content.
func (o *Objects) Stream(name string, use func(Object, io.Reader) error) (err error) {
	if strings.ContainsAny(name, "\x00\r\n") {
		return ErrMissing
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.pipe == nil {
		o.pipe, err = o.runner.Start(o.ctx, "cat-file", "--batch")
		if err != nil {
			return err
		}
	}
	// If git has died, the read below fails too, and says why.
	_, _ = io.WriteString(o.pipe.In, name+"\n")
	header, err := o.pipe.Out.ReadString('\n')
	if err != nil {
		return o.fail(err)
	}
	if header == name+" missing\n" || header == name+" ambiguous\n" {
		return ErrMissing
	}
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return o.fail(fmt.Errorf("unexpected answer %q", header))
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	if err != nil {
		return o.fail(err)
	}
	content := &io.LimitedReader{R: o.pipe.Out, N: size}
	useErr := use(Object{fields[0], size}, content)
	// Starting again is cheaper than reading the rest of something huge.
	if content.N > 4<<20 {
		_ = o.fail(nil)
	} else if _, err := o.pipe.Out.Discard(int(content.N) + 1); err != nil {
		return o.fail(err)
	}
	return useErr
}

// Read gives a whole object.
func (o *Objects) Read(name string) (object Object, data []byte, err error) {
	err = o.Stream(name, func(header Object, content io.Reader) error {
		object, data = header, make([]byte, header.Size)
		_, err := io.ReadFull(content, data)
		return err
	})
	return object, data, err
}

func (o *Objects) fail(cause error) error {
	err := o.pipe.Fail(o.ctx, cause)
	o.pipe = nil
	if o.ctx.Err() != nil {
		return o.ctx.Err()
	}
	// Some versions of git die at an object that they may not fetch, instead of calling it missing.
	if errors.Is(err, ErrNotFetched) {
		return ErrMissing
	}
	return err
}

// Missing gives the objects of a commit that a partial clone lacks.
func (r Runner) Missing(ctx context.Context, commit string) (map[string]bool, error) {
	output, err := r.Output(ctx,
		"rev-list", "--objects", "--no-object-names", "--missing=print", "--no-walk", commit, "--")
	missing := map[string]bool{}
	for line := range strings.FieldsSeq(string(output)) {
		if id, ok := strings.CutPrefix(line, "?"); ok {
			missing[id] = true
		}
	}
	return missing, err
}

// EachTreeEntry decodes a tree object whose own id is in hex. The ids that it yields are in hex too.
func EachTreeEntry(treeID string, data []byte, yield func(name string, mode uint32, id string)) error {
	idSize := len(treeID) / 2
	for len(data) > 0 {
		header, rest, _ := bytes.Cut(data, []byte{0})
		octal, name, _ := strings.Cut(string(header), " ")
		mode, err := strconv.ParseUint(octal, 8, 32)
		if err != nil || len(rest) < idSize {
			return fmt.Errorf("git tree %s is malformed", treeID)
		}
		yield(name, uint32(mode), hex.EncodeToString(rest[:idSize]))
		data = rest[idSize:]
	}
	return nil
}
