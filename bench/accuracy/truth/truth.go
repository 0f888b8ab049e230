// Package truth reads the file in which an oracle records what a compiler found in a repository.
//
// Each row is a kind and its fields, separated by tabs, in any order. A PLACE is three fields: a path from the
// repository's root, a line and a column. Both count from 1, and the column is in characters. A KEY is any text that
// stands for one definition. A key that no row defines belongs to a library.
//
//	commit      HASH             the commit that was compiled
//	file        PATH             the compiler saw this file
//	uncompiled  PATH             it did not see this one
//	skip        PATH FIRST LAST  nor these lines, such as an inactive #if
//	function    KEY PLACE NAME   something that can be called: a function, method, constructor or class
//	field       KEY PLACE NAME   a field of a named type
//	other       KEY PLACE NAME   any other definition, of which only the symbol is looked for
//	part        KEY PLACE NAME   a further declaration of it, such as a prototype or an overload's signature
//	call        KEY PLACE        a call
//	read, write KEY PLACE        a use of a field
//	use         KEY PLACE        one that may be taken for either, such as &x.f or x.f[0] = 1
//	optional    KEY PLACE        a site that is neither demanded nor wrong, such as an implicit call
//	unknown     NAME PLACE       a name that the compiler could not bind
//	indirect    PLACE            a call of a value: a variable, a field or a table's entry
//	stored      KEY              this function is used as a value somewhere
//	override    KEY KEY          the first overrides or implements the second
package truth

import (
	"fmt"
	"strconv"
	"strings"
)

// The kinds of definitions and of sites.
const (
	Function = "function"
	Field    = "field"
	Other    = "other"

	Call     = "call"
	Read     = "read"
	Write    = "write"
	Use      = "use"
	Optional = "optional"
)

// Line is a line of a file.
type Line struct {
	Path   string
	Number int
}

func (l Line) String() string { return fmt.Sprintf("%s:%d", l.Path, l.Number) }

// Place is where a name starts.
type Place struct {
	Line
	Column int
}

// Site is one mention of a definition.
type Site struct {
	Kind string
	Place
}

// Definition is what one key stands for. A library's has no Kind, Name or Places.
type Definition struct {
	Key, Kind, Name string
	// Places has the definition itself, then its other parts.
	Places []Place
	Sites  map[Line][]Site
	// Stored is set for a function that is used as a value.
	Stored bool
	// Bases are what it overrides, and Overrides what overrides it.
	Bases, Overrides []*Definition
}

// Name is a name on a line.
type Name struct {
	Line
	Text string
}

// Truth is a whole file.
type Truth struct {
	Commit      string
	Files       map[string]bool
	Uncompiled  []string
	Skipped     map[Line]bool
	Definitions map[string]*Definition
	Unknown     map[Name]bool
	Indirect    map[Line]bool
}

// shapes gives the fields of each kind of row: t for text and n for a number.
var shapes = map[string]string{
	"commit": "t", "file": "t", "uncompiled": "t", "skip": "tnn",
	Function: "ttnnt", Field: "ttnnt", Other: "ttnnt", "part": "ttnnt",
	Call: "ttnn", Read: "ttnn", Write: "ttnn", Use: "ttnn", Optional: "ttnn",
	"unknown": "ttnn", "indirect": "tnn", "stored": "t", "override": "tt",
}

// Parse reads the text of a truth file.
func Parse(text string) (*Truth, error) {
	t := &Truth{
		Files: map[string]bool{}, Skipped: map[Line]bool{}, Definitions: map[string]*Definition{},
		Unknown: map[Name]bool{}, Indirect: map[Line]bool{},
	}
	for row := range strings.Lines(text) {
		fields := strings.Split(strings.TrimRight(row, "\r\n"), "\t")
		numbers, ok := numbersOf(fields[1:], shapes[fields[0]])
		if !ok {
			return nil, fmt.Errorf("malformed row %q", row)
		}
		t.add(fields[0], fields[1:], numbers)
	}
	return t, nil
}

func numbersOf(fields []string, shape string) (numbers []int, ok bool) {
	if shape == "" || len(fields) != len(shape) {
		return nil, false
	}
	for i, field := range fields {
		if shape[i] == 'n' {
			number, err := strconv.Atoi(field)
			if err != nil {
				return nil, false
			}
			numbers = append(numbers, number)
		}
	}
	return numbers, true
}

func (t *Truth) add(kind string, fields []string, numbers []int) {
	place := func() Place { return Place{Line{fields[1], numbers[0]}, numbers[1]} }
	switch kind {
	case "commit":
		t.Commit = fields[0]
	case "file":
		t.Files[fields[0]] = true
	case "uncompiled":
		t.Uncompiled = append(t.Uncompiled, fields[0])
	case "skip":
		for number := numbers[0]; number <= numbers[1]; number++ {
			t.Skipped[Line{fields[0], number}] = true
		}
	case Function, Field, Other:
		d := t.definition(fields[0])
		d.Kind, d.Name = kind, fields[4]
		d.Places = append([]Place{place()}, d.Places...)
	case "part":
		d := t.definition(fields[0])
		d.Places = append(d.Places, place())
	case Call, Read, Write, Use, Optional:
		d, site := t.definition(fields[0]), Site{kind, place()}
		d.Sites[site.Line] = append(d.Sites[site.Line], site)
	case "unknown":
		t.Unknown[Name{place().Line, fields[0]}] = true
	case "indirect":
		t.Indirect[Line{fields[0], numbers[0]}] = true
	case "stored":
		t.definition(fields[0]).Stored = true
	case "override":
		lower, upper := t.definition(fields[0]), t.definition(fields[1])
		lower.Bases, upper.Overrides = append(lower.Bases, upper), append(upper.Overrides, lower)
	}
}

func (t *Truth) definition(key string) *Definition {
	if t.Definitions[key] == nil {
		t.Definitions[key] = &Definition{Key: key, Sites: map[Line][]Site{}}
	}
	return t.Definitions[key]
}

// Demanded gives the sites on a line that must be listed: calls for a function, and reads and writes for a field.
func (d *Definition) Demanded(line Line) []Site {
	var sites []Site
	for _, site := range d.Sites[line] {
		if site.Kind != Optional && (site.Kind == Call) == (d.Kind != Field) {
			sites = append(sites, site)
		}
	}
	return sites
}

// Family gives all that the definition overrides and all that overrides it, directly or not.
func (d *Definition) Family() map[*Definition]bool {
	family := map[*Definition]bool{}
	var walk func(from *Definition, next func(*Definition) []*Definition)
	walk = func(from *Definition, next func(*Definition) []*Definition) {
		for _, relative := range next(from) {
			if relative != d && !family[relative] {
				family[relative] = true
				walk(relative, next)
			}
		}
	}
	walk(d, func(from *Definition) []*Definition { return from.Bases })
	walk(d, func(from *Definition) []*Definition { return from.Overrides })
	return family
}
