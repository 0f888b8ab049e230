package ledger

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"

	"codetree/diffing"
	"codetree/internal/base/textfile"
)

// Form is how lines reach a reader. The values are stored.
type Form byte

// The forms of an answer, and Glimpsed, which is only found in entries.
const (
	Full Form = iota
	Unchanged
	Diff
	Glimpsed
)

// maxVersions bounds how many earlier versions of a file one request loads.
const maxVersions = 8

// Request asks for some lines of a file as it is now.
type Request struct {
	// Path is the name that a diff shows.
	Path string
	Hash Hash
	// Content is the file's bytes, not decoded.
	Content []byte
	// Lines may run past the end; diffing.Everything() asks for the whole file.
	Lines diffing.Span
	// Load gives the bytes of an earlier version, or false if they are gone.
	Load func(Hash) ([]byte, bool)
	// Locate, if set, finds the same thing (a symbol) in the version last loaded, or gives an empty
	// span. By default it is the lines with the same numbers.
	Locate func() diffing.Span
	// MaxDiffBytes, unless 0, is the longest diff that can be sent uncut.
	MaxDiffBytes int
}

// Answer is the shortest way to bring a reader up to date.
type Answer struct {
	Form Form
	// Lines are the lines asked for, as far as the file has them.
	Lines diffing.Span
	// Base and BaseLines are what an Unchanged or Diff answer refers to. The rest of the file may
	// have changed, and a symbol may have moved, while its lines are Unchanged.
	Base      Hash
	BaseLines diffing.Span
	Diff      string
}

// Since answers a caller who says that it has the version base.
func Since(base Hash, request Request) Answer {
	if base == request.Hash && len(request.Content) == 0 {
		return Answer{Form: Unchanged, Lines: diffing.Span{First: 1}, Base: base, BaseLines: diffing.Span{First: 1}}
	}
	return decide([]version{{hash: base, held: []diffing.Span{diffing.Everything()}}}, request)
}

// Decide answers from what the reader was sent. It records nothing: call Record with the lines that
// were then really delivered.
func (r Reader) Decide(file string, request Request) Answer {
	return decide(versions(r.Entries(file)), request)
}

// version is a run of entries about the same bytes.
type version struct {
	hash     Hash
	held     []diffing.Span
	glimpsed bool
}

func versions(entries []Entry) []version {
	var list []version
	for _, entry := range entries {
		if len(list) == 0 || list[len(list)-1].hash != entry.Hash {
			list = append(list, version{hash: entry.Hash})
		}
		if v := &list[len(list)-1]; entry.Form == Glimpsed {
			v.glimpsed = true
		} else {
			v.held = append(v.held, entry.Lines)
		}
	}
	return list[:min(len(list), maxVersions)]
}

func (v *version) holdsAll(lines diffing.Span) bool {
	slices.SortFunc(v.held, func(a, b diffing.Span) int { return cmp.Compare(a.First, b.First) })
	next := lines.First
	for _, span := range v.held {
		if span.First <= next && span.Last >= next {
			if span.Last >= lines.Last {
				return true
			}
			next = span.Last + 1
		}
	}
	return false
}

func (v *version) touches(lines diffing.Span) bool {
	return v.glimpsed || slices.ContainsFunc(v.held, func(s diffing.Span) bool { return !s.Intersect(lines).Empty() })
}

// decide compares with the newest version of which the reader has every line in question. The reader
// may have seen parts of later versions, so the answer must also correct whatever those got wrong.
func decide(newestFirst []version, request Request) Answer {
	now := comparableText(request.Content)
	full := Answer{Form: Full, Lines: within(now, request.Lines)}
	var corrections []*diffing.Patch
	for _, v := range newestFirst {
		then, lines, found := request.earlier(v.hash, now)
		if !found {
			return full
		}
		if !v.touches(lines) {
			continue
		}
		patch := &diffing.Patch{}
		if v.hash != request.Hash {
			patch = diffing.Lines(then.Bytes, lines, now.Bytes, full.Lines)
		}
		if !v.holdsAll(lines) {
			corrections = append(corrections, patch)
			continue
		}
		answer := Answer{Form: Unchanged, Lines: full.Lines, Base: v.hash, BaseLines: lines}
		if !patch.Empty() {
			answer.Form, answer.Diff = Diff, patch.Unified(request.Path)
		}
		misleads := slices.ContainsFunc(corrections, func(c *diffing.Patch) bool { return !patch.Shows(c) })
		savesTooLittle := answer.Form == Diff &&
			!request.worthSending(answer.Diff, now.Lines(full.Lines.First, full.Lines.Last))
		if misleads || savesTooLittle {
			return full
		}
		return answer
	}
	return full
}

// earlier gives a version's text, and the lines in it that answer to those asked for.
func (r *Request) earlier(hash Hash, now *textfile.Text) (text *textfile.Text, lines diffing.Span, found bool) {
	if hash == r.Hash {
		return now, within(now, r.Lines), true
	}
	content, found := r.Load(hash)
	if !found {
		return nil, lines, false
	}
	text, lines = comparableText(content), r.Lines
	if r.Locate != nil {
		lines = r.Locate()
	}
	return text, within(text, lines), true
}

// worthSending refuses a diff that is not UTF-8, because it would not arrive as the file's bytes.
func (r *Request) worthSending(diff string, text []byte) bool {
	return len(diff) < len(text) && (r.MaxDiffBytes == 0 || len(diff) <= r.MaxDiffBytes) && utf8.ValidString(diff)
}

func within(text *textfile.Text, lines diffing.Span) diffing.Span {
	return lines.Intersect(diffing.Span{First: 1, Last: text.LineCount()})
}

// comparableText keeps a file's own bytes, so that a diff applies to the file, unless they are UTF-16.
func comparableText(content []byte) *textfile.Text {
	if bytes.HasPrefix(content, []byte{0xff, 0xfe}) || bytes.HasPrefix(content, []byte{0xfe, 0xff}) {
		return textfile.Decode(content)
	}
	return &textfile.Text{Bytes: content}
}
