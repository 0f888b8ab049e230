package mask

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
)

// element matches a start tag and the text after it. Its groups are the tag's name, its attributes and that text.
var element = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<([\w.:-]+)([^<>]*)>(\s*<!\[CDATA\[(?s:.*?)\]\]>|[^<]*)`)
})

var nameAttribute = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:name|key)\s*=\s*["']([^"']*)`)
})

var valueAttribute = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\bvalue\s*=\s*(?:"([^"]*)"|'([^']*)')`)
})

// markupSecrets finds the secrets of XML, where an element, an attribute or the element before may name them:
//
//	<password>x</password>   <entry key="password">x</entry>   <key>password</key><string>x</string>
func markupSecrets(text []byte) (spans []span) {
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return nil
	}
	announced := false
	for _, at := range element().FindAllSubmatchIndex(text, -1) {
		tag, attributes, content := strings.ToLower(string(text[at[2]:at[3]])), text[at[4]:at[5]], span{at[6], at[7]}
		label := string(bytes.TrimSpace(text[content.start:content.end]))
		if isLabel := tag == "key" || strings.HasSuffix(tag, "name"); isLabel && isSecret(label) {
			announced = true
			continue
		}
		name := nameAttribute().FindSubmatch(attributes)
		isNamed := name != nil && isSecret(string(name[1]))
		if value := valueAttribute().FindSubmatchIndex(attributes); isNamed && value != nil {
			inside := span{at[4] + max(value[2], value[4]), at[4] + max(value[3], value[5])}
			spans = appendValue(spans, text, inside)
		}
		isAnnounced := announced && (strings.HasSuffix(tag, "value") || tag == "string" || tag == "data")
		if isNamed || isAnnounced || tag != "key" && isSecret(string(text[at[2]:at[3]])) {
			spans = appendValue(spans, text, content)
		}
		announced = isNamed && label == "" && !bytes.HasSuffix(attributes, []byte("/"))
	}
	return spans
}
