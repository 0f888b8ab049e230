package relevance

import (
	"math"
	"path"
	"slices"
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/query/internal/view"
)

// logScale divides a logarithm so that it runs to about 1, as the other signals do.
func logScale(count int, divisor float64) float64 { return math.Log1p(float64(count)) / divisor }

// noteIdentifiers keeps the words of the question as they are written.
func (r *ranker) noteIdentifiers() {
	r.written, r.spelled = newHashSet(), newHashSet()
	eachIdentifier([]byte(r.question.Text), func(word []byte) {
		r.written.add(foldedHash(word))
		r.spelled.add(words.Hash(word))
	})
}

// measureFiles gives the files that were read the rest of their signals.
func (r *ranker) measureFiles() {
	topic, _ := appendTerms(nil, r.question.Topic)
	for rank, c := range r.read {
		inPath, _ := appendTerms(nil, strings.TrimSuffix(c.Path, path.Ext(c.Path)))
		r.matcher.markHashes(&c.inPath, inPath, 0, &c.pathTerms)
		for _, hash := range topic {
			if slices.Contains(inPath, hash) {
				c.signals[fileTopic] += 1 / float64(len(topic))
			}
		}
		// Half of a topic says little.
		c.signals[fileTopic] *= c.signals[fileTopic]
		c.signals[fileLength], c.signals[fileRank] = logScale(c.Lines+10, 4), logScale(rank, 3)
	}
}

// measureAlone gives a hit the signals that depend on no other hit.
func (r *ranker) measureAlone(h *Hit, s *Signals) {
	for signal, value := range h.in.signals {
		if Signal(signal) < fileLength {
			value *= h.prior
		}
		s.set(Signal(signal), value)
	}
	heading := r.measureWords(h, s)
	r.measureShape(h, s)
	s.set(aptBranches, float64(s[branches])*heading)
	s.set(aside, 1-h.prior)
	_, hasName := r.written.find(h.shape().foldedName)
	_, hasOwner := r.written.find(h.shape().foldedOwner)
	if hasName && hasOwner {
		s.set(writtenWithOwner, h.prior)
	}
}

// countNamesakes marks the functions that are one of many of their name, as those of an interface are.
func (r *ranker) countNamesakes() {
	counts := map[uint32]int{}
	for _, h := range r.finalists {
		counts[h.shape().name]++
	}
	for _, h := range r.finalists {
		if h.IsCallable() {
			h.Signals.set(namesakes, logScale(counts[h.shape().name]-1, 2))
		}
	}
}

// placeInFiles keeps a file from winning by many symbols that each match a little.
func (r *ranker) placeInFiles() {
	scores := map[*candidate][]float64{}
	for _, h := range r.finalists {
		scores[h.in] = append(scores[h.in], -h.text)
	}
	for _, inFile := range scores {
		slices.Sort(inFile)
	}
	for _, h := range r.finalists {
		better, _ := slices.BinarySearch(scores[h.in], -h.text)
		h.Signals.set(placeInFile, logScale(better, 3))
	}
}

// tally says where one hit has each term. It is used again for the next.
type tally struct {
	terms                      termSet
	counts, inBranches         termWeights
	inName, inOwner, inSummary termWeights
}

func (t *tally) count(h *Hit) {
	for i := range t.terms.each {
		t.counts[i], t.inBranches[i], t.inName[i], t.inOwner[i], t.inSummary[i] = 0, 0, 0, 0, 0
	}
	t.terms = 0
	for _, m := range h.matches {
		t.terms |= 1 << m.term
		t.counts[m.term] += m.weight()
		if h.in.digest.kinds[m.line] == branchLine {
			t.inBranches[m.term] += m.weight()
		}
	}
}

func (h *Hit) description(number int32) []uint32 { return h.in.digest.descriptions.at(int(number)) }

