package ranking

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"

	"github.com/blugelabs/bluge/index"
	blugeapi "github.com/blugelabs/bluge_segment_api"

	"codetree/internal/base/wire"
)

// Build indexes documents, numbering them from 0. The result is the table of compounds and bluge's snapshot
// file, each after its length (4 bytes), and bluge's one segment file; or nothing for no documents.
func Build(documents []Document) ([]byte, error) {
	if len(documents) == 0 {
		return nil, nil
	}
	files := directory{}
	writer, err := index.OpenOfflineWriter(files.config())
	if err != nil {
		return nil, err
	}
	// One batch keeps the documents in order.
	batch := index.NewBatch()
	for i := range documents {
		batch.Insert((*blugeDocument)(&documents[i]))
	}
	if err := writer.Batch(batch); err != nil {
		return nil, err
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	var data []byte
	for _, part := range [][]byte{encodeCompounds(documents), files[index.ItemKindSnapshot]} {
		data = append(binary.LittleEndian.AppendUint32(data, uint32(len(part))), part...)
	}
	return append(data, files[index.ItemKindSegment]...), nil
}

// Index is an open index. It is safe to share.
type Index struct {
	reader    *index.Snapshot
	compounds compounds
}

// Open reads what Build made, without copying it.
func Open(data []byte) (*Index, error) {
	if len(data) == 0 {
		return &Index{}, nil
	}
	var parts [2][]byte
	for i := range parts {
		if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
			return nil, wire.ErrMalformed
		}
		end := 4 + int(binary.LittleEndian.Uint32(data))
		parts[i], data = data[4:end], data[end:]
	}
	reader, err := index.OpenReader(directory{index.ItemKindSnapshot: parts[1], index.ItemKindSegment: data}.config())
	return &Index{reader, parts[0]}, err
}

// Each yields, in order, the number of each symbol that has a term.
func (x *Index) Each(term string, yield func(symbol int, hit Hit)) error {
	if x.reader == nil {
		return nil
	}
	asWord, err := x.postings(term)
	if err != nil {
		return err
	}
	for asCompound := x.compounds.find(term); ; {
		posting, err := asWord.Next()
		if posting == nil || err != nil {
			asCompound.takeBefore(math.MaxInt, yield)
			return err
		}
		asCompound.takeBefore(int(posting.Number()), yield)
		yield(int(posting.Number()), Hit(posting.Frequency()))
	}
}

// Among is Each for only the given symbols, which are in order.
func (x *Index) Among(term string, symbols []int, yield func(symbol int, hit Hit)) error {
	if x.reader == nil || len(symbols) == 0 {
		return nil
	}
	asWord, err := x.postings(term)
	if err != nil {
		return err
	}
	asCompound := x.compounds.find(term)
	at, hit := -1, Hit(0)
	for _, symbol := range symbols {
		asCompound.takeBefore(symbol, func(int, Hit) {})
		asCompound.takeBefore(symbol+1, yield)
		if at < symbol {
			posting, err := asWord.Advance(uint64(symbol))
			if err != nil {
				return err
			}
			at = math.MaxInt
			if posting != nil {
				at, hit = int(posting.Number()), Hit(posting.Frequency())
			}
		}
		if at == symbol {
			yield(symbol, hit)
		}
	}
	return nil
}

// postings leaves its iterator to the collector: closing one hands it to a writer, which a reader lacks.
func (x *Index) postings(word string) (blugeapi.PostingsIterator, error) {
	return x.reader.PostingsIterator([]byte(word), fieldName, true, false, false)
}

// directory is bluge's view of an index with one file of each kind, held in memory.
type directory map[string][]byte

func (d directory) config() index.Config {
	// Lengths are in the segment's symbol records, so the norm is the one that is shortest to store.
	return index.DefaultConfigWithDirectory(func() index.Directory { return d }).
		WithNormCalc(func(string, int) float32 { return math.Float32frombits(1) })
}

func (d directory) Load(kind string, _ uint64) (*blugeapi.Data, io.Closer, error) {
	return blugeapi.NewDataBytes(d[kind]), nil, nil
}

func (d directory) Persist(kind string, _ uint64, file index.WriterTo, closed chan struct{}) error {
	var content bytes.Buffer
	_, err := file.WriteTo(&content, closed)
	d[kind] = content.Bytes()
	return err
}

func (d directory) List(string) ([]uint64, error) { return []uint64{0}, nil }
func (d directory) Setup(bool) error              { return nil }
func (d directory) Remove(string, uint64) error   { return nil }
func (d directory) Stats() (items, size uint64)   { return 0, 0 }
func (d directory) Sync() error                   { return nil }
func (d directory) Lock() error                   { return nil }
func (d directory) Unlock() error                 { return nil }
