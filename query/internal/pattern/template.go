package pattern

import (
	"fmt"
	"strings"
)

// Template is the code that takes the place of a pattern's matches.
type Template struct {
	pattern   *Pattern
	text      string
	variables []variable
}

// Template checks a template against the pattern. An empty one deletes the matches.
func (p *Pattern) Template(text string) (*Template, error) {
	t := &Template{pattern: p, text: dedent(text)}
	for _, v := range variablesIn(t.text, p.language.Patterns.Reserved) {
		// In $NAME_suffix the name ends before the underscore.
		if name := strings.TrimRight(v.name, "_"); v.runsOn(t.text) && p.variable(v.name) == nil {
			v.to, v.name = v.to-len(v.name)+len(name), name
		}
		switch written := t.text[v.from:v.to]; {
		case v.captures() && p.variable(v.name) != nil:
			t.variables = append(t.variables, v)
		case v.runsOn(t.text): // It is an ordinary name, such as PHP's $Name.
		case !v.captures():
			return nil, fmt.Errorf("the template has %s, which captures nothing: name it, as in $$$ARGS", written)
		default:
			return nil, fmt.Errorf("the template has %s, which the pattern does not capture", written)
		}
	}
	return t, nil
}
