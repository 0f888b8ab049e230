package oracle

import (
	"slices"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
)

func encoded(field protowire.Number, parts ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, field, protowire.BytesType), slices.Concat(parts...))
}

func TestReadSCIP(t *testing.T) {
	line300 := append(protowire.AppendVarint(nil, 300), 3, 7)
	symbol := encoded(occurrenceSymbol, []byte("open()."))
	defines := protowire.AppendVarint(protowire.AppendTag(nil, occurrenceRoles, protowire.VarintType), definitionRole)
	index := encoded(indexDocuments,
		encoded(documentPath, []byte("a.rs")),
		encoded(documentOccurrences, encoded(occurrenceRange, line300), symbol, defines),
		encoded(documentOccurrences, encoded(occurrenceRange, []byte{0, 0, 9, 0}), symbol),
		encoded(documentOccurrences, encoded(occurrenceRange, []byte{1, 4, 8}), symbol))
	files, err := readSCIP(index)
	want := []occurrence{{"a.rs", "open().", 300, 3, 7, true}, {"a.rs", "open().", 1, 4, 8, false}}
	if err != nil || !slices.Equal(files["a.rs"], want) {
		t.Errorf("got %v and error %v, want %v", files, err, want)
	}
	if _, err := readSCIP(index[:len(index)-1]); err == nil {
		t.Error("a cut index was accepted")
	}
}
