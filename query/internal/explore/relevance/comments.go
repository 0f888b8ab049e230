package relevance

import "bytes"

// commentFinder tells comments from code, a line at a time, by the marks that most languages share.
// A wrong guess only shifts a score a little.
type commentFinder struct {
	// closer ends the comment or the long string that the last line left open. inComment says which of those it is.
	closer    string
	inComment bool
}

const blockOpener, blockCloser = "/*", "*/"

var longQuotes = [...]string{`"""`, `'''`}

// isComment takes a long string for a comment if it starts its line, as a docstring does.
func (f *commentFinder) isComment(line []byte) bool {
	if f.closer != "" {
		if bytes.Contains(line, []byte(f.closer)) {
			f.closer = ""
		}
		return f.inComment
	}
	line = bytes.TrimSpace(line)
	switch string(line[:min(2, len(line))]) {
	case blockOpener:
		if !bytes.Contains(line, []byte(blockCloser)) {
			f.closer, f.inComment = blockCloser, true
		}
		return true
	case "//", "* ", "# ", "--", ";;":
		return true
	}
	for _, quotes := range longQuotes {
		count := bytes.Count(line, []byte(quotes))
		if count == 0 {
			continue
		}
		f.inComment = bytes.HasPrefix(bytes.TrimLeft(line, "ru"), []byte(quotes))
		if count%2 == 1 {
			f.closer = quotes
		}
		return f.inComment
	}
	return false
}
