// Package routes finds the URLs that a project serves, for any language. It runs the sketches of the files that use
// a web framework, far enough to see where each router goes: into variables, fields, functions and other files.
// What a call on a router means is for a Framework to say, and those are in the languages' folders.
package routes

import (
	"slices"
	"strconv"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/sketch"
)

// Support is what a language brings.
type Support struct {
	// Draw must be called "drawSketch": the digest under which sketches are stored starts from that name.
	Draw sketch.Drawer
	// Frameworks are those of its base if it gives none.
	Frameworks func() []*Framework
}

// Framework is one way to declare routes. Lists of words are separated by spaces.
type Framework struct {
	Name string
	// A file uses the framework if it mentions one of Clues and, unless Imports is empty, imports a module that
	// starts with one of those. It also does if Files accepts its path.
	Clues, Imports string
	Files          func(path string) bool

	// Makers are the functions that Call is asked about in such a file, by their last name.
	// Verbs are the methods that it is asked about wherever they are called on one of the framework's routers.
	// Any other method gives the router itself.
	Makers, Verbs string
	// Call gives what a call returns. It may give nil, and for a verb that means the router.
	Call func(c *Call) *Value
	// Types are the written types of parameters that take a router, and Params the usual names of those with no type.
	Types, Params string
	// Declare is told of each class and function of a file that uses the framework.
	Declare func(declared *Value)
	// Read is told of each such file.
	Read func(f *File)
	// ByPath is set if it is for Read to say whether such a file counts, and to open it.
	ByPath bool

	// AppsNest is set if an application and a part of one are made alike, so that only a mount tells them apart.
	AppsNest bool

	Syntax  Syntax
	Joining Joining
	// IgnoresCase is set if URLs match in any case.
	IgnoresCase bool
}

// These stand beside HTTP's methods, for a route that takes all of them and for one that opens a WebSocket.
const (
	Any       = "ANY"
	WebSocket = "WS"
)

// MethodNamed gives the HTTP method that a word such as "get" or "all" stands for, or nothing.
func MethodNamed(word string) string {
	switch upper := strings.ToUpper(word); {
	case Among(upper, "GET POST PUT PATCH DELETE HEAD OPTIONS TRACE CONNECT"):
		return upper
	case upper == Any || upper == "ALL" || upper == "*":
		return Any
	}
	return ""
}

// Among reports whether a word is one of a list that is separated by spaces.
func Among(word, words string) bool {
	for other := range strings.FieldsSeq(words) {
		if other == word {
			return true
		}
	}
	return false
}

// Symbol is a definition: an index into the outline of the file at Path. An Index of -1 stands for the file.
type Symbol struct {
	Path  string
	Index int
}

// Exists is false of the zero Symbol.
func (s Symbol) Exists() bool { return s.Path != "" }

// Key names the symbol among a router's settings, or for File.Shared.
func (s Symbol) Key() string { return strconv.Itoa(s.Index) + " " + s.Path }

// SymbolOfKey reverses Key.
func SymbolOfKey(key string) Symbol {
	number, path, _ := strings.Cut(key, " ")
	index, _ := strconv.Atoi(number)
	return Symbol{path, index}
}

// Place is a line of a file.
type Place struct {
	Path string
	Line int
}

// Project is the code in one family of languages. Its methods give empty answers once Err is set.
type Project interface {
	Err() error
	// Paths lists, in order, the files that keep accepts.
	Paths(keep func(path string) bool) []string
	// Wanted is false of the files that are read only if other code leads to them.
	Wanted(path string) bool
	WantedMentioning(name string) []string
	Defining(name string) []string
	Outline(path string) *facts.Outline
	Sketch(path string) *sketch.Node
	// Text is empty if there is no such file. It may be in any language.
	Text(path string) string

	// Meaning gives what the name at a position stands for, and Module the file that an import leads to.
	Meaning(path string, line, column int) Symbol
	Module(from, spelled string) string
	// Users gives the references to a symbol, or the imports of a file.
	Users(s Symbol) []Place
	Writes(s Symbol) []Place
	Supertypes(s Symbol) []Symbol
	Implementations(s Symbol) []Symbol
}

// Call is a call, or an annotation, with its arguments.
type Call struct {
	File *File
	Node *sketch.Node
	// Name is the callee's last name.
	Name string
	// Receiver is what stands before that, if anything does. Router is set for a verb.
	Receiver *Value
	Router   *Router
	// Args are the arguments that have no name.
	Args []*Value

	named     []*Value
	framework *Framework
}

// Is reports whether the callee has one of the names.
func (c *Call) Is(names string) bool { return Among(c.Name, names) }

// Arg gives the argument at a position, which counts from the end if it is negative, or else with one of the names.
func (c *Call) Arg(position int, names ...string) *Value {
	if position < 0 {
		position += len(c.Args)
	}
	if position >= 0 && position < len(c.Args) {
		return c.Args[position]
	}
	return c.Named(names...)
}

// Named gives the argument that has one of the names, or nil.
func (c *Call) Named(names ...string) *Value {
	i := slices.IndexFunc(c.named, func(pair *Value) bool { return slices.Contains(names, pair.Node.Text) })
	if i < 0 {
		return nil
	}
	return c.named[i].Of
}

// Pairs gives the arguments that have a name. The Node of each has the name, and Of the value.
func (c *Call) Pairs() []*Value { return c.named }

// Unknown gives a result that is known only at run time, under a name for replies.
func (c *Call) Unknown(name string) *Value {
	return &Value{Node: &sketch.Node{Kind: sketch.Param, Text: name}, File: c.File}
}

// NewRouter makes a router that serves nothing until it is mounted.
func (c *Call) NewRouter(prefix string) *Router {
	return &Router{Framework: c.framework, Prefix: prefix}
}

// NewApp makes a router that needs no mount.
func (c *Call) NewApp() *Router { return &Router{Framework: c.framework, IsRoot: true} }

// Add declares a route here, for one method or for several that are separated by spaces.
func (c *Call) Add(r *Router, methods, path string, handler Handler) {
	c.File.Add(r, int(c.Node.Line), methods, path, handler)
}

// MountOrAdd mounts a router under a prefix. Anything else becomes the handler of all below the prefix, which the
// framework spells as rest, so that a mount which could not be followed still shows.
func (c *Call) MountOrAdd(r *Router, prefix, rest string, mounted *Value) {
	if child := mounted.Wrapped(); child != nil {
		r.Mount(prefix, child)
		return
	}
	if given := mounted.local(); given != nil && given.owner != nil && given.owner.Node.Text != "" {
		c.File.m.mounters[given.owner.Node.Text] = true
		c.File.m.spread(given.owner.Symbol())
	}
	handler := mounted.Handler()
	c.Add(r.Group(prefix), Any, rest, handler)
	isLibrary := mounted.local().Is(sketch.Call) && !handler.Symbol.Exists()
	if r.Framework.AppsNest && !isLibrary {
		c.File.m.unfollowed = append(c.File.m.unfollowed, r)
	}
}
