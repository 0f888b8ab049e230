package grep

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func mustCompile(t *testing.T, pattern string, o Options) *Pattern {
	t.Helper()
	p, err := Compile(pattern, o)
	if err != nil {
		t.Fatalf("%q: %v", pattern, err)
	}
	return p
}

// String prints a plan with spaces for "and" and bars for "or".
func (p plan) String() string {
	var terms []string
	for _, t := range p.trigrams {
		terms = append(terms, string([]byte{byte(t.window >> 16), byte(t.window >> 8), byte(t.window)}))
	}
	slices.Sort(terms)
	for _, choice := range p.choices {
		var alternatives []string
		for _, alternative := range choice {
			alternatives = append(alternatives, alternative.String())
		}
		terms = append(terms, "("+strings.Join(alternatives, "|")+")")
	}
	return strings.Join(terms, " ")
}

func TestPlans(t *testing.T) {
	for pattern, want := range map[string]string{
		`Abcd`:             "abc bcd",
		`(?i)task`:         "ask tas",
		"ta\u017f\u212a":   "ask tas",
		`ab`:               "",
		`abc.*xyz`:         "abc xyz",
		`^\babc\b$`:        "abc",
		`abc|xyz`:          "(abc|xyz)",
		`abc|x`:            "",
		`abc|\d+`:          "",
		`abc(d|e)`:         "abc (bcd|bce)",
		`colou?r`:          "col olo (lor|lou our)",
		`(abc)+x`:          "abc",
		`(abc)*x`:          "",
		`(ab){2}`:          "aba bab",
		`abc[a-z]def`:      "abc def",
		`(abc.+def|xyz)ok`: "(abc def|xyz)",
	} {
		if got := mustCompile(t, pattern, Options{}).plan.String(); got != want {
			t.Errorf("%s: plan is %q, want %q", pattern, got, want)
		}
	}
}

func TestNeedles(t *testing.T) {
	for pattern, want := range map[string]string{
		`NewReader`:        "[N]ewReader",
		`(?i)Fizz`:         "fi[z]z fi[Z]z",
		`func \w+Handler`:  "[H]andler",
		`TODO|XXX`:         "T[O]DO [X]XX",
		`\w+ \w+`:          "",
		`[a-z]{3}[0-9]{3}`: "",
		`Query|\d+`:        "",
	} {
		var got []string
		for _, n := range mustCompile(t, pattern, Options{}).needles {
			got = append(got, fmt.Sprintf("%s[%c]%s", n.text[:n.rareAt], n.rare, n.text[n.rareAt+1:]))
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%s: needles are %q, want %q", pattern, got, want)
		}
	}
}

func TestLines(t *testing.T) {
	for _, c := range []struct {
		pattern    string
		o          Options
		text, want string // want has a bar at matchStart
	}{
		{`b$`, Options{}, "ab\r\nbc\ncb", "a|b c|b"},
		{`^$`, Options{}, "a\n\r\n\nb\n", "| |"},
		{`a\s+b`, Options{}, "a\nb\na\tb", "|a\tb"},
		{`a.b(`, Options{Literal: true}, "axb(\n-a.b(", "-|a.b("},
		{`kiss`, Options{IgnoreCase: true}, "\u212aI\u017fS\nkis", "\u212a|I\u017fS"},
		{`été`, Options{IgnoreCase: true}, "l'ÉTÉ\nete", "l'|ÉTÉ"},
		{`caf`, Options{WholeWord: true}, "café\nécaf\ncaf_\ncafe,caf", "cafe,|caf"},
		{`-x`, Options{WholeWord: true}, "a-x\n(-x)", "(|-x)"},
		{`a|ab`, Options{WholeWord: true}, "ab\nabc", "a|b"},
		{`\bcafé\b`, Options{}, "cafés\n(café)", "(|café)"},
		{`^\w+$`, Options{}, "naïve\n日本\na→b", "naïv|e 日|本"},
		{`^[\W-]$`, Options{}, "é\n→\n-", "|→ |-"},
		{`^[]\w]\Q\w\E[[:digit:]\w]\\w`, Options{}, `é\wé\w`, `é|\wé\w`},
	} {
		var got []string
		mustCompile(t, c.pattern, c.o).EachLine([]byte(c.text), func(start, end, matchStart int) bool {
			got = append(got, c.text[start:matchStart]+"|"+c.text[matchStart:end])
			return true
		})
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s in %q: got %q, want %q", c.pattern, c.text, got, c.want)
		}
	}
}

func TestEachLineStopsWhenTold(t *testing.T) {
	calls := 0
	mustCompile(t, "a", Options{}).EachLine([]byte("a\na\n"), func(_, _, _ int) bool {
		calls++
		return false
	})
	if calls != 1 {
		t.Errorf("yield ran %d times", calls)
	}
}

func TestErrorsSayWhatToDo(t *testing.T) {
	for pattern, want := range map[string]string{
		`open(`:                             "missing closing ) in `open(`: escape",
		`(\w`:                               "in `(\\w`",
		`a(?=b)`:                            "look-around",
		`(?<!a)b`:                           "look-around",
		`(a)\1`:                             "backreferences",
		`a{2000}`:                           "go up to 1000",
		`a\nb`:                              "cannot span lines",
		"a\nb":                              "cannot span lines",
		`a\r?\n`:                            "cannot span lines",
		"\xff":                              "not valid UTF-8",
		strings.Repeat("a", 5000):           "the limit is 4096",
		strings.Repeat(`[a-z]{1000}x`, 100): "too complex",
	} {
		_, err := Compile(pattern, Options{})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.40q: error is %v, want one line with %q", pattern, err, want)
		}
	}
}

func TestFilterIsSmallAndSelective(t *testing.T) {
	text, err := os.ReadFile("dfa.go")
	if err != nil {
		t.Fatal(err)
	}
	filter := BuildFilter(text)
	if len(filter) > len(text)/5 {
		t.Errorf("the filter has %d bytes for a text of %d", len(filter), len(text))
	}
	passed := 0
	for i := range 200 {
		if mustCompile(t, fmt.Sprintf("qz%03dj", i), Options{}).MayMatch(filter) {
			passed++
		}
	}
	if passed > 10 {
		t.Errorf("%d of 200 absent words passed", passed)
	}
	p := mustCompile(t, "hopeless|forgotten", Options{})
	if allocations := testing.AllocsPerRun(10, func() { p.MayMatch(filter) }); allocations != 0 {
		t.Errorf("MayMatch allocates %v times", allocations)
	}
}
