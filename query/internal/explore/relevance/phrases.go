package relevance

import (
	"slices"

	"codetree/gitindex"
	"codetree/internal/index/grep"
	"codetree/internal/project/role"
)

// phrase is part of a message, with the files that may have it.
type phrase struct {
	text  string
	files []*gitindex.File
}

// followPhrases credits the files that may have a message's very words, if few do. It goes by their trigram
// filters alone, so that no file is read for a phrase's sake unless it also makes the shortlist.
func (r *ranker) followPhrases() {
	for _, text := range r.question.Phrases {
		files := r.mayHave(text)
		if len(files) > maxPhraseFiles {
			continue
		}
		r.phrases = append(r.phrases, phrase{text, files})
		for _, f := range files {
			c := r.anyCandidate(f)
			c.phrase = either(c.phrase, 1/float64(len(files)))
		}
	}
}

// mayHave looks only at the files of a wanted sort.
func (r *ranker) mayHave(text string) (files []*gitindex.File) {
	pattern, err := grep.Compile(text, grep.Options{Literal: true})
	if err != nil {
		// A phrase that is too long to search for is no clue.
		return nil
	}
	mayMatch := pattern.MayMatch
	for _, f := range r.Snapshot.Files() {
		isWanted := f.Role == role.Product || slices.Contains(r.question.Roles, f.Role)
		if isWanted && f.MayMatch(mayMatch) && r.Keep(f.Path) {
			files = append(files, f)
		}
	}
	return files
}

// confirmPhrases keeps the credit only for the files that prove to have a phrase, and points at its line.
func (r *ranker) confirmPhrases() {
	for _, c := range r.read {
		c.phrase = 0
	}
	for _, p := range r.phrases {
		lines := map[*candidate]int{}
		for _, f := range p.files {
			c := r.candidates[f]
			if c.reading == nil {
				continue
			}
			if line := c.digest.lineWith(p.text); line > 0 {
				lines[c] = line
			}
		}
		for c, line := range lines {
			strength := 1 / float64(len(lines))
			c.phrase = either(c.phrase, strength)
			c.pointAtLine(line, hasPhrase, strength)
		}
	}
	sortCandidates(r.read)
}
