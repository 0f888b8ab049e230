// Package jdk knows the supertypes and the members of the JDK's common types.
//
// types.txt has a line for each type: its name, its package and its supertypes. The type's members follow, each
// after a tab: a name, a Sort, a type, and a method's parameters. "[T" is an array, "$0" is the type's first type
// parameter, "%0" is the method's, and "?" is any type. A bounded wildcard is written as its bound.
package jdk

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed types.txt
var table string

// Type is a class or an interface. Other types are spelled as in types.txt.
type Type struct {
	Package string
	Supers  []string
	members string
}

// Sort says what a member is.
type Sort string

// The sorts, apart from that of a plain method. Only the methods of interfaces count as Abstract.
const (
	Field    Sort = "field"
	Abstract Sort = "abstract"
	Variadic Sort = "variadic"
)

// Member is a field or a method.
type Member struct {
	Name       string
	Sort       Sort
	Type       string
	Parameters []string
}

var types = sync.OnceValue(func() map[string]*Type {
	byName := map[string]*Type{}
	var current *Type
	start, offset := 0, 0
	for line := range strings.Lines(table) {
		offset += len(line)
		switch line[0] {
		case '#':
		case '\t':
			current.members = table[start-1 : offset]
		default:
			words := strings.Fields(line)
			current, start = &Type{Package: words[1], Supers: words[2:]}, offset
			byName[words[0]] = current
		}
	}
	return byName
})

// Named gives the type with a simple name, or nil if it is not listed. All supertypes of a listed type are listed.
func Named(name string) *Type { return types()[name] }

// Members gives the type's own members that have a name, or all of them if the name is empty.
func (t *Type) Members(name string) (found []Member) {
	prefix := "\t"
	if name != "" {
		prefix += name + " "
	}
	first := strings.Index(t.members, prefix)
	if first < 0 {
		return nil
	}
	for line := range strings.Lines(t.members[first:]) {
		if !strings.HasPrefix(line, prefix) {
			break
		}
		words := strings.Fields(line)
		found = append(found, Member{words[0], Sort(words[1]), words[2], words[3:]})
	}
	return found
}
