package mcp

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// arguments are a call's values, checked against the tool's parameters. Models often send "20"
// for 20, or null for nothing, and hooks add keys of their own, so all those are accepted.
type arguments struct{ values map[string]any }

func parseArguments(raw json.RawMessage, params []param) (arguments, error) {
	var a arguments
	if len(raw) > 0 && json.Unmarshal(raw, &a.values) != nil {
		return a, errors.New("arguments must be a JSON object")
	}
	for _, p := range params {
		value := a.values[p.name]
		if value == nil || value == "" && p.kind != "string" {
			delete(a.values, p.name)
			if p.isRequired {
				return a, fmt.Errorf("%s is required", p.name)
			}
			continue
		}
		ok := false
		switch p.kind {
		case "string":
			_, ok = toText(value)
		case "integer":
			var n int
			n, ok = toInteger(value)
			if ok && n < 0 {
				return a, fmt.Errorf("%s cannot be negative", p.name)
			}
		case "boolean":
			_, ok = toBoolean(value)
		case "array":
			_, ok = toList(value)
		}
		if !ok {
			return a, fmt.Errorf("%s must be of type %s", p.name, p.kind)
		}
	}
	return a, nil
}

func (a arguments) has(name string) bool { return a.values[name] != nil }

func (a arguments) text(name string) string {
	s, _ := toText(a.values[name])
	return s
}

func (a arguments) integer(name string) int {
	n, _ := toInteger(a.values[name])
	return n
}

func (a arguments) boolean(name string) bool {
	b, _ := toBoolean(a.values[name])
	return b
}

func (a arguments) list(name string) []string {
	items, _ := toList(a.values[name])
	return items
}

func toText(value any) (string, bool) {
	switch v := value.(type) {
	case string:
		return v, true
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64), true
	case bool:
		return strconv.FormatBool(v), true
	}
	return "", false
}

// toInteger caps its result, so that sums and products of arguments cannot overflow.
func toInteger(value any) (int, bool) {
	s, _ := toText(value)
	n, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	if err != nil || n != math.Trunc(n) {
		return 0, false
	}
	return int(max(min(n, math.MaxInt32), math.MinInt32)), true
}

func toBoolean(value any) (b, ok bool) {
	s, _ := toText(value)
	b, err := strconv.ParseBool(strings.TrimSpace(s))
	return b, err == nil
}

func toList(value any) (items []string, ok bool) {
	values, isList := value.([]any)
	if !isList {
		values = []any{value}
	}
	for _, v := range values {
		s, ok := toText(v)
		if !ok {
			return nil, false
		}
		items = append(items, s)
	}
	return items, true
}
