package relevance

// How words are counted: BM25, with less regard for length than usual, since long code is long for a reason.
const (
	saturation   = 1.2
	lengthEffect = 0.5
	// rarityPower flattens rarity. The rarest word of a sentence is often just one that code does not use.
	rarityPower = 0.7
	// symbolWords stands for the usual length of a symbol, in terms.
	symbolWords = 120.0
	// A word such as "filename" is also looked for as its halves, "file" and "name". Each counts for this much of it.
	halfWeight = 0.5
)

// nameWeight is what a term counts for in a symbol's name, against one mention in its lines.
const nameWeight = 1.25

// evidence adds up what speaks for reading a file. The weights of the last round are in weights_gen.go.
func (c *candidate) evidence() float64 {
	byWords := 0.5*c.text + 0.6*c.signals[fileProse] + 0.5*c.path + 0.7*c.symbolName + 0.25*c.tested
	return byWords + 0.8*c.signals[fileNamed] + 0.5*c.signals[filePlaced] + 0.6*c.phrase + 0.7*c.similar
}

// How strong a clue is, against a name that a report's title writes as code, or the innermost frame.
const (
	bodyNameStrength  = 0.5
	plainNameStrength = 0.3
	frameDecay        = 0.5
)

// How likely a sort of file or symbol is to be wanted, whatever its words.
const (
	otherRolePrior    = 0.4
	secondChoicePrior = 0.6
)

// An answer is weak unless one of its first hits has this much of the title, or a clue this strong.
const (
	convincingHits     = 3
	convincingCoverage = 0.5
	// A report's title tells of the symptom too.
	convincingFaultCoverage = 0.35
	convincingClue          = 0.25
)

// These bound the work for one question.
const (
	// maxTerms fits a set of terms in one machine word.
	maxTerms           = 64
	maxNameTerms       = 16
	pathsScored        = 400
	filesRead          = 30
	filesReadForReport = 50
	maxDefiners        = 12
	maxPhraseFiles     = 24
	mostFinalists      = 150
	mostLeaders        = 10
	summaryBytes       = 240
)
