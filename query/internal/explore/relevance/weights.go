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

// What a term counts for in a symbol, against one mention in its lines.
const (
	nameWeight  = 1.25
	ownerWeight = 0.25
	docWeight   = 0.3
	nearWeight  = 1.0
)

// What each kind of evidence counts for in a file, against its whole text. Clues count the same in a symbol.
const (
	pathWeight       = 0.5
	bestSymbolWeight = 0.7
	testWeight       = 0.25
	nameClueWeight   = 0.8
	placeClueWeight  = 0.5
	phraseClueWeight = 0.6
	similarWeight    = 0.7
)

// How strong a clue is, against a name that a report's title writes as code, or the innermost frame.
const (
	bodyNameStrength  = 0.5
	plainNameStrength = 0.3
	frameDecay        = 0.5
)

// What a symbol gets from around it.
const (
	// fileWeight is the part of its score that depends on its file's.
	fileWeight   = 0.5
	calleeWeight = 0.2
	callerWeight = 0.1
	// A function of bulkLines gets half of what the words at a call of it can give.
	bulkLines = 40.0
)

// How likely a sort of file or symbol is to be wanted, whatever its words.
const (
	otherRolePrior    = 0.4
	secondChoicePrior = 0.6
	declarationPrior  = 0.3
	dataPrior         = 0.45
	// A function loses up to shortPenalty for being short and flatPenalty for deciding nothing: half of each
	// at shortLines and fewBranches.
	shortPenalty = 0.3
	shortLines   = 5.0
	flatPenalty  = 0.5
	fewBranches  = 4.0
)

// An answer is weak unless one of its first hits has this much of the title, or a clue this strong.
const (
	convincingHits     = 3
	convincingCoverage = 0.5
	convincingClue     = 0.25
)

// These bound the work for one question.
const (
	// maxTerms fits a set of terms in one machine word.
	maxTerms       = 64
	maxNameTerms   = 16
	filesRead      = 30
	maxDefiners    = 12
	maxPhraseFiles = 24
	spreadingHits  = 8
	summaryBytes   = 240
)
