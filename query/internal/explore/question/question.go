// Package question picks out of a question, a bug report or a stack trace whatever can point at code.
// It knows nothing of any project.
package question

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"codetree/internal/project/role"
)

// Question is what a text says about where to look. Lists are in order of first appearance, but for
// the frames of a stack trace, which come innermost first.
type Question struct {
	// Text is all of it, and Title its first line.
	Text, Title string
	// Topic is the part of the project that a title starts with, as in "parser: ..." or "fix(parser): ...".
	Topic string

	Terms  []*Term
	Names  []Name
	Places []Place
	// Phrases may stand word for word in the source: parts of error messages and of quotations.
	Phrases []string
	// Roles are the sorts of file that it asks for, other than product code.
	Roles []role.Role
	// Subjects are the names in a brief question that are written as code, or two plain ones that it links.
	Subjects []Name
	// Brief is set for one line, as opposed to a report.
	Brief bool
	// Fault is set if the text tells of something to change, rather than asking how things are.
	Fault bool
	// ForData is set if it asks for a type or a value rather than for code, and ForSettings if for a settings file.
	ForData, ForSettings bool
	// Cut is set if the text may have more names, places or phrases than the lists hold.
	Cut bool
}

// pattern compiles on first use, so that other commands do not pay for it when they start.
func pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

// noise is what reports carry beside their author's words: a template's comments, links to pictures,
// and the number of a pull request.
var noise = pattern(`(?s)<!--.*?-->|!\[[^\]\n]*\]\([^)\n]*\)|\(#\d+\)`)

// routine is the lines that any report may have: a template's headings and check boxes,
// and lists of installed versions.
var routine = pattern(`(?m)^[ \t]*(?:#{2,6} (?:.{0,40}|.{0,100}\?)|\*\*[^*\n]{0,80}\*\*:?|[-*] \[[ xX]\].*|` +
	`(?:[-*+] )?[\w./-]+(?: \w+)?(?::\s*|==|\s+)(?:v?\d+\.\d.{0,80}|None))[ \t]*$`)

// elsewhere is the parts of links and of absolute paths that say where a thing is kept, and not what it is.
var elsewhere = pattern(`https?://[^\s/]+(?:/\S*/blob/\w+|[^\s)]*)|(?:[A-Z]:\\|\B/)(?:[\w.@+~-]+[/\\]){2,}`)

var (
	topicPattern = pattern(`^(?:\w+\(([^)]+)\)!?:|([\w./, -]{1,30}):\s|\[([^\]]+)\])`)
	faultPattern = pattern(`(?i)\b(?:fix(?:e[sd])?|bugs?|crash(?:es)?|panics|regression|broken|fails|wrong(?:ly)?|` +
		`incorrect(?:ly)?|should|prevent|avoid|leaks|doesn.t|does not)\b`)
)

// Parse reads a text. Its first line is taken as the title.
func Parse(text string) *Question {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, " "), "\r\n", "\n")
	text = strings.TrimSpace(noise().ReplaceAllString(strings.TrimPrefix(text, "\uFEFF"), " "))
	title, body, _ := strings.Cut(withoutIDs(text), "\n")
	told := elsewhere().ReplaceAllString(routine().ReplaceAllString(body, " "), " ")
	q := &Question{Text: text, Title: title, Brief: body == "", Places: placesOf(text), Phrases: phrasesOf(text)}
	q.Fault = !q.Brief || faultPattern().MatchString(title) && !questionStart().MatchString(title)
	q.Terms, q.Names = termsOf(title, told, q.Fault), namesOf(title, told)
	q.Cut = len(q.Names) == maxNames || len(q.Places) == maxPlaces || len(q.Phrases) == maxPhrases
	if m := topicPattern().FindStringSubmatch(title); m != nil {
		q.Topic = strings.Join(m[1:], "")
	}
	if !q.Fault {
		q.ForData, q.ForSettings = dataWords().MatchString(title), settingsWords().MatchString(title)
	}
	if q.Brief {
		q.Roles, q.Subjects = rolesOf(title), withIDs(subjectsOf(title, q.Names), text)
	}
	return q
}

var (
	// One word alone may be the name of anything.
	dataWords = pattern(`(?i)^\S+$|^what (?:is|are|does .* look)\b|` +
		`\b(?:struct|enum|interface|constants?|definition|defined|declared|default value)\b`)
	settingsWords = pattern(`(?i)\b(?:config(?:uration)? files?|configured|settings?|ya?ml|toml|ini|ci|workflows?)\b`)
)

// A report mentions tests and examples in passing, so only a brief question can ask for them.
var roleWords = []struct {
	role    role.Role
	pattern func() *regexp.Regexp
}{
	// A test runner's own questions speak of tests all the time, so the word alone is not enough.
	{role.Test, pattern(`(?i)(?:^|\b(?:which|what|any|unit|integration|are the|is the|find|show) )` +
		`(?:tests?|specs|fixtures)\b|\b(?:tests?|specs|fixtures) (?:for|that|which|cover\w*|exercis\w+)\b|` +
		`\btests\W*$|\b(?:tested|benchmarks?)\b`)},
	{role.Example, pattern(`(?i)\b(examples?|samples|demos?|tutorials?)\b`)},
	{role.Docs, pattern(`(?i)\b(docs|documentation|documented|readme|changelog|guide|tutorials?)\b`)},
	{role.Vendored, pattern(`(?i)\b(vendor|vendored|third.party)\b`)},
	{role.Generated, pattern(`(?i)\bgenerated (code|files?)\b`)},
}

func rolesOf(title string) (roles []role.Role) {
	title = strings.ReplaceAll(strings.ToLower(title), "for example", "")
	for _, r := range roleWords {
		if r.pattern().MatchString(title) {
			roles = append(roles, r.role)
		}
	}
	return roles
}

// linkWords may stand between two names in a question about how one leads to the other.
var linkWords = pattern(`(?i)^(calls?|called|calling|paths?|chain|between|` +
	`reach|reaches|reached|leads?|flow|trace|ends?|up)$`)

var beforeEnd = pattern(`(?i)^(from|to|and|between|reach|reaches)$`)

func subjectsOf(title string, names []Name) []Name {
	written := namePattern().FindAllString(title, -1)
	isTwoWords := len(written) == 2
	isLinkWord := func(n Name) bool {
		// A function may have such a word for its name. It then stands where only an end of a path can.
		at := slices.Index(written, n.Parts[0])
		isEnd := isTwoWords || at > 0 && beforeEnd().MatchString(written[at-1])
		return !n.Code && linkWords().MatchString(n.Parts[0]) && !isEnd
	}
	kept := slices.DeleteFunc(slices.Clone(names), isLinkWord)
	linked := len(kept) < len(names) || isTwoWords || strings.Contains(title, " to ")
	names = kept
	if linked && len(names) == 2 {
		return names
	}
	return slices.DeleteFunc(names, func(n Name) bool { return !n.Code })
}
