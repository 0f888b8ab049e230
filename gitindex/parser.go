package gitindex

import (
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"codetree/cas"
	"codetree/gitindex/lang"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
	"codetree/internal/index/derived"
)

// reasonOverrun is what an extractor gives as Unparsed when a parse runs out of its budget.
var reasonOverrun = syntax.ErrBudget.Error()

// parser parses each blob once, and keeps its facts in the store.
type parser struct {
	store *cas.Store
	// extract and now are fields so that tests can make a parse fail, and time pass.
	extract func(*facts.Dialect, []byte) (*facts.Outline, *facts.Uses)
	now     func() time.Time

	// underWay lets callers that want the same blob share one parse.
	underWay singleflight.Group
	// parsed counts the blobs that were parsed.
	parsed atomic.Int64
}

func newParser(store *cas.Store) *parser {
	return &parser{store: store, extract: lang.Extract, now: time.Now}
}

// blobFacts is all that parsing a blob gives.
type blobFacts struct {
	outline *facts.Outline
	uses    *facts.Uses
}

func noFacts() blobFacts { return blobFacts{&facts.Outline{}, &facts.Uses{}} }

// overrunFacts stand in for those of a blob whose parse ran out of its budget. They are never stored or cached.
func overrunFacts(language string) blobFacts {
	return blobFacts{&facts.Outline{Language: language, Unparsed: reasonOverrun}, &facts.Uses{}}
}

func (f blobFacts) overran() bool { return f.outline.Unparsed == reasonOverrun }

// factsOf gives a blob's stored facts, or parses it. After an overrun it parses only when the next try is due.
func (p *parser) factsOf(h cas.Hash, dialect *facts.Dialect, text *textfile.Text) blobFacts {
	if dialect == facts.PlainText {
		return noFacts()
	}
	recipe := dialect.Recipe()
	shared, _, _ := p.underWay.Do(string(h[:])+recipe, func() (any, error) {
		if stored, ok := p.stored(h, recipe); ok {
			return stored, nil
		}
		last := derived.LastOverrun(p.store, h, recipe)
		if !last.Due(p.now()) {
			return overrunFacts(last.Language), nil
		}
		var found blobFacts
		found.outline, found.uses = p.extract(dialect, text.Bytes)
		if found.outline.Language != "" {
			p.parsed.Add(1)
		}
		if found.overran() {
			derived.PutOverrun(p.store, h, recipe, last.After(found.outline.Language, p.now()))
		} else {
			derived.PutFacts(p.store, h, recipe, found.outline, found.uses)
		}
		return found, nil
	})
	return shared.(blobFacts)
}

// stored gives a blob's facts if the store has them all.
func (p *parser) stored(h cas.Hash, recipe string) (found blobFacts, ok bool) {
	if recipe == facts.PlainText.Recipe() {
		return noFacts(), true
	}
	found.outline, _, ok = derived.Outline(p.store, h, recipe)
	if ok {
		found.uses, _, ok = derived.Uses(p.store, h, recipe)
	}
	return found, ok
}

// retryDue reports whether a file whose parse overran should be indexed again.
func (p *parser) retryDue(f *File) bool {
	return derived.LastOverrun(p.store, f.Hash, f.dialect.Recipe()).Due(p.now())
}
