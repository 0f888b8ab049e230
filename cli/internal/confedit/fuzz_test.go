package confedit

import (
	"reflect"
	"strings"
	"testing"
)

// FuzzSettingsEditors adds to any settings and takes the addition out again. What was there must stay.
func FuzzSettingsEditors(f *testing.F) {
	f.Add("\uFEFF{\r\n\t// mine\r\n\t\"servers\": {\"a\": [1, 2,],}, /* b */ \"c\": null\r\n}")
	f.Add("# mine\nmodel = \"a\"\n\n[servers.a]\nargs = [\n  [1],\n]\ntext = '''\n[b]\n'''\n")
	f.Add("# Notes\n\n<!-- begin -->\nold\n<!-- end -->\nmine")
	f.Fuzz(func(t *testing.T, text string) {
		checkJSONEditor(t, text)
		checkTOMLEditor(t, text)
		block := Block{"<!-- begin -->", "<!-- end -->"}
		set, err := block.Set(text, "new\n")
		if err != nil {
			return
		}
		if again, err := block.Set(set, "new\n"); again != set || err != nil {
			t.Fatalf("setting the block again gave %q, %v", again, err)
		}
		removed, err := block.Remove(set)
		sameWords := reflect.DeepEqual(strings.Fields(removed), strings.Fields(text))
		if err != nil || !sameWords && !strings.Contains(text, block.Begin) {
			t.Fatalf("removing the block gave %q, %v", removed, err)
		}
	})
}

var addedPath = []string{"servers", "ours"}

// others gives decoded settings without the place that is added to, if that is empty.
func others(settings any) map[string]any {
	top, _ := settings.(map[string]any)
	if servers, ok := top[addedPath[0]].(map[string]any); ok && len(servers) == 0 || top[addedPath[0]] == nil {
		delete(top, addedPath[0])
	}
	if len(top) == 0 {
		return nil
	}
	return top
}

func checkJSONEditor(t *testing.T, text string) {
	doc, err := ParseJSON(text)
	if err != nil || doc.Get(addedPath...) != nil {
		return
	}
	before := others(doc.Get())
	if doc.Add(addedPath, `{"args": ["serve"]}`) != nil {
		return
	}
	added, err := ParseJSON(doc.String())
	if err != nil {
		t.Fatalf("adding gave %q: %v", doc, err)
	}
	added.Remove(addedPath...)
	removed, err := ParseJSON(added.String())
	if err != nil || !reflect.DeepEqual(others(removed.Get()), before) {
		t.Fatalf("adding gave %q, and removing %q: %v", doc, added, err)
	}
}

func checkTOMLEditor(t *testing.T, text string) {
	added, err := TOMLAdd(text, addedPath, "command = \"a\"\n")
	// NaN is not equal to itself.
	if err != nil || added == text || strings.Contains(text, "nan") {
		return
	}
	removed, err := TOMLRemove(TOMLExtend(added, addedPath, "more = 1\n"), addedPath)
	if err != nil {
		return
	}
	before, _ := TOMLValue(text)
	if after, _ := TOMLValue(removed); !reflect.DeepEqual(others(after), others(before)) {
		t.Fatalf("adding gave %q, and removing %q", added, removed)
	}
}
