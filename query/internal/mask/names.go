package mask

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

var (
	// secretEndings end a word that names a secret, as in password and requirepass.
	secretEndings = strings.Fields(`password passwd passphrase pwd secret token credential apikey accesskey secretkey
		privatekey authorization requirepass masterauth storepass keypass`)
	// secretWords name a secret only as the last word of a name.
	secretWords = strings.Fields(`key pass auth pw psk pat`)
	// secretKeys stand before "key" where that is a secret wherever it is in the name.
	secretKeys = strings.Fields(`api access secret private signing encryption license master client`)
	// plainKeys stand before "key" where that is no secret.
	plainKeys = strings.Fields(`public primary foreign sort partition cache hash routing restore first last hot proxy`)
	// descriptions end a name that says something about a secret, as in token_url.
	descriptions = strings.Fields(`file path dir url uri endpoint name names user username type length size min max ttl
		expiry expiration expires lifetime validity timeout seconds minutes enabled required header prefix policy
		algorithm encoder provider format count limit env ref description title label version`)
)

// isSecret reports whether an entry's name is that of a password, a token or a key.
func isSecret(name string) bool {
	parts := wordsOf(name)
	if len(parts) == 0 || slices.Contains(descriptions, parts[len(parts)-1]) {
		return false
	}
	if holdsSecrets(parts) {
		return true
	}
	isPlainKey := len(parts) > 1 && slices.Contains(plainKeys, parts[len(parts)-2])
	return slices.Contains(secretWords, parts[len(parts)-1]) && !isPlainKey
}

// holdsSecrets is true of the words of a name that makes secrets of the entries nested under it too.
func holdsSecrets(parts []string) bool {
	for i, part := range parts {
		singular := strings.TrimSuffix(part, "s")
		endsIn := func(ending string) bool {
			return strings.HasSuffix(singular, ending) || strings.HasSuffix(part, ending)
		}
		if slices.ContainsFunc(secretEndings, endsIn) {
			return true
		}
		if singular == "key" && i > 0 && slices.Contains(secretKeys, parts[i-1]) {
			return true
		}
	}
	return false
}

// wordsOf splits a name at punctuation, digits and changes of case, and gives the words in lower case.
func wordsOf(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// harmless matches a switch, a range of versions, and a placeholder that says where the real value comes from.
var harmless = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:|(?i:true|false|null|none|yes|no|on|off)|~|[\^~]\d+\.\d+\.\d+|` +
		`\$[A-Z_]+|\$\{[\w.-]+\}|\$\(\w+\)|%\w+%|\$?\{\{[^{}"']*\}\})$`)
})

func isHarmless(value string) bool { return harmless().MatchString(value) }
