package oracle

import (
	"errors"

	"google.golang.org/protobuf/encoding/protowire"
)

// The numbers of the fields of scip.proto that are read. Its generated bindings would bring many modules with them.
const (
	indexDocuments      = 2
	documentPath        = 1
	documentOccurrences = 2
	occurrenceRange     = 1
	occurrenceSymbol    = 2
	occurrenceRoles     = 3
	definitionRole      = 1
)

// occurrence is a name in a SCIP index. Its line and its offsets in the line count from 0.
type occurrence struct {
	path, symbol     string
	line, start, end int
	isDefinition     bool
}

// readSCIP gives the occurrences that lie on one line, by file.
func readSCIP(data []byte) (map[string][]occurrence, error) {
	index, err := fieldsOf(data)
	if err != nil {
		return nil, err
	}
	files := map[string][]occurrence{}
	for _, data := range index[indexDocuments] {
		document, err := fieldsOf(data)
		if err != nil {
			return nil, err
		}
		path := string(document.last(documentPath))
		for _, data := range document[documentOccurrences] {
			fields, err := fieldsOf(data)
			if err != nil {
				return nil, err
			}
			span, roles := varints(fields.last(occurrenceRange)), varints(fields.last(occurrenceRoles))
			if len(span) == 3 {
				files[path] = append(files[path], occurrence{
					path: path, symbol: string(fields.last(occurrenceSymbol)),
					line: span[0], start: span[1], end: span[2],
					isDefinition: len(roles) > 0 && roles[0]&definitionRole != 0,
				})
			}
		}
	}
	return files, nil
}

// message has the encoded values of each field of a protocol buffer.
type message map[protowire.Number][][]byte

func (m message) last(field protowire.Number) []byte {
	if len(m[field]) == 0 {
		return nil
	}
	return m[field][len(m[field])-1]
}

func fieldsOf(data []byte) (message, error) {
	fields := message{}
	for len(data) > 0 {
		number, kind, length := protowire.ConsumeField(data)
		if length < 0 {
			return nil, errors.New("the SCIP index is damaged")
		}
		_, _, tagLength := protowire.ConsumeTag(data)
		value := data[tagLength:length]
		if kind == protowire.BytesType {
			value, _ = protowire.ConsumeBytes(value)
		}
		fields[number] = append(fields[number], value)
		data = data[length:]
	}
	return fields, nil
}

func varints(data []byte) (numbers []int) {
	for {
		number, length := protowire.ConsumeVarint(data)
		if length < 0 {
			return numbers
		}
		numbers, data = append(numbers, int(number)), data[length:]
	}
}
