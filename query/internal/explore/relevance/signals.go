package relevance

// Signal is one kind of evidence for a symbol. Most run from 0 to about 1.
// Words count by their weight in the question and by their rarity.
type Signal int

// A symbol's heading is its name, its owners' and its file's path.
const (
	// The symbols of a file share these. Those above fileLength count for less in a file of an unwanted sort.
	fileProse  Signal = iota // BM25 on the words of the title and of the body's sentences
	fileTopic                // the path has the topic that the title starts with
	fileNamed                // it defines a name in the text
	filePlaced               // the text has its path
	fileLength
	fileRank // its place in the first round

	ownWords         // BM25 on the words that its owners' names and its path lack
	wordsAround      // the words that those have
	proseInText      // BM25 on the words of the body's sentences
	wordsInBranches  // BM25 on the lines at which it decides something
	titleCoverage    // the share of the title's words that it has anywhere
	summaryCoverage  // the share in its heading and the start of its doc comment
	nameAsked        // the share of its name's words that were asked for
	writtenWithOwner // the text has its whole name, and its owner's
	titlePairs       // it has two words of the title side by side

	branches
	aptBranches // branches times the share of the title that its heading has
	tiny
	inert // it is data, a type, a prototype or the lines between symbols
	wordy // its code is mostly sentences, such as a help text
	docLength
	local

	namesakes     // other finalists have the same name
	wordsAtCall   // a likely function calls it on a line that matches
	callsLeader   // it calls a likely function
	usedByNamed   // a definition that the text names uses it
	wordsInCallee // it calls a function that matches well
	namesInText   // the share of the identifiers in its code that the text has
	placeInFile   // how many finalists of its file match better

	// The weights of the rest are set by hand, since the cases to fit them by seldom or never have them.
	named            // the text names it
	askedFor         // a question names it as code, or gives its place
	inFrame          // a stack frame is in it
	hasPhrase        // it has part of an error message or a quotation
	similarInMeaning // its embedding is near the question's
	aside            // it is of a sort that was not asked for, such as a test

	// SignalCount counts the signals, and FittedSignals those whose weights are fitted.
	SignalCount
	FittedSignals   = named
	fileSignalCount = ownWords
)

// Signals has a symbol's evidence of each kind.
type Signals [SignalCount]float32

func (s *Signals) set(signal Signal, value float64)   { s[signal] = float32(value) }
func (s *Signals) add(signal Signal, value float64)   { s[signal] += float32(value) }
func (s *Signals) raise(signal Signal, value float64) { s[signal] = max(s[signal], float32(value)) }

// Weight is what a signal counts for in a question about how things are, and in a report of a fault.
type Weight struct {
	Name            string
	Question, Fault float64
}

// weights has one for each signal.
type weights [SignalCount]float64

func weightsFor(isFault bool) *weights {
	var w weights
	for s, weight := range Table {
		w[s] = weight.Question
		if isFault {
			w[s] = weight.Fault
		}
	}
	return &w
}

// score is the logarithm of a symbol's odds, up to a constant.
func (w *weights) score(signals *Signals) (score float64) {
	for s, value := range signals {
		score += w[s] * float64(value)
	}
	return score
}
