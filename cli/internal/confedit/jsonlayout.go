package confedit

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// A style is how a JSON file is laid out, so that additions look like the rest.
type style struct{ lineEnd, indent string }

var firstIndent = regexp.MustCompile(`\n([ \t]+)"`)

func styleOf(text string) style {
	s := style{lineEnd: lineEnd(text), indent: "  "}
	if match := firstIndent.FindStringSubmatch(text); match != nil {
		s.indent = match[1]
	}
	return s
}

// An item is a member or an element, seen as the space and comments on each side of it.
type item struct {
	before *hujson.Extra
	// after is not nil on a last item that has a trailing comma.
	after *hujson.Extra
}

// itemsOf also gives what stands before the closing bracket.
func itemsOf(container *hujson.Value) (items []item, closing *hujson.Extra) {
	if object, isObject := container.Value.(*hujson.Object); isObject {
		for i := range object.Members {
			items = append(items, item{&object.Members[i].Name.BeforeExtra, &object.Members[i].Value.AfterExtra})
		}
		return items, &object.AfterExtra
	}
	array := container.Value.(*hujson.Array)
	for i := range array.Elements {
		items = append(items, item{&array.Elements[i].BeforeExtra, &array.Elements[i].AfterExtra})
	}
	return items, &array.AfterExtra
}

// appendItem adds a member to an object, or an element to an array, that lies depth levels down.
func (s style) appendItem(container *hujson.Value, depth int, key, text string) {
	items, closing := itemsOf(container)
	comments, space := splitComments(*closing)
	margin := strings.Repeat(s.indent, depth)
	lead := s.lineEnd + margin + s.indent
	if len(items) > 0 || strings.Contains(space, "\n") {
		*closing = hujson.Extra(space)
	} else {
		*closing = hujson.Extra(s.lineEnd + margin)
	}
	if len(items) > 0 {
		// Follow the last item, unless that would put the new one inside a line comment.
		if _, last := splitComments(*items[len(items)-1].before); comments == "" || strings.Contains(last, "\n") {
			lead = last
		}
	}
	value := s.layOut(text, lead)
	if len(items) > 0 && *items[len(items)-1].after != nil {
		value.AfterExtra = hujson.Extra{}
	}
	// A comment after the last item stays on that item's line.
	before := hujson.Extra(comments + lead)
	switch c := container.Value.(type) {
	case *hujson.Object:
		value.BeforeExtra = hujson.Extra(" ")
		c.Members = append(c.Members, hujson.ObjectMember{
			Name: hujson.Value{BeforeExtra: before, Value: hujson.String(key)}, Value: value,
		})
	case *hujson.Array:
		value.BeforeExtra = before
		c.Elements = append(c.Elements, value)
	}
}

// layOut indents text, which is the program's own JSON, to follow lead. It stays on one line if lead does.
func (s style) layOut(text, lead string) hujson.Value {
	var indented bytes.Buffer
	_, margin, ownLine := strings.Cut(lead, "\n")
	if ownLine && json.Indent(&indented, []byte(text), margin, s.indent) == nil {
		text = strings.ReplaceAll(indented.String(), "\n", s.lineEnd)
	}
	value, err := hujson.Parse([]byte(text))
	if err != nil {
		panic(err)
	}
	return value
}

// removeItem hands the comments around an item to whatever follows it.
func removeItem(container *hujson.Value, index int) {
	items, closing := itemsOf(container)
	gone, following := items[index], closing
	switch {
	case index+1 < len(items):
		following = items[index+1].before
	case index > 0 && *gone.after != nil:
		// The new last item takes over the trailing comma.
		*items[index-1].after = append(hujson.Extra{}, *items[index-1].after...)
	case index > 0:
		*closing, *items[index-1].after = slices.Concat(*items[index-1].after, *closing), nil
	}
	for _, extra := range []hujson.Extra{*gone.after, *gone.before} {
		comments, space := splitComments(extra)
		if comments != "" && !bytes.HasPrefix(bytes.TrimLeft(*following, "\r"), []byte("\n")) {
			comments += space
		}
		*following = slices.Concat(hujson.Extra(comments), *following)
	}
	switch c := container.Value.(type) {
	case *hujson.Object:
		c.Members = slices.Delete(c.Members, index, index+1)
	case *hujson.Array:
		c.Elements = slices.Delete(c.Elements, index, index+1)
	}
}

// splitComments cuts off the white space that leads up to the next token, from its last line end on.
func splitComments(extra hujson.Extra) (comments, space string) {
	cut := len(bytes.TrimRight(extra, " \t\r\n"))
	if newline := bytes.LastIndexByte(extra[cut:], '\n'); newline >= 0 {
		cut = len(bytes.TrimSuffix(extra[:cut+newline], []byte("\r")))
	}
	return string(extra[:cut]), string(extra[cut:])
}
