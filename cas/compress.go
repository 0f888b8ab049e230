package cas

import (
	"sync"

	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
)

// maxObjectBytes bounds what decoding one row may allocate.
const maxObjectBytes = 1 << 30

// The options are constants, so neither constructor can fail.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false),
			zstd.WithWindowSize(1<<20), zstd.WithLowerEncoderMem(true))
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(maxObjectBytes))
		return d
	})
)

// appendCompressed uses zstd for blobs, which are most of the store and seldom read. Queries wait
// for the other kinds, so those get S2, which is larger and several times as fast.
func appendCompressed(row []byte, kind string, value []byte) []byte {
	if kind == kindBlob {
		return encoder().EncodeAll(value, row)
	}
	return append(row, s2.Encode(nil, value)...)
}

func decompress(kind string, payload []byte) ([]byte, error) {
	if kind == kindBlob {
		return decoder().DecodeAll(payload, nil)
	}
	if size, err := s2.DecodedLen(payload); err != nil || size > maxObjectBytes {
		return nil, s2.ErrCorrupt
	}
	return s2.Decode(nil, payload)
}
