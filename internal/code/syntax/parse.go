// Package syntax parses text with tree-sitter. One call into C parses a file and lays its tree out
// as an array, because each call from Go costs more than the work that it asks for.
package syntax

// #include <stdlib.h>
// #include "flatten.h"
import "C"

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// These bound the recursion of whatever walks a tree. Brackets and blocks count as nesting. A chain
// such as "else if" or "a + b + c" is as deep as it is long, and counts towards maxDepth alone.
const (
	maxNesting = 1000
	maxDepth   = 50_000
)

// The CPU budget of a parse is some ten times what ordinary code takes.
const (
	baseBudget    = time.Second
	budgetPerByte = 2 * time.Microsecond
)

// ErrBudget reports a parse that was given up.
var ErrBudget = errors.New("parsing took too much CPU time or memory")

// Grammar is a language's parse tables. It costs nothing until it first parses.
type Grammar struct {
	// Open gives the grammar's TSLanguage, of ABI 14 or older. Binding adapts the packages of smacker/go-tree-sitter.
	Open func() unsafe.Pointer
	// ZeroedScanner is for a grammar whose scanner allocates too little for its state. It gets 64 zero bytes instead.
	ZeroedScanner bool

	once     sync.Once
	language unsafe.Pointer
	// kinds is empty for tokens without a name, such as keywords and punctuation.
	kinds     []string
	isComment []bool
	fields    []string

	parsedBytes atomic.Int64
	dense       func() unsafe.Pointer
}

// Binding gives the C pointer that is the only field of the binding's Language.
func Binding(l *sitter.Language) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(l)) }

var setAllocator = sync.OnceFunc(func() { C.codetree_init() })

func (g *Grammar) load() {
	setAllocator()
	g.language = g.Open()
	if g.ZeroedScanner {
		g.language = C.codetree_with_zeroed_scanner(g.language)
	}
	g.dense = sync.OnceValue(func() unsafe.Pointer { return C.codetree_dense_language(g.language) })
	g.kinds = make([]string, C.ts_language_symbol_count(g.language))
	g.isComment = make([]bool, len(g.kinds))
	for i := range g.kinds {
		if C.ts_language_symbol_type(g.language, C.uint16_t(i)) == 0 {
			g.kinds[i] = C.GoString(C.ts_language_symbol_name(g.language, C.uint16_t(i)))
			g.isComment[i] = strings.HasSuffix(g.kinds[i], "comment")
		}
	}
	g.fields = make([]string, C.ts_language_field_count(g.language)+1)
	for i := 1; i < len(g.fields); i++ {
		g.fields[i] = C.GoString(C.ts_language_field_name_for_id(g.language, C.uint16_t(i)))
	}
}

// tablesFor moves to dense tables once a grammar has parsed enough for them to pay. They give the
// same trees about an eighth faster, but take some milliseconds and megabytes to make.
func (g *Grammar) tablesFor(textBytes int) unsafe.Pointer {
	const denseFrom = 256 << 10
	if g.parsedBytes.Add(int64(textBytes)) < denseFrom {
		return g.language
	}
	return g.dense()
}

// Tree is a parsed file. It must be closed, and its nodes not used after that.
type Tree struct {
	// HasError is set when the text did not fit the grammar.
	HasError bool
	// Text is what was parsed.
	Text string

	grammar *Grammar
	source  string
	nodes   []C.FlatNode
	hasCut  bool
}

const (
	flagMissing = C.FLAT_MISSING
	flagCut     = C.FLAT_CUT
)

// Parse parses text. Nodes take their text from source, which has the same length: the two differ
// where something was blanked out for the grammar's sake.
func (g *Grammar) Parse(text, source string) (*Tree, error) {
	g.once.Do(g.load)
	budget := baseBudget + time.Duration(len(text))*budgetPerByte
	start := (*C.char)(unsafe.Pointer(unsafe.StringData(text)))
	limits := C.Limits{depth: maxDepth, nesting: maxNesting}
	flat := C.codetree_parse(g.tablesFor(len(text)), start, C.uint32_t(len(text)), C.uint64_t(budget), limits)
	if flat.nodes == nil {
		return nil, ErrBudget
	}
	return &Tree{
		HasError: flat.has_error != 0, Text: text,
		grammar: g, source: source, nodes: unsafe.Slice(flat.nodes, flat.count), hasCut: flat.has_cut != 0,
	}, nil
}

// Close frees the tree.
func (t *Tree) Close() {
	C.free(unsafe.Pointer(unsafe.SliceData(t.nodes)))
	t.nodes = nil
}

func (g *Grammar) symbolName(symbol C.uint16_t) string {
	return C.GoString(C.ts_language_symbol_name(g.language, symbol))
}
