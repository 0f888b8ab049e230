package mcp

import (
	"slices"
	"strings"
)

// kind is the sort of value that a parameter takes.
type kind int

const (
	kindText kind = iota
	kindInteger
	kindBoolean
	kindTexts
	kindObjects
)

// schemaTypes are the names of the kinds in JSON Schema.
var schemaTypes = [...]string{
	kindText: "string", kindInteger: "integer", kindBoolean: "boolean", kindTexts: "array", kindObjects: "array",
}

// param declares one argument of a tool. A call with an argument that is not declared is refused.
type param struct {
	name, description string
	kind              kind
	// spellings are other tools' names for the same argument. They are accepted, but not listed.
	spellings []string
	// choices are the values allowed, if not all are. unlistedChoices are allowed as well.
	choices, unlistedChoices []string
	// fields are the arguments of each object in a list of objects.
	fields []param

	isRequired, isUnlisted bool
}

func text(name, description string, choices ...string) param {
	return param{name: name, kind: kindText, description: description, choices: choices}
}

func integer(name, description string) param {
	return param{name: name, kind: kindInteger, description: description}
}

func boolean(name, description string) param {
	return param{name: name, kind: kindBoolean, description: description}
}

// texts declares a list of strings.
func texts(name, description string) param {
	return param{name: name, kind: kindTexts, description: description}
}

// objects declares a list of objects, each of which is checked against fields as a call is against its parameters.
func objects(name, description string, fields ...param) param {
	return param{name: name, kind: kindObjects, description: description, fields: fields}
}

func (p param) required() param {
	p.isRequired = true
	return p
}

// unlisted keeps a rare argument out of the tool list, for which every conversation pays. docs/tools.md must name it.
func (p param) unlisted() param {
	p.isUnlisted = true
	return p
}

// spelled adds other names for the argument. There is no need to add its camelCase form.
func (p param) spelled(spellings ...string) param {
	p.spellings = slices.Concat(p.spellings, spellings)
	return p
}

// alsoChoosing allows more values than the list shows.
func (p param) alsoChoosing(choices ...string) param {
	p.unlistedChoices = choices
	return p
}

// The server's instructions explain these once for all tools.
var (
	revParam         = text("rev", "")
	maxTokensParam   = integer("max_tokens", "")
	limitParam       = integer("limit", "")
	cursorParam      = text("cursor", "")
	filePatternParam = text("file_pattern", "").spelled("glob")
)

// These are declared once, so that every tool takes the same spellings. The hook, which must know what file a call
// names, knows them too.
var (
	filePathParam = text("file_path", "").spelled("path")
	symbolIDParam = text("symbol_id", "").spelled("symbol")
	symbolParam   = text("symbol", "").spelled("symbol_id")
)

// everyToolTakes holds the arguments that a tool takes without declaring them. Claude Code's hook adds session_id.
var everyToolTakes = []param{maxTokensParam.unlisted(), text("session_id", "").unlisted()}

// addedByHosts are the arguments that hosts put into calls for their own use: Gemini CLI, Cline and n8n, in that order.
var addedByHosts = []string{"wait_for_previous", "task_progress", "toolCallId"}

func (p param) described(description string) param {
	p.description = description
	return p
}

func (p param) names() []string { return append([]string{p.name}, p.spellings...) }

// findParam gives the parameter that a caller's name stands for.
func findParam(params []param, name string) (param, bool) {
	at := slices.IndexFunc(params, func(p param) bool { return p.name == name })
	if at < 0 {
		folded := foldName(name)
		isSame := func(known string) bool { return foldName(known) == folded }
		at = slices.IndexFunc(params, func(p param) bool { return slices.ContainsFunc(p.names(), isSame) })
	}
	if at < 0 {
		return param{}, false
	}
	return params[at], true
}

// foldName makes file_path and filePath the same.
func foldName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// objectSchema is flat and has one type a field, because hosts reject more.
func objectSchema(params []param) map[string]any {
	properties := map[string]any{}
	schema := map[string]any{"type": "object", "properties": properties}
	var required []string
	for _, p := range params {
		if !p.isUnlisted {
			properties[p.name] = p.schema()
		}
		if p.isRequired {
			required = append(required, p.name)
			schema["required"] = required
		}
	}
	return schema
}

func (p param) schema() map[string]any {
	schema := map[string]any{"type": schemaTypes[p.kind]}
	switch p.kind {
	case kindTexts:
		schema["items"] = map[string]any{"type": "string"}
	case kindObjects:
		schema["items"] = objectSchema(p.fields)
	}
	if p.description != "" {
		schema["description"] = p.description
	}
	if p.choices != nil {
		schema["enum"] = p.choices
	}
	return schema
}
