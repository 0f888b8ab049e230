package typescript

import (
	"bytes"
	"regexp"
	"sync"

	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
	"codetree/internal/lang/javascript"
)

var (
	genericSignature = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[ \t]+<(\n|(const )?[A-Z]\w*( extends |,| = |>\())`)
	})
	variance = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|[<,])[ \t]*(in |out |in out )[A-Z]`)
	})
	importType = sync.OnceValue(func() *regexp.Regexp {
		const call = `(import\(['"][^()\n]*\))`
		return regexp.MustCompile(`\btypeof ` + call + `|\b` + call + `\.(?:[A-Z]|[\w.]+[<[])`)
	})
	// extraModifier finds the modifiers that the grammar takes only in other company.
	extraModifier = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\babstract (?:(override) (?:(accessor) )?|(accessor) )[\w#]|` +
			`\b(static) (?:readonly )?\[\w+:`)
	})
	// modifierAsName finds the last letter of a member that is called like a modifier.
	modifierAsName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:abstrac(t)|accesso(r))\??:`)
	})
)

// Repair rewrites what is newer than the grammar, or trips it up.
func Repair(text []byte) {
	javascript.Repair(text)
	repairTypes(text)
}

func repairWithMarkup(text []byte) {
	javascript.RepairMarkup(text)
	repairTypes(text)
}

func repairTypes(text []byte) {
	if javascript.HasAny(text, "import(") {
		// A module in a type becomes one identifier, which Visit knows by its text in the source.
		javascript.EachGroup(importType(), text, func(call []byte) { copy(call, bytes.Repeat([]byte("_"), len(call))) })
	}
	if javascript.HasAny(text, "abstract", "accessor", "static [", "static readonly [") {
		javascript.EachGroup(extraModifier(), text, scan.BlankOut)
		javascript.EachGroup(modifierAsName(), text, func(letter []byte) { letter[0] = '_' })
	}
	separateSignatures(text)
	for line := range bytes.Lines(text) {
		code := bytes.TrimSpace(line)
		if !isCode(code) {
			continue
		}
		if bytes.HasPrefix(code, []byte("export type *")) {
			scan.BlankOut(code[len("export "):len("export type")])
		}
		// The grammar reserves "using", which is a name anywhere but before another name.
		for rest := code; bytes.Contains(rest, []byte("using")); {
			_, after, _ := bytes.Cut(rest, []byte("using"))
			if len(after) == 0 || after[0] != ' ' {
				rest[len(rest)-len(after)-1] = 'G'
			}
			rest = after
		}
		if bytes.Contains(code, []byte("in ")) || bytes.Contains(code, []byte("out ")) {
			for _, match := range variance().FindAllSubmatchIndex(line, -1) {
				scan.BlankOut(line[match[2]:match[3]])
			}
		}
	}
}

func isCode(trimmed []byte) bool { return len(trimmed) > 0 && trimmed[0] != '*' && trimmed[0] != '/' }

// separateSignatures puts a semicolon before each generic call signature, which would otherwise be read as type
// arguments of the line before.
func separateSignatures(text []byte) {
	if !javascript.HasAny(text, "  <", "\t<") {
		return
	}
	var previous []byte
	for line := range bytes.Lines(text) {
		code := bytes.TrimSpace(line)
		if !isCode(code) {
			continue
		}
		if code[0] == '<' && endsMember(previous) && genericSignature().Match(line) {
			line[0] = ';'
		}
		previous = code
	}
}

// separatingFirst lets a reader separate signatures before its first try. Code without semicolons has many, in its
// longest files, and each such file would be parsed twice.
func separatingFirst(r *kit.Reader) *kit.Reader {
	first := *r
	first.Blank, first.Retry = separateSignatures, r
	return &first
}

func endsMember(line []byte) bool {
	return len(line) > 0 && !bytes.ContainsAny(line[len(line)-1:], "{;,(=:|&?") && !bytes.HasSuffix(line, []byte("=>"))
}
