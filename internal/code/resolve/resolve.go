// Package resolve works out which definition each reference means. It evaluates the small
// expressions in stored facts, lazily and a name at a time, so a question loads only the files that
// mention its name and those that define the types on the way.
package resolve

import (
	"cmp"
	"iter"
	"sync"

	"codetree/internal/code/facts"
)

// Source is one unchanging view of a project. Lists of paths are sorted.
type Source interface {
	Has(path string) bool
	// Under gives the paths that start with prefix.
	Under(prefix string) iter.Seq[string]
	// Defining, Linking and Mentioning may give files that do not, but must not miss one.
	Defining(name string) []string
	// Linking is Defining for the symbols that are facts.Symbol.Linkable.
	Linking(name string) []string
	Mentioning(name string) []string
	Outline(path string) (*facts.Outline, error)
	Uses(path string) (*facts.Uses, error)
	Text(path string) ([]byte, error)
}

// Symbol is a definition: an index into the outline of the file at Path.
type Symbol struct {
	Path  string
	Index int
}

// Site is a place in the source.
type Site struct {
	Path string
	Line int
	// From indexes the innermost symbol around the site, or is -1.
	From int
	Role facts.Role
	// Resolved is false where the site may mean something else.
	Resolved bool
}

// Edge is a reference and what it means.
type Edge struct {
	Site
	To Symbol
}

// maxLoadedFiles bounds what a resolver remembers between questions.
const maxLoadedFiles = 2000

// Resolver answers questions about one Source. It is safe for concurrent use, and its answers do
// not depend on what it was asked before.
type Resolver struct {
	source Source

	mu sync.Mutex
	// err is the first failure to load something during the current question.
	err error
	caches
	evaluation
}

type caches struct {
	files      map[string]*file
	defining   map[string][]string
	modules    map[moduleKey]*value
	memo       map[memoKey]*value
	references map[referencesKey][]Site
	subtypesOf map[symbol][]implementation
	project    project
}

// New makes a resolver that has loaded nothing yet.
func New(source Source) *Resolver {
	r := &Resolver{source: source}
	r.forget()
	return r
}

func (r *Resolver) forget() {
	r.caches = caches{
		files: map[string]*file{}, defining: map[string][]string{}, modules: map[moduleKey]*value{},
		memo: map[memoKey]*value{}, references: map[referencesKey][]Site{}, subtypesOf: map[symbol][]implementation{},
	}
	r.evaluation = newEvaluation()
}

// ask runs one question. What was worked out after a failure is not kept.
func ask[T any](r *Resolver, question func() T) (answer T, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	finished := false
	defer func() {
		if !finished || len(r.files) > maxLoadedFiles {
			r.forget()
		}
	}()
	r.err = nil
	found := question()
	finished = r.err == nil
	if !finished {
		return answer, r.err
	}
	return found, nil
}

// askAbout is ask for a question about a symbol. One that does not exist has the empty answer.
func askAbout[T any](r *Resolver, s Symbol, question func(symbol) T) (T, error) {
	return ask(r, func() (answer T) {
		if target := r.file(s.Path).symbol(int32(s.Index)); target.exists() {
			return question(target)
		}
		return answer
	})
}

func (r *Resolver) fail(err error) { r.err = cmp.Or(r.err, err) }

func compareSites(a, b Site) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
}
