package unused

import (
	"bytes"
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"codetree/gitindex"
	"codetree/internal/base/parallel"
	"codetree/internal/base/textfile"
	"codetree/internal/project/role"
	"codetree/query/internal/search"
	"codetree/query/internal/view"
)

// maxPlaces is how often a name may occur and still be looked into.
const maxPlaces = 24

// place is where a word starts in a file's text.
type place struct {
	path   string
	offset int
}

// word has the first places of a name. Each reader claims a slot by raising the count.
type word struct {
	count  atomic.Int32
	places [maxPlaces]*place
}

func (w *word) add(path string, offset int) {
	if w != nil && w.count.Load() <= maxPlaces {
		if count := w.count.Add(1); count <= maxPlaces {
			w.places[count-1] = &place{path, offset}
		}
	}
}

// words finds the candidates' names in all of a project's text.
type words struct {
	// folded is by lower case, for the languages that ignore case.
	exact, folded map[string]*word
	// starts and ends hold the pieces from which code builds names, as in "on_" + event.
	starts, ends sync.Map
	unsearched   []gitindex.Skipped
}

func newWords(candidates []candidate) *words {
	w := &words{exact: map[string]*word{}, folded: map[string]*word{}}
	for _, c := range candidates {
		if table, key := w.slotOf(c); table[key] == nil {
			table[key] = &word{}
		}
	}
	return w
}

func (w *words) slotOf(c candidate) (table map[string]*word, key string) {
	if c.language.Liveness.IgnoresCase {
		return w.folded, strings.ToLower(c.word)
	}
	return w.exact, c.word
}

func (w *words) placesOf(c candidate) (places []*place, isRare bool) {
	table, key := w.slotOf(c)
	count := table[key].count.Load()
	return table[key].places[:min(count, maxPlaces)], count <= maxPlaces
}

func (w *words) read(ctx context.Context, s *view.Snapshot, readLarge func(string) (*textfile.Text, error)) error {
	for _, skipped := range search.Unsearched(s, func(string) bool { return true }) {
		if text, err := readLarge(skipped.Path); err == nil {
			w.scan(skipped.Path, text.Bytes, false)
		} else {
			w.unsearched = append(w.unsearched, skipped)
		}
	}
	return parallel.Workers(ctx, len(s.Files()), func() func(int) error {
		return func(i int) error {
			f := s.Files()[i]
			text, err := s.Text(f)
			if err == nil {
				w.scan(f.Path, text.Bytes, view.IsCode(f) && f.Role == role.Product)
			}
			return err
		}
	})
}

func inWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func isWord(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !inWord(r) })
}

// runEnd gives the end of the run of characters, from an offset on, that are all in a word or all not.
func runEnd(text []byte, at int, ofWord bool) int {
	for at < len(text) {
		r, size := rune(text[at]), 1
		is := r == '_' || 'a' <= r|' ' && r|' ' <= 'z' || '0' <= r && r <= '9'
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRune(text[at:])
			is = inWord(r)
		}
		if is != ofWord {
			break
		}
		at += size
	}
	return at
}

func (w *words) scan(path string, text []byte, mayBuildNames bool) {
	for start := runEnd(text, 0, false); start < len(text); {
		end := runEnd(text, start, true)
		found := text[start:end]
		w.exact[string(found)].add(path, start)
		if start > 0 && text[start-1] == '\\' { // In a string, a name may follow an escape such as \n.
			w.exact[string(found[1:])].add(path, start+1)
		}
		if len(w.folded) > 0 {
			w.folded[string(bytes.ToLower(found))].add(path, start)
		}
		if mayBuildNames && len(found) > 1 {
			w.notePiece(text[:start], found, text[end:])
		}
		start = runEnd(text, end, false)
	}
}

// These are the ways to join a piece of a name to what follows it, and to what comes before it. Spaces do not count.
var (
	joinsNext     = []string{`"+`, `'+`, `".`, `'.`, "${", "#{", "%s", "##"}
	joinsPrevious = []string{`+"`, `+'`, `."`, `.'`, "%s", "##"}
)

func (w *words) notePiece(before, piece, after []byte) {
	if isStart(piece, after) {
		w.starts.Store(string(piece), true)
	}
	if piece[0] == 's' && bytes.HasSuffix(before, []byte("%")) {
		w.ends.Store(string(piece[1:]), true)
	} else if isEnd(before) {
		w.ends.Store(string(piece), true)
	}
}

func isStart(piece, after []byte) bool {
	if len(after) < 3 {
		return false
	}
	if piece[len(piece)-1] == '_' && bytes.IndexByte([]byte("\"'`{$"), bytes.TrimPrefix(after, []byte(" "))[0]) >= 0 {
		return true
	}
	first, second := after[0], after[1]
	switch {
	case after[0] == ' ' && after[1] == '#':
		first, second = after[1], after[2]
	case after[1] == ' ':
		second = after[2]
	}
	return isOneOf(joinsNext, first, second)
}

func isEnd(before []byte) bool {
	if len(before) < 3 {
		return false
	}
	last := before[len(before)-3:]
	first, second := last[1], last[2]
	switch {
	case last[2] == '}': // It ends an interpolation.
		return true
	case last[2] == ' ' && last[1] == '#':
		first, second = last[0], last[1]
	case last[1] == ' ':
		first = last[0]
	}
	return isOneOf(joinsPrevious, first, second)
}

func isOneOf(pairs []string, first, second byte) bool {
	for _, pair := range pairs {
		if pair[0] == first && pair[1] == second {
			return true
		}
	}
	return false
}

// mayBeBuilt reports whether code joins some start or end of a name to something else.
func (w *words) mayBeBuilt(name string) bool {
	for i := 1; i < len(name); i++ {
		isSeam := name[i] == '_' || name[i-1] == '_' || unicode.IsUpper(rune(name[i])) || unicode.IsDigit(rune(name[i]))
		if !isSeam {
			continue
		}
		_, starts := w.starts.Load(name[:i])
		_, ends := w.ends.Load(name[i:])
		if starts || ends {
			return true
		}
	}
	return false
}
