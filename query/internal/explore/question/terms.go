package question

import (
	"slices"
	"strings"
	"unicode"

	"codetree/internal/base/words"
)

const (
	// titleCount is how many mentions in a report's body one in its title is worth.
	titleCount = 6.0
	// repetition is BM25's k3: the higher, the more a repeated word gains.
	repetition = 6.0
	// mostPasted mentions in code and output count, since a log repeats its words without meaning to.
	mostPasted = 2
	// pairCount is the same for two words of the title as one.
	pairCount = 1.5
	// reportWordWeight is what is left of a word that any report may have.
	reportWordWeight = 0.35
)

// Term is one word to look for.
type Term struct {
	// Forms has the term as package words gives it, and then its relatives: resolver and resolution for resolve.
	Forms []Form
	// Word is the text that it first came from.
	Word   string
	Weight float64
	// Compound is set for several words as one identifier, which are terms by themselves too.
	Compound bool
	InTitle  bool
	// InProse is set if a sentence has it, rather than only code or output.
	InProse bool
	// pasted counts its mentions in code and output.
	pasted int
}

// stopWords carry a sentence's grammar, or only say that it is a question.
var stopWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`
		a about above across actually after again against all also am an and any are as at be because been before
		behind between come comes being both but by can cannot could did do does doesn doing don done decide
		decided decides determine determined during each else enough etc even ever for from get gets getting got
		had happen happens has have having he her here him his how however i if implemented in into is isn it its
		itself just like ll many may me might more most much must my no nor not of on one only or other our out
		over own please re really same seem seems shall she should show so some still such than thank thanks that
		the their them then there these they think this those through to too us use used uses using ve very via
		want was way we well were what when where whether which while who whose why will with within without work
		works would you your know knows known several two few various lets`) {
		set[word] = true
	}
	return set
}()

// reportWords are in reports of any fault. Code seldom has them, which would make them seem telling.
var reportWords = groups(`fix bug issue problem expect actual behavior behaviour reproduce repro describe description
	example version correct incorrect wrong currently instead following result output code think try seem happen
	feature solution alternative propose suggest possible need want note case sure see look good now new pr
	traceback recent last line github com http https www thing something however maybe probably properly allow support`)

func isStopWord(word string) bool { return stopWords[strings.ToLower(word)] }

func isSeparator(r rune) bool {
	return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
}

var hyphenated = pattern(`[A-Za-z]+(?:-[A-Za-z]+)+`)

type termSet struct {
	terms  []*Term
	byText map[string]*Term
}

func termsOf(title, body string, isFault bool) []*Term {
	set := termSet{byText: map[string]*Term{}}
	titleWords := strings.FieldsFunc(title, isSeparator)
	// A text of nothing but stop words, such as "get", means them.
	keepAll := body == "" && !slices.ContainsFunc(titleWords, func(word string) bool { return !isStopWord(word) })
	for _, word := range titleWords {
		if keepAll || !isStopWord(word) {
			set.add(word, func(term *Term) {
				term.Weight += titleCount
				term.InTitle, term.InProse = true, true
			})
		}
	}
	set.addBody(body)
	set.addPairs(titleWords)
	// The option --dry-run is dry_run or dryRun in code.
	for _, option := range hyphenated().FindAllString(title+"\n"+body, -1) {
		set.compound(option).Weight++
	}
	for _, term := range set.terms {
		term.Weight = term.Weight * (repetition + 1) / (term.Weight + repetition)
		if isFault && reportWords()[term.Forms[0].Text] != nil {
			term.Weight *= reportWordWeight
		}
		if !term.Compound {
			term.addForms(set.byText, body == "")
		}
	}
	return set.terms
}

// addBody takes a line for a sentence if it is outside code fences and has a word that only grammar needs.
func (s *termSet) addBody(body string) {
	isGrammar := func(word string) bool { return len(word) > 2 && word != "from" && word != "for" && isStopWord(word) }
	fenced := false
	for line := range strings.Lines(body) {
		fenced = fenced != strings.HasPrefix(strings.TrimSpace(line), "```")
		isProse := !fenced && slices.ContainsFunc(strings.Fields(line), isGrammar)
		for word := range strings.FieldsFuncSeq(line, isSeparator) {
			if isStopWord(word) {
				continue
			}
			s.add(word, func(term *Term) {
				term.InProse = term.InProse || isProse
				if isProse {
					term.Weight++
				} else if term.pasted < mostPasted {
					term.pasted++
					term.Weight++
				}
			})
		}
	}
}

// addPairs looks for neighbouring words as one: hostname, hostName or host_name for "host name".
func (s *termSet) addPairs(title []string) {
	for i := 1; i < len(title); i++ {
		// A verb's particle is part of its meaning, as in "time out".
		if !isStopWord(title[i-1]) && (!isStopWord(title[i]) || title[i] == "out") {
			pair := s.compound(title[i-1] + title[i])
			pair.Weight, pair.InProse = pair.Weight+pairCount, true
		}
	}
}

// compound gives the term for some words run together, which is stemmed only where code writes it as one word.
func (s *termSet) compound(written string) *Term {
	joined := words.Fold(strings.ReplaceAll(written, "-", ""))
	term := &Term{Forms: []Form{{joined, 1}}, Compound: true}
	words.Each([]byte(joined), func(stem []byte, _ bool) {
		if string(stem) != joined {
			term.Forms = append(term.Forms, Form{string(stem), 1})
		}
	})
	for _, form := range term.Forms {
		if known := s.byText[form.Text]; known != nil {
			return known
		}
	}
	s.terms, s.byText[joined] = append(s.terms, term), term
	return term
}

// add has each of a word's terms counted.
func (s *termSet) add(word string, count func(*Term)) {
	words.Each([]byte(word), func(text []byte, whole bool) {
		term := s.byText[string(text)]
		if term == nil {
			term = &Term{Forms: []Form{{string(text), 1}}, Word: word, Compound: whole}
			s.terms, s.byText[string(text)] = append(s.terms, term), term
		}
		count(term)
	})
}
