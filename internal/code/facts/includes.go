package facts

// IncludesText is a name that no code can spell. A file refers to it if its imports take in the text of others
// whose names may not show that they are code. Those are then read as it is.
const IncludesText = "(includes)"
