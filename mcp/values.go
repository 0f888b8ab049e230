package mcp

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"codetree/internal/base/textfile"
)

// convert gives a value of the parameter's kind, or nil for one that stands for nothing. Models often send "20" for
// 20 and "" for nothing, so those are accepted.
func (p param) convert(raw json.RawMessage) (any, error) {
	isFreeText := p.kind == kindText && p.choices == nil
	if isNull(raw) || string(raw) == `""` && !isFreeText {
		return nil, nil
	}
	switch p.kind {
	case kindTexts:
		return p.convertTexts(raw)
	case kindObjects:
		return p.convertObjects(raw)
	}
	given, isScalar := scalarText(raw)
	switch {
	case !isScalar:
		return nil, p.wrongType()
	case isFreeText:
		return given, nil
	case p.kind == kindText:
		return p.choose(given)
	case p.kind == kindBoolean:
		truth, err := strconv.ParseBool(strings.TrimSpace(given))
		if err != nil {
			return nil, p.wrongType()
		}
		return truth, nil
	}
	number, isInteger := parseInteger(given)
	if !isInteger {
		return nil, p.wrongType()
	}
	if number < 0 {
		return nil, fmt.Errorf("%s cannot be negative", p.name)
	}
	return number, nil
}

func (p param) wrongType() error {
	return fmt.Errorf("%s must be of type %s", p.name, schemaTypes[p.kind])
}

func (p param) choose(given string) (any, error) {
	choice := strings.ToLower(given)
	if slices.Contains(p.choices, choice) || slices.Contains(p.unlistedChoices, choice) {
		return choice, nil
	}
	return nil, fmt.Errorf("no %s %q: use one of %s",
		p.name, textfile.Shorten(given, maxQuotedBytes), strings.Join(p.choices, ", "))
}

func (p param) convertTexts(raw json.RawMessage) (any, error) {
	var list []string
	for _, item := range itemsOf(raw) {
		given, isScalar := scalarText(item)
		if !isScalar {
			return nil, fmt.Errorf("%w, with a string for each item", p.wrongType())
		}
		list = append(list, given)
	}
	return list, nil
}

func (p param) convertObjects(raw json.RawMessage) (any, error) {
	var list []arguments
	for i, item := range itemsOf(raw) {
		if item[0] != '{' {
			return nil, fmt.Errorf("%w, with an object for each item", p.wrongType())
		}
		object, err := parseArguments(item, p.fields)
		if err != nil {
			return nil, fmt.Errorf("item %d of %s: %w", i+1, p.name, err)
		}
		list = append(list, object)
	}
	return list, nil
}

// itemsOf takes a lone value for a list of one. It also reads a list that a host has sent as a string of JSON.
func itemsOf(raw json.RawMessage) (items []json.RawMessage) {
	list := raw
	var quoted string
	// A glob such as [12] is valid JSON too, but it has no quotes.
	if json.Unmarshal(raw, &quoted) == nil && strings.Contains(quoted, `"`) {
		list = json.RawMessage(quoted)
	}
	if json.Unmarshal(list, &items) != nil {
		return []json.RawMessage{raw}
	}
	return items
}

// scalarText gives a string's content, and a number or a boolean exactly as it was written.
func scalarText(raw json.RawMessage) (given string, isScalar bool) {
	switch raw[0] {
	case '{', '[', 'n':
		return "", false
	case '"':
		err := json.Unmarshal(raw, &given)
		return given, err == nil
	}
	return string(raw), true
}

// parseInteger caps its result, so that sums and products of arguments cannot overflow.
func parseInteger(given string) (int, bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(given), 64)
	if err != nil || number != math.Trunc(number) {
		return 0, false
	}
	return int(max(min(number, math.MaxInt32), math.MinInt32)), true
}
