package mcp

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"codetree/internal/base/spelling"
	"codetree/internal/base/textfile"
)

// maxQuotedBytes bounds how much of a caller's name or value an error repeats.
const maxQuotedBytes = 80

// arguments are a call's values, each under its parameter's own name and of its parameter's kind.
type arguments struct{ values map[string]any }

// parseArguments refuses whatever would otherwise go unheeded: an unknown name, a value of the wrong kind, and two
// spellings of one name that disagree.
func parseArguments(raw json.RawMessage, params []param) (arguments, error) {
	a := arguments{values: map[string]any{}}
	members, err := membersOf(raw)
	if err != nil {
		return a, err
	}
	givenAs := map[string]string{}
	for _, m := range members {
		p, known := findParam(params, m.name)
		// Some models write {"": ""} for a call without arguments.
		isBlank := m.name == "" && string(m.value) == `""`
		if isBlank || !known && slices.Contains(addedByHosts, m.name) {
			continue
		}
		if !known {
			return a, unknownArgument(m.name, params)
		}
		value, err := p.convert(m.value)
		if err != nil {
			return a, err
		}
		if value == nil {
			continue
		}
		if earlier, repeated := a.values[p.name]; repeated && !reflect.DeepEqual(earlier, value) {
			return a, fmt.Errorf("%s and %s are the same argument, but their values differ: give only %s",
				givenAs[p.name], m.name, p.name)
		}
		a.values[p.name], givenAs[p.name] = value, m.name
	}
	for _, p := range params {
		if p.isRequired && !a.has(p.name) {
			return a, fmt.Errorf("%s is required", p.name)
		}
	}
	return a, nil
}

// member is one name of a JSON object, with its value.
type member struct {
	name  string
	value json.RawMessage
}

// membersOf keeps the order of an object's members, and those that a map would lose because their name is repeated.
func membersOf(raw json.RawMessage) ([]member, error) {
	if isNull(raw) {
		return nil, nil
	}
	errNoObject := errors.New("arguments must be a JSON object")
	decoder := json.NewDecoder(bytes.NewReader(raw))
	if start, _ := decoder.Token(); start != json.Delim('{') {
		return nil, errNoObject
	}
	var members []member
	for decoder.More() {
		token, _ := decoder.Token()
		name, isName := token.(string)
		var value json.RawMessage
		if !isName || decoder.Decode(&value) != nil {
			return nil, errNoObject
		}
		members = append(members, member{name, value})
	}
	return members, nil
}

func isNull(raw json.RawMessage) bool { return len(raw) == 0 || string(raw) == "null" }

func unknownArgument(name string, params []param) error {
	var listed []string
	for _, p := range params {
		if !p.isUnlisted {
			listed = append(listed, p.name)
		}
	}
	hint := ""
	if nearest := nearestParam(name, params); nearest != "" {
		hint = fmt.Sprintf(" Did you mean %s?", nearest)
	}
	return fmt.Errorf("unknown argument %q, so nothing was done.%s The arguments are %s",
		textfile.Shorten(name, maxQuotedBytes), hint, strings.Join(listed, ", "))
}

// falseFriends are other tools' names whose spelling would suggest the wrong argument.
var falseFriends = map[string]string{"pattern": "query", "maxresults": "limit", "maxlines": "limit"}

// nearestParam prefers a name that is spelled alike, and then one that shares a word, as old_text does with old_string.
func nearestParam(name string, params []param) (nearest string) {
	const sharedWord = 0.2
	folded, best := foldName(name), 0.0
	if meant, known := findParam(params, falseFriends[folded]); known {
		return meant.name
	}
	for _, p := range params {
		for _, known := range p.names() {
			score := spelling.Similarity(folded, foldName(known))
			for word := range strings.SplitSeq(known, "_") {
				if strings.HasPrefix(folded, word) || strings.HasSuffix(folded, word) {
					score += sharedWord
				}
			}
			if score > best {
				nearest, best = p.name, score
			}
		}
	}
	return nearest
}

// has reports whether the caller gave an argument, even as "", 0 or false.
func (a arguments) has(name string) bool { return a.values[name] != nil }

// asksFor reports whether an argument has a value that asks for something. Some models fill in all that they do not
// need with "", 0, false or an empty list.
func (a arguments) asksFor(name string) bool {
	value := reflect.ValueOf(a.values[name])
	if value.Kind() == reflect.Slice {
		return value.Len() > 0
	}
	return value.IsValid() && !value.IsZero()
}

// refuse fails if the caller asks for any of the named arguments, which can have no effect in this call.
// The circumstance completes the sentence, as "with mode=text" does.
func (a arguments) refuse(circumstance string, names ...string) error {
	if at := slices.IndexFunc(names, a.asksFor); at >= 0 {
		return fmt.Errorf("%s has no meaning %s, so nothing was done: leave it out", names[at], circumstance)
	}
	return nil
}

// either gives the text of two arguments that name the same thing, and fails if they name different things.
func (a arguments) either(first, second string) (string, error) {
	if a.asksFor(first) && a.asksFor(second) && a.text(first) != a.text(second) {
		return "", fmt.Errorf("%s and %s differ: give only one of them", first, second)
	}
	return cmp.Or(a.text(first), a.text(second)), nil
}

func (a arguments) text(name string) string         { return valueOf[string](a, name) }
func (a arguments) integer(name string) int         { return valueOf[int](a, name) }
func (a arguments) boolean(name string) bool        { return valueOf[bool](a, name) }
func (a arguments) texts(name string) []string      { return valueOf[[]string](a, name) }
func (a arguments) objects(name string) []arguments { return valueOf[[]arguments](a, name) }

// valueOf gives the zero value for an argument that was left out.
func valueOf[T any](a arguments, name string) T {
	value, _ := a.values[name].(T)
	return value
}
