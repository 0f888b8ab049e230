package facts

// Dialect is a way to parse a file, chosen by its name alone so that stored facts can be found
// without reading it. Where the content decides the language, the extractor does that.
type Dialect struct {
	Name string
	// Languages are those that the extractor may report.
	Languages []string

	recipe string
}

// NewDialect is for the generated table of dialects.
func NewDialect(name, recipe string, languages []string) *Dialect {
	return &Dialect{Name: name, Languages: languages, recipe: recipe}
}

// PlainText is the dialect of files that are searched but not parsed. It has no extractor to take a digest of.
var PlainText = NewDialect("text", "text@2", nil)

// Recipe names the extractor and its version. With a content hash it is the key of stored facts.
func (d *Dialect) Recipe() string { return d.recipe }
