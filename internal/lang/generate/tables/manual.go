package main

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"codetree/internal/lang"
)

// manual is docs/languages.md with its generated tables written anew.
func manual(module fs.FS, languages []*lang.Language) ([]byte, error) {
	content, err := fs.ReadFile(module, manualPath)
	if err != nil {
		return nil, err
	}
	languages = slices.Clone(languages)
	slices.SortFunc(languages, func(a, b *lang.Language) int { return strings.Compare(a.Name, b.Name) })
	kinds := "| Language | Files | Kinds | Exported means |\n|---|---|---|---|\n"
	gaps := "| Language | Not found |\n|---|---|\n"
	for _, l := range languages {
		kinds += fmt.Sprintf("| %s | %s | %s | %s |\n", l.Title, filesOf(l), l.Manual.Kinds, l.Manual.Exported)
		if l.Manual.Gaps != "" {
			gaps += fmt.Sprintf("| %s | %s |\n", l.Title, l.Manual.Gaps)
		}
	}
	page := string(content)
	for name, table := range map[string]string{"languages": kinds, "gaps": gaps} {
		start, end := "<!-- generated: "+name+" -->\n", "<!-- end: "+name+" -->"
		before, rest, _ := strings.Cut(page, start)
		_, after, found := strings.Cut(rest, end)
		if !found {
			return nil, fmt.Errorf("%s needs the lines %q and %q", manualPath, start, end)
		}
		page = before + start + table + end + after
	}
	return []byte(page), nil
}

func filesOf(l *lang.Language) string {
	var names, interpreters []string
	for _, d := range l.Dialects {
		names = appendNew(names, slices.Concat(d.Extensions, d.FileNames)...)
		interpreters = appendNew(interpreters, d.Interpreters...)
	}
	code := func(words []string) string { return "`" + strings.Join(words, "` `") + "`" }
	if len(interpreters) > 0 {
		return code(names) + ", or no extension and a shebang line for " + code(interpreters)
	}
	return code(names)
}
