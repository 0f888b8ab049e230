package main

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

// facts is what an answer must hold. It says nothing of layout, so that replies are free to change theirs.
type facts struct {
	texts []string
	sites []site
}

// site leaves out the file's folder, which a reply may give once for many files.
type site struct{ file, line string }

// factsOf works out a question's facts. run gives a command's output.
func factsOf(q *question, run func(command string) (string, error)) (facts, error) {
	texts, err := linesOf(q.textCommands, run)
	if err != nil {
		return facts{}, err
	}
	places, err := linesOf(q.siteCommands, run)
	f := facts{texts: append(texts, q.texts...)}
	for _, place := range places {
		parts := strings.Split(place, ":")
		if len(parts) < 2 {
			return f, fmt.Errorf("%q is not PATH:LINE", place)
		}
		f.sites = append(f.sites, site{path.Base(parts[0]), parts[1]})
	}
	return f, err
}

func linesOf(commands []string, run func(command string) (string, error)) ([]string, error) {
	var lines []string
	for _, command := range commands {
		output, err := run(command)
		if err != nil {
			return nil, err
		}
		if strings.TrimSpace(output) == "" {
			return nil, fmt.Errorf("%s gives no fact", command)
		}
		lines = append(lines, strings.Split(strings.TrimSpace(output), "\n")...)
	}
	return lines, nil
}

// missingFrom lists the facts that an answer lacks.
func (f facts) missingFrom(answer string) []string {
	var missing []string
	unspaced := withoutSpace(answer)
	for _, text := range f.texts {
		if !strings.Contains(unspaced, withoutSpace(text)) {
			missing = append(missing, strings.TrimSpace(text))
		}
	}
	for _, s := range f.sites {
		// The line's number must stand by itself, somewhere after the file's name.
		named := regexp.MustCompile(`(?s)\b` + regexp.QuoteMeta(s.file) + `\b.*\b` + regexp.QuoteMeta(s.line) + `\b`)
		if !named.MatchString(answer) {
			missing = append(missing, s.file+":"+s.line)
		}
	}
	return missing
}

// size is the floor for an answer: each fact once, with no white space, folder or label.
func (f facts) size() (bytes int) {
	seen := map[string]bool{}
	count := func(key, text string) {
		if !seen[key] {
			seen[key], bytes = true, bytes+len(text)
		}
	}
	for _, text := range f.texts {
		count(withoutSpace(text), withoutSpace(text))
	}
	for _, s := range f.sites {
		count(s.file, s.file)
		count(s.file+":"+s.line, s.line)
	}
	return bytes
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }
