package question

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestPlaces(t *testing.T) {
	for text, want := range map[string]string{
		"File \"/a/b.py\", line 3, in f\nFile \"C:\\x\\c.py\", line 9, in g": "[{x/c.py 9 g} {a/b.py 3 f}]",
		"\t/go/src/app/tree.go:41 +0x1d\n\t/go/src/app/main.go:7": "" +
			"[{go/src/app/tree.go 41 } {go/src/app/main.go 7 }]",
		"at run (/srv/lib/queue.js:12:5)":      "[{srv/lib/queue.js 12 }]",
		"panicked at src/walk.rs:88:9:":        "[{src/walk.rs 88 }]",
		"lib/runner.rb:30:in 'Runner#start'":   "[{lib/runner.rb 30 start}]",
		"in /w/Reader.cs:line 70":              "[{w/Reader.cs 70 }]",
		"#0 /var/www/Kernel.php(51): handle()": "[{var/www/Kernel.php 51 }]",
		"see größe/maß.c#L5":                   "[{größe/maß.c 5 }]",
	} {
		if got := fmt.Sprint(Parse(text).Places); got != want {
			t.Errorf("%q has the places %s, want %s", text, got, want)
		}
	}
}

func TestTerms(t *testing.T) {
	has := func(text, form string) bool {
		return slices.ContainsFunc(Parse(text).Terms, func(term *Term) bool {
			return slices.ContainsFunc(term.Forms, func(f Form) bool { return f.Text == form })
		})
	}
	for _, c := range []struct {
		text, form string
		want       bool
	}{
		{"how is it resolved", "resolver", true},
		{"how is it resolved", "how", false},
		{"get", "get", true},
		{"where is the host name written", "hostname", true},
		{"where is the host name written", "writ", true},
		{"the directory", "dir", true},
		{"Fails\nwith --dry-run", "dryrun", true},
		{"Fails\r\nnumpy: 1.18.1\r\nsegfault", "numpy", false},
		{"Fails\n<!-- describe it -->\n### Steps\nsegfault", "step", false},
		{"Fails\n<!-- describe it -->\n### Steps\nsegfault", "segfault", true},
	} {
		if got := has(c.text, c.form); got != c.want {
			t.Errorf("%q has %q: %v", c.text, c.form, got)
		}
	}
}

func TestSubjects(t *testing.T) {
	for text, want := range map[string]string{
		"main -> parse":                            "[main parse]",
		"call path from Engine::Run to serve":      "[Engine.Run serve]",
		"how does ServeHTTP finally find getValue": "[ServeHTTP getValue]",
		"where is cache precedence decided":        "[]",
		"how are cached routes matched":            "[]",
	} {
		if got := fmt.Sprint(Parse(text).Subjects); got != want {
			t.Errorf("%q is about %s, want %s", text, got, want)
		}
	}
}

func TestSortOfText(t *testing.T) {
	for text, want := range map[string]string{
		"how is a failed test retried":          "false  []",
		"which tests cover retries":             "false  [5]",
		"why does the parser crash":             "false  []",
		"fix(router): keep the trailing slash":  "true router []",
		"net/http: body is closed twice\nOften": "true net/http []",
	} {
		q := Parse(text)
		if got := fmt.Sprintf("%v %s %d", q.Fault, q.Topic, q.Roles); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestSentencesAreToldFromOutput(t *testing.T) {
	text := "Hangs\nIt hangs when the socket closes.\n```\nthe kernel said no\n```\n/usr/local/lib/wire.c:4"
	var prose, other []string
	for _, term := range Parse(text).Terms {
		if term.InProse {
			prose = append(prose, term.Word)
		} else {
			other = append(other, term.Word)
		}
	}
	if got := fmt.Sprint(prose, other); got != "[Hangs socket closes] [kernel said wire]" {
		t.Errorf("got %s", got)
	}
}

func TestALogDoesNotOutweighTheTitle(t *testing.T) {
	weights := map[string]float64{}
	for _, term := range Parse("Lost parcel\n```\n" + strings.Repeat("tick\n", 100) + "```\n").Terms {
		weights[term.Word] = term.Weight
	}
	if weights["tick"] == 0 || weights["tick"] >= weights["parcel"] {
		t.Errorf("got %v", weights)
	}
}
