package pattern

import (
	"strings"
	"testing"
	"unicode/utf8"

	"codetree/internal/lang/table"
)

func FuzzPatterns(f *testing.F) {
	for _, c := range matchCases {
		f.Add(c[0], c[1], c[1], c[2])
	}
	for _, c := range rewriteCases {
		f.Add(c[0], c[1], c[2], c[3])
	}
	f.Fuzz(func(t *testing.T, extension, pattern, template, code string) {
		_, isLanguage := table.LanguageNamed(extension)
		// The code is always decoded text, with LF.
		if !isLanguage || !utf8.ValidString(code) || strings.Contains(code, "\r") {
			return
		}
		p, dialect, err := compileFor(extension, pattern)
		if err != nil {
			return
		}
		code += "\n"
		found, _ := p.Find(t.Context(), dialect, code)
		for _, m := range found {
			if !strings.Contains(code, m.Text) {
				t.Fatalf("the match %q is not in the code", m.Text)
			}
		}
		got := rewrite(t.Context(), extension, pattern, template, code)
		if len(found) == 0 && got != code && !strings.HasPrefix(got, "!") {
			t.Fatalf("code without a match became %q", got)
		}
	})
}
