package mcp

import (
	"fmt"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// effect is what a tool may do to the user's files and notes.
type effect int

const (
	reads effect = iota
	// writesNotes tools stay in the read-only set, which is about source files.
	writesNotes
	writesFiles
)

// tool is one MCP tool. run writes its answer to the call's writer.
type tool struct {
	name, description string
	params            []param
	effect            effect
	// standalone tools choose their own project, so the server's is not opened for them.
	standalone bool
	run        func(*call) error
}

// param is one argument. Schemas are written by hand, flat and with one type a field, because hosts reject more.
type param struct {
	name, kind, description string
	choices                 []string
	isRequired              bool
}

func text(name, description string, choices ...string) param {
	return param{name: name, kind: "string", description: description, choices: choices}
}

func integer(name, description string) param {
	return param{name: name, kind: "integer", description: description}
}

func boolean(name, description string) param {
	return param{name: name, kind: "boolean", description: description}
}

func (p param) required() param {
	p.isRequired = true
	return p
}

// The server's instructions explain these once for all tools.
var (
	revParam         = text("rev", "")
	maxTokensParam   = integer("max_tokens", "")
	limitParam       = integer("limit", "")
	cursorParam      = text("cursor", "")
	filePatternParam = text("file_pattern", "")
)

func (t *tool) describe() *sdk.Tool {
	properties := map[string]any{}
	schema := map[string]any{"type": "object", "properties": properties}
	var required []string
	for _, p := range t.params {
		property := map[string]any{"type": p.kind}
		if p.kind == "array" {
			property["items"] = map[string]any{"type": "string"}
		}
		if p.description != "" {
			property["description"] = p.description
		}
		if p.choices != nil {
			property["enum"] = p.choices
		}
		properties[p.name] = property
		if p.isRequired {
			required = append(required, p.name)
			schema["required"] = required
		}
	}
	annotations := &sdk.ToolAnnotations{ReadOnlyHint: t.effect == reads, IdempotentHint: t.effect == reads}
	if t.effect != reads {
		annotations.DestructiveHint = new(true)
	}
	return &sdk.Tool{Name: t.name, Description: t.description, InputSchema: schema, Annotations: annotations}
}

func toolSet(name string) ([]*tool, error) {
	own := slices.Concat(exploreTools, readTools, searchTools, referenceTools, projectTools, historyTools)
	switch name {
	case "", "default":
		return own, nil
	case "read-only":
		return slices.DeleteFunc(own, func(t *tool) bool { return t.effect == writesFiles }), nil
	case "pitlane":
		return pitlaneTools, nil
	case "all":
		return append(own, pitlaneTools...), nil
	}
	return nil, fmt.Errorf("no tool set %q: use default, read-only, pitlane or all", name)
}
