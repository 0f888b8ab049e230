package relevance

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"codetree/gitindex"
	"codetree/internal/base/words"
	"codetree/internal/index/segment/ranking"
	"codetree/internal/project/role"
	"codetree/query/internal/explore/question"
	"codetree/query/internal/search"
	"codetree/query/internal/view"
)

// term is a question's term as this project has it.
type term struct {
	*question.Term
	// forms are those that some file has.
	forms []form
	// counts says how often each file has it.
	counts []fileCount
	// having counts the files of code among them.
	having int
	// weight is its weight in the question times its rarity.
	weight float64
	// local is the same for symbols, by its rarity among those that were read.
	local float64
}

type fileCount struct {
	file  *candidate
	count float64
}

type form struct {
	text   string
	hash   uint32
	weight float64
}

// weighTerms keeps the most telling terms, and gives the words of the title that no file has.
func (r *ranker) weighTerms() (unknown []string) {
	const maxLookups = 8 * maxTerms
	for _, asked := range r.question.Terms[:min(len(r.question.Terms), maxLookups)] {
		t := r.lookUp(asked)
		if t.having > 0 || asked.InTitle || len(t.counts) > 0 && r.question.Brief {
			r.terms = append(r.terms, t)
		}
		if r.question.Brief && asked.InTitle && !asked.Compound {
			r.terms = append(r.terms, r.halves(t)...)
		}
		if len(t.counts) == 0 && asked.InTitle && !slices.Contains(unknown, asked.Word) {
			unknown = append(unknown, asked.Word)
		}
	}
	slices.SortStableFunc(r.terms, func(a, b term) int { return cmp.Compare(b.weight, a.weight) })
	if len(r.terms) > maxTerms {
		r.terms = r.terms[:maxTerms]
		r.limits = append(r.limits, fmt.Sprintf("only the %d most telling words were looked for", maxTerms))
	}
	r.matcher = newMatcher(r.terms)
	return unknown
}

// halves splits a word such as filename, where the code has each half about as widely as the whole, or more.
func (r *ranker) halves(whole term) []term {
	const shortest = 3
	word := whole.Forms[0].Text
	half := func(text string) term {
		forms := []question.Form{{Text: text, Weight: 1}}
		return r.lookUp(&question.Term{Forms: forms, Weight: halfWeight * whole.Weight, InProse: true})
	}
	for at := shortest; at <= len(word)-shortest; at++ {
		if first := half(word[:at]); 2*first.having > whole.having {
			if second := half(word[at:]); 2*second.having > whole.having {
				return []term{first, second}
			}
		}
	}
	return nil
}

func (r *ranker) lookUp(asked *question.Term) term {
	t := term{Term: asked}
	for _, spelled := range asked.Forms {
		f, found := form{spelled.Text, words.Hash(spelled.Text), spelled.Weight}, false
		r.Snapshot.EachFileWithWord(f.text, func(file *gitindex.File, count int) {
			c := r.anyCandidate(file)
			if c.count == 0 {
				t.counts = append(t.counts, fileCount{file: c})
			}
			c.count += f.weight * float64(count)
			found = true
		})
		if found {
			t.forms = append(t.forms, f)
		}
	}
	for i, in := range t.counts {
		count := in.file.count
		t.counts[i].count, in.file.count = count, 0
		// Docs in twenty languages do not make a word common, and neither does a stray synonym.
		if view.IsCode(in.file.File) && count >= 1 {
			t.having++
		}
	}
	rarity := search.InverseFrequency(t.having, r.Snapshot.CodeSize().Files)
	t.weight = asked.Weight * math.Pow(rarity, rarityPower)
	return t
}

// saturated is BM25's curve: 1 for one mention in a text of the usual length, and never above 1+saturation.
func saturated(count, relativeLength float64) float64 {
	return count * (saturation + 1) / (count + saturation*(1-lengthEffect+lengthEffect*relativeLength))
}

func (r *ranker) scoreText() {
	size := r.Snapshot.CodeSize()
	usual := float64(size.Words+1) / float64(size.Files+1)
	for _, t := range r.terms {
		for _, in := range t.counts {
			score := t.weight * saturated(in.count, float64(in.file.Words)/usual)
			in.file.text += score
			if t.InProse {
				in.file.signals[fileProse] += score
			}
		}
	}
}

// scoreNames gives each file the score of its best symbol by name, signature and doc comment,
// so that one apt function in a long file gets it read.
func (r *ranker) scoreNames() error {
	var texts []string
	var weights []float64
	for _, t := range view.First(r.terms, maxNameTerms) {
		for _, f := range t.forms {
			texts, weights = append(texts, f.text), append(weights, t.weight*f.weight)
		}
	}
	postings, err := r.Snapshot.WithAnyTerm(texts)
	if err != nil {
		return err
	}
	postings.Each(func(symbol gitindex.IndexedSymbol, hits []ranking.Hit) {
		score := 0.0
		for i, hit := range hits {
			if hit.InName() {
				score += weights[i] * (1 + nameWeight)
			} else if hit != 0 {
				score += weights[i]
			}
		}
		for _, f := range symbol.Files {
			if c := r.candidate(f); c != nil {
				c.symbolName = max(c.symbolName, score)
			}
		}
	})
	return nil
}

// scorePath counts a term in the file's name in full, and one in its folders by half.
func (r *ranker) scorePath(c *candidate, inFolders map[string]*termWeights) {
	folders, name := path.Split(c.Path)
	if inFolders[folders] == nil {
		inFolders[folders] = new(termWeights)
		r.matcher.mark(inFolders[folders], folders, 0.5)
	}
	found := *inFolders[folders]
	r.matcher.mark(&found, strings.TrimSuffix(name, path.Ext(name)), 1)
	for i := range r.terms {
		c.path += r.terms[i].weight * found[i]
	}
}

// creditTested lets a test speak for the file that it is named after, since tests say in a user's words what code does.
func (r *ranker) creditTested(files []*candidate) {
	// A test can score above the best product file, which has 1.
	const leastTestScore, mostTestScore = 0.5, 1.5
	for _, test := range files {
		if test.Role != role.Test || test.text < leastTestScore {
			continue
		}
		for _, f := range nearest(r.Snapshot.ByStem()[role.Subject(view.Stem(test.Path))], test.Path) {
			if c := r.candidates[f]; c != nil {
				c.tested = max(c.tested, min(test.text, mostTestScore))
			}
		}
	}
}

// nearest gives the product files that have the most folder names in common with a path.
func nearest(files []*gitindex.File, to string) (near []*gitindex.File) {
	most := 0
	for _, f := range files {
		shared := 0
		for folder := range strings.SplitSeq(path.Dir(f.Path), "/") {
			if strings.Contains("/"+to, "/"+folder+"/") {
				shared++
			}
		}
		if f.Role != role.Product || shared < most {
			continue
		}
		if shared > most {
			most, near = shared, nil
		}
		near = append(near, f)
	}
	return near
}

// scaleWords divides each kind of evidence by the most that a file has of it.
func scaleWords(files []*candidate) {
	bestText, bestName := 0.0, 0.0
	for _, c := range files {
		bestText, bestName = max(bestText, c.prior*c.text), max(bestName, c.prior*c.symbolName)
	}
	for _, c := range files {
		c.text, c.signals[fileProse] = share(c.text, bestText), share(c.signals[fileProse], bestText)
		c.symbolName = share(c.symbolName, bestName)
	}
}

func (r *ranker) scorePaths(files []*candidate) {
	// A path that has only a common word must not count in full for want of a better one.
	best, inFolders := 0.0, map[string]*termWeights{}
	if len(r.terms) > 0 {
		best = r.terms[0].weight
	}
	for _, c := range files {
		r.scorePath(c, inFolders)
		best = max(best, c.prior*c.path)
	}
	for _, c := range files {
		c.path = share(c.path, best)
	}
}

// shortlist gives the files that are worth reading.
func (r *ranker) shortlist() []*candidate {
	files := slices.AppendSeq(make([]*candidate, 0, len(r.candidates)), maps.Values(r.candidates))
	files = slices.DeleteFunc(files, func(c *candidate) bool { return c.prior == 0 })
	scaleWords(files)
	r.creditTested(files)
	sortCandidates(files)
	files = view.First(files, pathsScored)
	r.scorePaths(files)
	sortCandidates(files)
	files = slices.DeleteFunc(files, func(c *candidate) bool { return c.score == 0 })
	if r.question.Brief {
		return view.First(files, filesRead)
	}
	return view.First(files, filesReadForReport)
}
