package grep

import (
	"bytes"
	"errors"
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

type span struct{ start, end int }

// search gives the lines that p finds, as the index would: the filter first.
func search(t interface{ Fatalf(string, ...any) }, p *Pattern, text string) []span {
	if !p.MayMatch(BuildFilter([]byte(text))) {
		return nil
	}
	var found []span
	p.EachLine([]byte(text), func(start, end, matchStart int) bool {
		if matchStart < start || matchStart > end || !utf8.ValidString(text[matchStart:end]) {
			t.Fatalf("matchStart %d is no character boundary in line %d..%d", matchStart, start, end)
		}
		found = append(found, span{start, end})
		return true
	})
	return found
}

// plainScan is the oracle: the standard library's matcher on each line.
func plainScan(pattern string, o Options, text string) ([]span, error) {
	if o.Literal {
		pattern = regexp.QuoteMeta(pattern)
	}
	if o.IgnoreCase {
		pattern = "(?i:" + pattern + ")"
	}
	if o.WholeWord {
		pattern = `(?:^|[^` + wordClass + `])(?:` + pattern + `)(?:$|[^` + wordClass + `])`
	}
	re, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	var found []span
	start := 0
	for whole := range strings.Lines(text) {
		line := strings.TrimSuffix(strings.TrimSuffix(whole, "\n"), "\r")
		if re.MatchString(line) {
			found = append(found, span{start, start + len(line)})
		}
		start += len(whole)
	}
	return found, nil
}

// usesWords reports whether the oracle, whose \w and \b are ASCII, is right only on ASCII text.
var usesWords = regexp.MustCompile(`\\[wWbB]`).MatchString

func asciiOnly(text string) string {
	return strings.Map(func(r rune) rune { return min(r, '~') }, text)
}

var fragments = []string{
	"a", "b", "ab", "abc", "Abc", "task", "TASK", "ta\u017f\u212a", "k", "S",
	"é", "É", "été", "σς", "Σ", "日本", "_", "1", " ", "-", "zq",
}

func genPattern(t *rapid.T, depth int) string {
	sub := func() string { return genPattern(t, depth-1) }
	switch choice := rapid.IntRange(0, min(7, 1+6*depth)).Draw(t, "form"); choice {
	case 0:
		return rapid.SampledFrom(fragments).Draw(t, "literal")
	case 1:
		return rapid.SampledFrom([]string{
			".", "^", "$", `\A`, `\z`, `\b`, `\B`, `\w`, `\W`, `\s`, `\S`, `\d`, `\r`, `\n`,
			"[ab]", "[^a]", "[kK]", "[é-ë]", `[\w-]`, `[^\W_]`, `\pL`, "",
		}).Draw(t, "atom")
	case 2, 3, 4:
		return sub() + sub()
	case 5:
		return "(" + sub() + "|" + sub() + ")"
	case 6:
		return "(?:" + sub() + ")" + rapid.SampledFrom([]string{"?", "*", "+", "{2}", "{1,3}", "*?"}).Draw(t, "repeat")
	default:
		return "(?i:" + sub() + ")"
	}
}

func TestSearchEqualsPlainScan(t *testing.T) {
	setDefaultFlag(t, "rapid.seed", "1")
	setDefaultFlag(t, "rapid.checks", "2000")
	pieces := append([]string{"\n", "\n", "\r\n", "\r"}, fragments...)
	rapid.Check(t, func(t *rapid.T) {
		pattern := genPattern(t, 3)
		o := Options{IgnoreCase: rapid.Bool().Draw(t, "i"), WholeWord: rapid.IntRange(0, 3).Draw(t, "w") == 0}
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 80).Draw(t, "text"), "")
		compare(t, pattern, o, text)
	})
}

// setDefaultFlag sets one of rapid's flags unless the command line did.
func setDefaultFlag(t *testing.T, name, value string) {
	if f := flag.Lookup(name); f.Value.String() == f.DefValue {
		if err := f.Value.Set(value); err != nil {
			t.Fatal(err)
		}
	}
}

func compare(t interface{ Fatalf(string, ...any) }, pattern string, o Options, text string) {
	if usesWords(pattern) {
		text = asciiOnly(text)
	}
	want, oracleErr := plainScan(pattern, o, text)
	p, err := Compile(pattern, o)
	if errors.Is(err, errNewline) && len(want) > 0 {
		t.Fatalf("%q was refused, but matches %v of %q", pattern, want, text)
	}
	if err != nil || oracleErr != nil {
		return
	}
	if got := search(t, p, text); !slices.Equal(got, want) {
		t.Fatalf("%q %+v in %q: got %v, want %v", pattern, o, text, got, want)
	}
}

func FuzzSearch(f *testing.F) {
	f.Add(`func \w+\(`, "func main() {\r\n}\n", uint8(0))
	f.Add("task", "TA\u017f\u212a\nmultitask", uint8(7))
	f.Add(`^$|[]\w]x(?i)é+`, "\n]xÉ\r", uint8(2))
	f.Fuzz(func(t *testing.T, pattern, text string, options uint8) {
		o := Options{Literal: options&1 != 0, IgnoreCase: options&2 != 0, WholeWord: options&4 != 0}
		compare(t, pattern, o, strings.ToValidUTF8(text, "\uFFFD"))
	})
}

func TestAFullCacheIsForgottenWithoutLosingMatches(t *testing.T) {
	const pattern, limit = `a[ab]{12}c`, 4096
	random := rand.New(rand.NewPCG(1, 2))
	var text bytes.Buffer
	for range 20000 {
		text.WriteByte("aaaaaaabbbbbbbc\n"[random.IntN(16)])
	}
	p, err := Compile(pattern, Options{})
	if err != nil {
		t.Fatal(err)
	}
	small := newDFA(p.automata.New().(*dfa).program, limit)
	p.automata.New = func() any { return small }
	p.needles = nil

	want, _ := plainScan(pattern, Options{}, text.String())
	if got := search(t, p, text.String()); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got %d lines, want %d", len(got), len(want))
	}
	if size := 4 * len(small.table); size > 2*limit {
		t.Errorf("the table has %d bytes, and the limit is %d", size, limit)
	}
}
