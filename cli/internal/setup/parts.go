package setup

import (
	_ "embed" // for guidanceText
	"encoding/json"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"codetree/cli/internal/confedit"
)

// A part is one thing that a host needs in one file.
type part struct {
	// The part goes into the first of files that exists, or else into create, if that is set.
	files  []string
	create string
	// Both leave a file as it is if there is nothing to do.
	add, remove func(*file) error
	// command gives the command line in a server entry's file, or nil. Other parts have none.
	command func(text string) []string
}

func ifPresent(p part) part { return orCreate("", p) }

func orCreate(name string, p part) part {
	p.create = name
	return p
}

const serverName = "codetree"

var guidanceBlock = confedit.Block{Begin: "<!-- codetree:begin -->", End: "<!-- codetree:end -->"}

//go:embed guidance.md
var guidanceText string

// guidance is a block of advice for the model. frontMatter starts the file if it is new.
func guidance(frontMatter string, files ...string) part {
	if frontMatter != "" {
		frontMatter = "---\n" + frontMatter + "\n---\n"
	}
	return part{
		files: files, create: files[0],
		add: func(f *file) (err error) {
			if f.text == "" {
				f.text = frontMatter
			}
			f.text, err = guidanceBlock.Set(f.text, guidanceText)
			return err
		},
		remove: func(f *file) error {
			rest, err := guidanceBlock.Remove(f.text)
			if rest != f.text && strings.ReplaceAll(rest, "\r\n", "\n") == frontMatter {
				rest = ""
			}
			f.text = rest
			return err
		},
	}
}

// editJSON leaves the text alone unless edit changes a value, and blank if edit empties a file that init made.
func editJSON(edit func(*file, *confedit.JSON) error) func(*file) error {
	return func(f *file) error {
		doc, err := confedit.ParseJSON(f.text)
		if err != nil {
			return err
		}
		before := doc.String()
		if err := edit(f, doc); err != nil || doc.String() == before {
			return err
		}
		f.text = doc.String()
		if doc.IsEmpty() && !f.predatesInit {
			f.text = ""
		}
		return nil
	}
}

// jsonServer is the MCP entry, under key.
func jsonServer(key, entry string, files ...string) part {
	var ours any
	if err := json.Unmarshal([]byte(entry), &ours); err != nil {
		panic(err)
	}
	return part{
		files: files, create: files[0],
		add: editJSON(func(f *file, doc *confedit.JSON) error {
			f.checkEntry(doc.Get(key, serverName))
			f.checkStrict(doc)
			return doc.Add([]string{key, serverName}, entry)
		}),
		remove: editJSON(func(f *file, doc *confedit.JSON) error {
			if f.mayRemoveEntry(doc.Get(key, serverName), ours) {
				doc.Remove(key, serverName)
			}
			return nil
		}),
		command: func(text string) []string {
			doc, err := confedit.ParseJSON(text)
			if err != nil {
				return nil
			}
			return commandOf(doc.Get(key, serverName))
		},
	}
}

// tomlServer is the MCP entry, under table.
func tomlServer(table, name string) part {
	const lines = "command = \"codetree\"\nargs = [\"serve\"]\n"
	keys := []string{table, serverName}
	entryIn := func(text string) any {
		entry, _ := confedit.TOMLValue(text, keys...)
		return entry
	}
	return part{
		files: []string{name}, create: name,
		add: func(f *file) (err error) {
			f.checkEntry(entryIn(f.text))
			f.text, err = confedit.TOMLAdd(f.text, keys, lines)
			return err
		},
		remove: func(f *file) error {
			ours, _ := confedit.TOMLValue(lines)
			entry, err := confedit.TOMLValue(f.text, keys...)
			if f.mayRemoveEntry(entry, ours) {
				f.text, err = confedit.TOMLRemove(f.text, keys)
			}
			return err
		},
		command: func(text string) []string { return commandOf(entryIn(text)) },
	}
}

// commandOf joins a server entry's command, which is a string or a list, and its arguments.
func commandOf(entry any) (words []string) {
	fields, _ := entry.(map[string]any)
	for _, value := range []any{fields["command"], fields["args"]} {
		list, isList := value.([]any)
		if !isList && value != nil {
			list = []any{value}
		}
		for _, word := range list {
			words = append(words, fmt.Sprint(word))
		}
	}
	return words
}

// runsServer reports whether a command line is `codetree serve`, with any path and options.
func runsServer(command []string) bool {
	return len(command) > 1 && slices.Contains(command, "serve") &&
		strings.TrimSuffix(path.Base(strings.ReplaceAll(command[0], `\`, "/")), ".exe") == serverName
}

func (f *file) checkEntry(entry any) {
	if entry != nil && !runsServer(commandOf(entry)) {
		f.warn("its codetree entry does not run `codetree serve`, and was kept; delete the entry and " +
			"run `codetree init`")
	}
}

func (f *file) mayRemoveEntry(entry, ours any) bool {
	same := reflect.DeepEqual(entry, ours)
	if entry != nil && !same {
		f.warn("its codetree entry is not the one that init writes, and was kept; delete it by hand")
	}
	return same
}

func (f *file) checkStrict(doc *confedit.JSON) {
	if !doc.IsStrict() && (f.name == claudeSettings || f.name == ".mcp.json") {
		f.warn("Claude Code ignores this whole file while it has a comment or a trailing comma; take them out")
	}
}
