// Package mask hides the passwords, tokens and keys in settings files, for replies that show lines of a file
// that nobody asked for. It goes by the names of entries, and knows just enough of properties, YAML, TOML, INI,
// JSON and XML to find where a value ends. When in doubt it hides more.
package mask

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"codetree/internal/base/textfile"
)

// Mark stands for a hidden value.
const Mark = "***"

var (
	settingsExtensions = strings.Fields(`.properties .yaml .yml .toml .ini .cfg .conf .config .cnf .env .json .jsonc
		.json5 .xml .plist .tfvars .hcl .xcconfig .settings .pubxml .props .service`)
	// copyEndings follow the real extension, as in application.yml.example.
	copyEndings = strings.Fields(`.example .sample .dist .template .tmpl .tpl .j2 .erb .in .local .default .bak .orig`)
)

// IsSettings reports whether a file's name is that of a settings file.
func IsSettings(file string) bool {
	name := strings.ToLower(path.Base(file))
	isToolsOwn := strings.HasPrefix(name, ".") && (strings.HasSuffix(name, "rc") || strings.HasSuffix(name, "config"))
	if isToolsOwn || strings.HasPrefix(name, ".env") {
		return true
	}
	if ending := path.Ext(name); slices.Contains(copyEndings, ending) {
		name = strings.TrimSuffix(name, ending)
	}
	return slices.Contains(settingsExtensions, path.Ext(name)) || name == "config" || name == "credentials"
}

// span is a range of bytes to hide.
type span struct{ start, end int }

// Text gives a file's text with its secret values hidden. Each line keeps its number.
// If there is nothing to hide, the result is text itself.
func Text(file string, text *textfile.Text) *textfile.Text {
	if !IsSettings(file) {
		return text
	}
	spans := slices.Concat(entrySecrets(text), markupSecrets(text.Bytes), urlSecrets(text.Bytes))
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	masked, copied := make([]byte, 0, len(text.Bytes)), 0
	for i := 0; i < len(spans); {
		hidden := spans[i]
		for i++; i < len(spans) && spans[i].start <= hidden.end; i++ {
			hidden.end = max(hidden.end, spans[i].end)
		}
		masked = appendMarks(append(masked, text.Bytes[copied:hidden.start]...), text.Bytes[hidden.start:hidden.end])
		copied = hidden.end
	}
	return &textfile.Text{Bytes: append(masked, text.Bytes[copied:]...), Lossy: text.Lossy}
}

// appendMarks writes one mark for each line of a value, and keeps the white space around it.
func appendMarks(masked, value []byte) []byte {
	for line := range bytes.Lines(value) {
		masked = append(masked, line[:indentOf(line)]...)
		if len(textfile.TrimLineEnd(line)) > indentOf(line) {
			masked = append(masked, Mark...)
		}
		masked = append(masked, line[len(textfile.TrimLineEnd(line)):]...)
	}
	return masked
}

func indentOf(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " \t")) }

// urlSecrets finds the password in scheme://user:password@host, and the token in https://token@host.
func urlSecrets(text []byte) (spans []span) {
	// A user's name is shorter than any token.
	const shortestToken = 20
	for at := 0; ; {
		found := bytes.Index(text[at:], []byte("://"))
		if found < 0 {
			return spans
		}
		start := at + found + len("://")
		at = start + lengthUntil(text[start:], "/ \t\r\n\"'<>")
		end := bytes.LastIndexByte(text[start:at], '@')
		if end < 0 {
			continue
		}
		if colon := bytes.IndexByte(text[start:start+end], ':'); colon >= 0 {
			spans = appendValue(spans, text, span{start + colon + 1, start + end})
		} else if end >= shortestToken {
			spans = appendValue(spans, text, span{start, start + end})
		}
	}
}

// lengthUntil counts the bytes before the first of stops, or all of them.
func lengthUntil(text []byte, stops string) int {
	if at := bytes.IndexAny(text, stops); at >= 0 {
		return at
	}
	return len(text)
}

// appendValue passes over a value that gives nothing away.
func appendValue(spans []span, text []byte, value span) []span {
	if isHarmless(string(bytes.TrimSpace(text[value.start:value.end]))) {
		return spans
	}
	return append(spans, value)
}
