package main

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"
)

// kindFiles has one file for each kind of question. A question begins with "CORPUS: TEXT", and its indented
// lines each begin with one of these words:
//
//	call   the one MCP call that should answer it: a tool, and its arguments as JSON
//	shell  a command that an agent could write without knowing the answer; each counts as one call
//	text   a text that both answers must hold, however it is spaced
//	texts  a command that may know the answer, and prints such texts, one on a line
//	sites  a command that may know the answer, and prints PATH:LINE for each place that both answers must name
//
//go:embed kinds/*.txt
var kindFiles embed.FS

type question struct {
	// name is the kind and a number from 1, such as "fields/2".
	name, kind, corpus, text string

	tool      string
	arguments map[string]any
	shell     []string

	texts, textCommands, siteCommands []string
}

func loadQuestions() ([]*question, error) {
	files, err := kindFiles.ReadDir("kinds")
	if err != nil {
		return nil, err
	}
	var all []*question
	for _, file := range files {
		content, err := kindFiles.ReadFile(path.Join("kinds", file.Name()))
		if err != nil {
			return nil, err
		}
		questions, err := parseKind(strings.TrimSuffix(file.Name(), ".txt"), string(content))
		if err != nil {
			return nil, err
		}
		all = append(all, questions...)
	}
	return all, nil
}

func parseKind(kind, content string) ([]*question, error) {
	var questions []*question
	for line := range strings.Lines(content) {
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == "" || line[0] == '#':
		case line[0] != ' ':
			corpus, text, _ := strings.Cut(trimmed, ": ")
			name := fmt.Sprintf("%s/%d", kind, len(questions)+1)
			questions = append(questions, &question{name: name, kind: kind, corpus: corpus, text: text})
		case len(questions) == 0:
			return nil, fmt.Errorf("%s: %q comes before any question", kind, trimmed)
		default:
			q := questions[len(questions)-1]
			if err := q.add(trimmed); err != nil {
				return nil, fmt.Errorf("%s: %w", q.name, err)
			}
		}
	}
	for _, q := range questions {
		checks := len(q.texts) + len(q.textCommands) + len(q.siteCommands)
		if q.tool == "" || len(q.shell) == 0 || checks == 0 {
			return nil, fmt.Errorf("%s needs a call, a shell command and a fact", q.name)
		}
	}
	return questions, nil
}

func (q *question) add(line string) error {
	word, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
	switch word {
	case "call":
		if q.tool != "" {
			return errors.New("a question has only one call")
		}
		tool, arguments, _ := strings.Cut(rest, " ")
		q.tool = tool
		return json.Unmarshal([]byte(arguments), &q.arguments)
	case "shell":
		q.shell = append(q.shell, rest)
	case "text":
		q.texts = append(q.texts, rest)
	case "texts":
		q.textCommands = append(q.textCommands, rest)
	case "sites":
		q.siteCommands = append(q.siteCommands, rest)
	default:
		return fmt.Errorf("no line may begin with %q", word)
	}
	return nil
}