// scoreWords is BM25 on a hit's lines, with more for its name.
func (r *ranker) scoreWords(h *Hit) (score float64) {
	s, has := h.shape(), &r.tally
	has.count(h)
	r.matcher.markHashes(&has.inName, h.description(s.nameTerms), 0, &has.terms)
	for i := range has.terms.each {
		score += r.terms[i].local * (saturated(has.counts[i], float64(s.length)/symbolWords) + nameWeight*has.inName[i])
	}
	return score
}

// measureWords gives the share of the title that the hit's heading has.
func (r *ranker) measureWords(h *Hit, s *Signals) (heading float64) {
	has, shape := &r.tally, h.shape()
	has.count(h)
	name, parts := h.description(shape.nameTerms), int(shape.nameParts)
	if h.File.Language == "" && !r.question.Fault {
		name, parts = appendTerms(nil, view.Stem(h.Path))
	}
	s.set(nameAsked, h.prior*r.matcher.markHashes(&has.inName, name, parts, &has.terms))
	r.matcher.markHashes(&has.inSummary, h.description(shape.summaryTerms), 0, &has.terms)
	r.matcher.markHashes(&has.inOwner, h.description(shape.ownerTerms), 0, &has.terms)
	scale, length := share(h.prior, r.bestText), float64(shape.length)/symbolWords
	isAskedData := r.isAskedData(h)
	h.coverage = 0
	for i := range (has.terms | h.in.pathTerms).each {
		t, count, around := &r.terms[i], has.counts[i], max(h.in.inPath[i], has.inOwner[i])
		weight := t.local * scale
		s.add(wordsAround, weight*around)
		if around == 0 {
			s.add(ownWords, weight*saturated(count, length))
		}
		if isAskedData {
			// Data has no branches, and all of it decides.
			has.inBranches[i] = count
		}
		s.add(wordsInBranches, weight*saturated(has.inBranches[i], 1))
		if !t.InTitle {
			if t.InProse {
				s.add(proseInText, weight*saturated(count, length))
			}
			continue
		}
		part, inHeading := t.weight/r.title.weight, min(1, has.inName[i]+around)
		h.coverage += part * min(1, count+around)
		heading += h.prior * part * inHeading
		s.add(summaryCoverage, h.prior*part*min(1, inHeading+has.inSummary[i]))
		if !t.Compound {
			s.add(titleCoverage, h.prior*min(1, count+around)/r.title.words)
		}
	}
	return heading
}

// isAskedData is true of a type, a value or a settings file, if the question asks for such a thing.
func (r *ranker) isAskedData(h *Hit) bool {
	if h.File.Language == "" {
		return r.question.ForSettings
	}
	return r.question.ForData && h.Index >= 0 && !h.IsCallable() && h.Facts().Kind != facts.Impl
}

func (r *ranker) measureShape(h *Hit, s *Signals) {
	const tinyLines, usualLines, usualBranches = 3, 20, 5
	symbol, lines, decisions := h.Facts(), h.CodeLines(), int(h.shape().branches)
	// The weights were fitted to cases whose answers are code that runs. Text that is not meant to run, or data
	// that is asked for, would lose to any function, and so passes for a usual one.
	isText := h.File.Language == "" || symbol != nil && symbol.Kind == facts.Heading
	isExempt := isText || r.isAskedData(h)
	if isExempt && !r.question.Fault {
		lines, decisions = usualLines, usualBranches
	}
	s.set(branches, logScale(decisions, 3))
	s.set(tiny, tinyLines/(tinyLines+float64(lines)))
	if !isExempt {
		s.set(wordy, min(1, 8*float64(h.shape().grammar)/float64(h.shape().length+20)))
	}
	flag := func(signal Signal, is bool) {
		if is {
			s[signal] = 1
		}
	}
	switch {
	case isExempt:
	case symbol == nil:
		flag(inert, h.HasMembers())
	default:
		flag(inert, symbol.Declaration || !h.IsCallable())
		s.set(docLength, logScale(len(symbol.Doc), 6))
		flag(local, symbol.Local)
	}
}
