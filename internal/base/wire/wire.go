// Package wire holds the varint primitives that every stored format is made of.
package wire

import (
	"encoding/binary"
	"errors"
)

// ErrMalformed reports bytes that no Writer could have produced.
var ErrMalformed = errors.New("malformed stored value")

// Writer appends values to Buf.
type Writer struct{ Buf []byte }

// Uint appends an unsigned varint.
func (w *Writer) Uint(v uint64) { w.Buf = binary.AppendUvarint(w.Buf, v) }

// Int appends a signed varint.
func (w *Writer) Int(v int64) { w.Buf = binary.AppendVarint(w.Buf, v) }

// Count appends a length or an index.
func (w *Writer) Count(n int) { w.Uint(uint64(n)) }

// Bool appends one byte.
func (w *Writer) Bool(v bool) {
	var b byte
	if v {
		b = 1
	}
	w.Buf = append(w.Buf, b)
}

// String appends a length and the bytes of s.
func (w *Writer) String(s string) {
	w.Count(len(s))
	w.Buf = append(w.Buf, s...)
}

// Raw appends bytes whose length the reader knows.
func (w *Writer) Raw(b []byte) { w.Buf = append(w.Buf, b...) }

// Reader decodes what a Writer wrote. After the first fault every read gives a
// zero value, so a decoder checks Err once at its end.
type Reader struct {
	rest   string
	failed bool
}

// NewReader copies data once; the strings that it returns share that copy.
func NewReader(data []byte) *Reader { return &Reader{rest: string(data)} }

// Err reports a fault, or bytes left unread.
func (r *Reader) Err() error {
	if r.failed || r.rest != "" {
		return ErrMalformed
	}
	return nil
}

// Fail marks the input as malformed, for checks that only the caller can make.
func (r *Reader) Fail() { r.failed, r.rest = true, "" }

// Uint reads an unsigned varint.
func (r *Reader) Uint() uint64 {
	var v uint64
	for i := 0; i < len(r.rest) && i < binary.MaxVarintLen64; i++ {
		b := r.rest[i]
		v |= uint64(b&0x7f) << (7 * i)
		if b < 0x80 {
			r.rest = r.rest[i+1:]
			return v
		}
	}
	r.Fail()
	return 0
}

// Int reads a signed varint.
func (r *Reader) Int() int64 {
	u := r.Uint()
	return int64(u>>1) ^ -int64(u&1)
}

// Count reads the length of a list. Each item takes a byte or more, which
// bounds what a damaged length can make the caller allocate.
func (r *Reader) Count() int {
	n := r.Uint()
	if n > uint64(len(r.rest)) {
		r.Fail()
		return 0
	}
	return int(n)
}

// Bool reads one byte.
func (r *Reader) Bool() bool { return r.Uint() != 0 }

// String reads a length and that many bytes.
func (r *Reader) String() string { return r.Raw(r.Count()) }

// Raw reads n bytes.
func (r *Reader) Raw(n int) string {
	if n > len(r.rest) {
		r.Fail()
		return ""
	}
	s := r.rest[:n]
	r.rest = r.rest[n:]
	return s
}
