package question

import (
	"slices"
	"strings"
	"sync"

	"codetree/internal/base/words"
)

// Form is one way that code may say a term.
type Form struct {
	Text string
	// Weight is 1 for the term as asked.
	Weight float64
}

const (
	// relativeWeight is what resolver or resolution counts for when resolve was asked.
	relativeWeight = 0.7
	// synonymWeight is what delete counts for when remove was.
	synonymWeight = 0.5
)

// sameWord has what stemming cannot join: irregular verbs, and the short forms that programmers use.
var sameWord = groups(`
	build built, bind bound, break broke broken, catch caught, child children, choose chosen chose choice, find
	found, freeze frozen, hide hidden, hold held, index indices, keep kept, lose lost, make made, run ran running,
	send sent, take taken took, throw thrown threw, write written wrote, rewrite rewritten, override overridden,
	address addr, allocate alloc, argument arg, attribute attr, authenticate authentication auth, buffer buf,
	character char, command cmd, compare cmp, configuration configure config conf cfg, connection conn, context ctx,
	database db, delete del, dependency dep, destination dest dst, dictionary dict, directory dir, document doc,
	environment env, error err, evaluate eval, execute exec, expression expr, extension ext, format fmt, function
	func, generate gen, identifier id, information info, initialize initialise init, integer int, iterate iter,
	length len, library lib, maximum max, memory mem, message msg, minimum min, number num, object obj, option opt,
	package pkg, parameter param, position pos, previous prev, property prop, reference ref, regex regexp,
	repository repo, representation repr, request req, response resp, source src, specification spec, statistics
	stats, string str, synchronize synchronous sync, asynchronous async, temporary temp tmp, transaction tx txn,
	variable var`)

// synonyms has the everyday actions of programs that go by several names.
var synonyms = groups(`
	remove delete erase drop, create make build construct, check verify validate, choose select pick, find search
	lookup locate, start begin launch, stop halt terminate, add insert append, save store persist write, load read
	fetch, run execute invoke, convert translate transform, compute calculate, merge combine, throw raise, error
	failure exception, print display render, send emit dispatch, limit max, folder directory, setting option config`)

// jargon has, before each colon, words that people say, and after it what code often says for them.
var jargon = leadsTo(`
	order sort rank: compare cmp less, grow bigger enlarge: resize expand rehash reserve realloc, shrink smaller:
	compact trim resize, wait pause: delay sleep timeout backoff, again attempt: retry, long: timeout duration length,
	pull pick: extract, take: steal pop acquire, chain: compose pipeline next, guess: detect infer sniff, turn: convert
	resolve, change modify: transform update mutate, exclude leave: filter skip omit, duplicate: similar dedup unique,
	split break divide: chunk fragment wrap, clean tidy: purge prune cleanup sweep, reject refuse forbid: invalid deny
	validate, allow: permit accept, limit cap: throttle quota, slow: throttle delay, remember reuse: cache memo pool,
	old stale outdated: expire obsolete evict, background: async worker cron periodic, wake: notify signal unpark,
	answer reply: respond response, receive incoming: recv read accept, hide: mask redact, copy: clone dup, group:
	batch, join: concat, replace: substitute swap, undo: rollback revert, restore: recover, sign: hmac signature,
	login: auth, password: credential, tell report: notify warn, walk: visit traverse, disk: file save, disconnect:
	close, child: spawn fork, count: num, empty: blank, space: whitespace, end finish: complete close done,
	socket network: connection conn read write recv, handler: dispatch process callback`)

// leadsTo maps the stem of each word before a colon to the stems after it, up to a comma.
func leadsTo(list string) func() map[string][]string {
	return sync.OnceValue(func() map[string][]string {
		byStem := map[string][]string{}
		for entry := range strings.SplitSeq(list, ",") {
			said, meant, _ := strings.Cut(entry, ":")
			for _, stem := range stemsOf(said) {
				byStem[stem] = append(byStem[stem], stemsOf(meant)...)
			}
		}
		return byStem
	})
}

func stemsOf(text string) (stems []string) {
	words.Each([]byte(text), func(stem []byte, _ bool) { stems = append(stems, string(stem)) })
	return stems
}

// groups maps the stem of each word in comma-separated groups to the stems of its group.
func groups(list string) func() map[string][]string {
	return sync.OnceValue(func() map[string][]string {
		byStem := map[string][]string{}
		for group := range strings.SplitSeq(list, ",") {
			stems := stemsOf(group)
			for _, stem := range stems {
				byStem[stem] = append(byStem[stem], stems...)
			}
		}
		return byStem
	})
}

// addForms gives a term the other forms that the question does not itself have.
// A report has words enough without synonyms.
func (t *Term) addForms(asked map[string]*Term, withSynonyms bool) {
	add := func(texts []string, weight float64) {
		for _, text := range texts {
			if asked[text] == nil && !slices.ContainsFunc(t.Forms, func(f Form) bool { return f.Text == text }) {
				t.Forms = append(t.Forms, Form{text, weight})
			}
		}
	}
	stem := t.Forms[0].Text
	// An identifier of several words is stored unstemmed, so gitignore needs this to find git_ignore.
	folded := words.Fold(t.Word)
	isStemWithEnding := strings.HasPrefix(folded, stem) && len(folded) <= len(stem)+len("es")
	if isStemWithEnding && !strings.Contains(t.Word, "_") {
		add([]string{folded}, 1)
	}
	add(sameWord()[stem], 1)
	add(relatives(stem), relativeWeight)
	if withSynonyms {
		for _, same := range append([]string{stem}, sameWord()[stem]...) {
			add(synonyms()[same], synonymWeight)
			add(jargon()[same], synonymWeight)
		}
	}
}

// endings make one English word from another. They are spelled as they follow a stem, and longer ones come first.
var endings = strings.Fields("ication ation ution ition ency ment ator ion enc anc ent er or ly al at y")

// relatives guesses at the stems of words with the same root. Most guesses are no word, and so match nothing.
func relatives(stem string) (forms []string) {
	const shortestRoot = 4
	root := stem
	for _, ending := range endings {
		if rest, ok := strings.CutSuffix(stem, ending); ok && len(rest) >= shortestRoot {
			root = rest
			break
		}
	}
	if len(root) < shortestRoot {
		return nil
	}
	forms = append(forms, root)
	for _, ending := range endings {
		forms = append(forms, root+ending)
	}
	return forms
}
