// Package atomicfile reads and writes the index's checksummed files.
package atomicfile

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// TempPrefix starts the name of a file that is still being written, or whose writer was killed.
const TempPrefix = "tmp-"

// ChecksumSize is the length of the checksum that ends each file.
const ChecksumSize = crc32.Size

// ErrDamaged reports a file whose bytes are not those that were written, as against one that could not be read.
var ErrDamaged = errors.New("checksum mismatch")

// Checksum continues a CRC-32C.
func Checksum(crc uint32, data []byte) uint32 {
	return crc32.Update(crc, crc32.MakeTable(crc32.Castagnoli), data)
}

// Write publishes data and its checksum by rename. It does not sync: after a power cut the
// checksum fails and the file is rebuilt, which is cheaper than syncing on every edit.
func Write(path string, data []byte) error {
	if err := os.Mkdir(filepath.Dir(path), 0o700); err != nil && !errors.Is(err, os.ErrExist) {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), TempPrefix)
	if err != nil {
		return err
	}
	var dataErr error
	// The page cache keeps the bytes of one write together, and touching one byte of a mapped file makes all
	// of those resident. So the writes are small.
	for piece := range slices.Chunk(data, 64<<10) {
		_, dataErr = temp.Write(piece)
		if dataErr != nil {
			break
		}
	}
	_, sumErr := temp.Write(binary.LittleEndian.AppendUint32(nil, Checksum(0, data)))
	err = errors.Join(dataErr, sumErr, temp.Close())
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}

// Read gives what Write was given.
func Read(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	end := len(content) - ChecksumSize
	if end < 0 || Checksum(0, content[:end]) != binary.LittleEndian.Uint32(content[end:]) {
		return nil, ErrDamaged
	}
	return content[:end], nil
}

// Verify checks a file of the given size without keeping it in memory.
func Verify(file io.ReaderAt, size int64) error {
	end := size - ChecksumSize
	var stored [ChecksumSize]byte
	if _, err := file.ReadAt(stored[:], max(end, 0)); errors.Is(err, io.EOF) {
		return ErrDamaged
	} else if err != nil {
		return err
	}
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	if _, err := io.CopyBuffer(sum, io.NewSectionReader(file, 0, end), make([]byte, 128<<10)); err != nil {
		return err
	}
	if sum.Sum32() != binary.LittleEndian.Uint32(stored[:]) {
		return ErrDamaged
	}
	return nil
}
