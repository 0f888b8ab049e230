package confedit

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestJSONAdditionsFollowTheFile(t *testing.T) {
	for _, c := range []struct{ before, after string }{
		{"", "{\n  \"s\": {\n    \"new\": [\n      1\n    ]\n  }\n}\n"},
		{`{"s":{"a":1}}`, `{"s":{"a":1,"new": [1]}}`},
		{
			"\uFEFF{\r\n\t\"s\": {\r\n\t\t\"a\": 1 // why\r\n\t}\r\n}",
			"\uFEFF{\r\n\t\"s\": {\r\n\t\t\"a\": 1, // why\r\n\t\t\"new\": [\r\n\t\t\t1\r\n\t\t]\r\n\t}\r\n}",
		},
		{
			"{\n \"s\": {\n  \"a\": 1,\n },\n} // end",
			"{\n \"s\": {\n  \"a\": 1,\n  \"new\": [\n   1\n  ],\n },\n} // end",
		},
		{`{"s":{"new":"theirs"}}`, `{"s":{"new":"theirs"}}`},
	} {
		doc, err := ParseJSON(c.before)
		if err == nil {
			err = doc.Add([]string{"s", "new"}, "[1]")
		}
		if err != nil || doc.String() != c.after {
			t.Errorf("adding to %q gave %q, %v; want %q", c.before, doc, err, c.after)
		}
	}
}

// commentedObject draws objects with space and comments in every place that allows them.
func commentedObject(t *rapid.T, depth int) string {
	gap := func() string {
		return rapid.SampledFrom([]string{
			"", " ", "\n  ", "\n\n", " // note \n", "/* a\nb */", "\n// own line\n  ",
		}).Draw(t, "gap")
	}
	var members []string
	for _, key := range []string{"a", "s", "z"}[:rapid.IntRange(1, 3).Draw(t, "members")] {
		value := "[1]"
		if key == "s" && depth == 0 {
			value = commentedObject(t, 1)
		}
		members = append(members, gap()+`"`+key+`":`+gap()+value+gap())
	}
	return "{" + strings.Join(members, ",") + rapid.SampledFrom([]string{"", ","}).Draw(t, "comma") + gap() + "}"
}

func TestJSONEditsKeepValuesAndComments(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.ReplaceAll(commentedObject(t, 0), "\n",
			rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end"))
		reparse := func(text string) *JSON {
			doc, err := ParseJSON(text)
			if err != nil {
				t.Fatalf("%v in %q", err, text)
			}
			return doc
		}
		original, doc := reparse(text), reparse(text)
		if err := doc.Append([]string{"s", "new"}, `{"k":1}`); err != nil {
			t.Fatal(err)
		}
		doc = reparse(doc.String())
		if doc.Get("s", "new") == nil || doc.IsStrict() != original.IsStrict() {
			t.Fatalf("after adding: %q", doc)
		}
		doc.RemoveElements([]string{"s", "new"}, func(any) bool { return true })
		doc = reparse(doc.String())
		squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if !reflect.DeepEqual(doc.Get(), original.Get()) || squeeze(doc.String()) != squeeze(text) {
			t.Fatalf("after removing: %q", doc)
		}
	})
}

func TestTOMLAndBlocksComeOutAsTheyWentIn(t *testing.T) {
	block, path := Block{"# begin", "# end"}, []string{"servers", "x"}
	for _, text := range []string{"", "a = 1\n", "\uFEFF# mine\r\n[servers.y]\r\nb = 2\r\n", "# caf\u00e9\n\n"} {
		added, err := TOMLAdd(text, path, "c = 3\n")
		again, _ := TOMLAdd(added, path, "c = 3\n")
		removed, _ := TOMLRemove(added, path)
		value, _ := TOMLValue(added, "servers", "x", "c")
		if err != nil || value != int64(3) || again != added || removed != text {
			t.Errorf("TOML %q: added %q, removed %q, %v", text, added, removed, err)
		}
		old, _ := block.Set(text, "old\n")
		added, err = block.Set(old, "new\n")
		removed, _ = block.Remove(added)
		if err != nil || added != strings.Replace(old, "old", "new", 1) || removed != text {
			t.Errorf("block in %q: added %q, removed %q, %v", text, added, removed, err)
		}
	}
}

func TestUnfitFilesAreRefusedWithTheCause(t *testing.T) {
	second := func(_ any, err error) error { return err }
	list, _ := ParseJSON(`{"s": []}`)
	for cause, err := range map[string]error{
		"line 2":            second(ParseJSON("{\n\"a\" 1}")),
		"UTF-16":            second(ParseJSON("\xff\xfe{\x00}\x00")),
		"not a JSON object": second(ParseJSON("[]")),
		"not an object":     list.Add([]string{"s", "x"}, "1"),
		"as TOML: line 1":   second(TOMLAdd("a = ", []string{"s", "x"}, "")),
		"header of its own": second(TOMLAdd("s = {y = 1}", []string{"s", "x"}, "")),
		"without":           second(Block{"<", ">"}.Set("<\nmine\n<\nours\n>\n", "")),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error about %q", err, cause)
		}
	}
}
