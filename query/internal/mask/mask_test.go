package mask

import (
	"strings"
	"testing"

	"codetree/internal/base/textfile"
)

func masked(file, text string) string { return string(Text(file, textfile.Decode([]byte(text))).Bytes) }

// In each case, what stands between « and » must be hidden, and nothing else.
func TestValuesAreHidden(t *testing.T) {
	cases := []struct{ file, text string }{
		{"a.properties", "db.url=jdbc:x://h/db\ndb.password=«hunter 2»\ndb.user=bob\n"},
		{"a.properties", "#db.password = «old»\napi-key : «k»\nsecret.key.base=«a\\»\n  «b»\nnext=1\n"},
		{"a.properties", "url=jdbc:x://h/db?user=bob&password=«pw»&ssl=true\nc=Server=h;Pwd=«pw»;App=1\n"},
		{"a.properties", "password=«${DB_PASSWORD:fallback}»\nkeys[0].token=«t»\n"},
		{"a.yml", "db:\n  url: pg://bob:«p@ss»@host/db\n  password: \"«a \\\" b»\"\n  port: 5\n"},
		{"a.yml", "private_key: |\n  «one»\n\n  «two»\nafter: 1\nx: {user: a, token: «t», b: c}\n"},
		{"a.yml", "env:\n- name: DB_PASSWORD\n  value: «x»\n- name: PORT\n  value: 80\n- API_TOKEN=«t»\n"},
		{"a.yml", "passwords:\n  admin: «x»\n  file: f\ntokens:\n- «t1»\n- «t2»\nother: 1\npass: '«it''s»'\n"},
		{"a.yml.example", "repo: https://«ghp_0123456789abcdefghij»@host/r\nssh: ssh://git@host/r\n"},
		{"a.toml", "[db]\nsecretKey = '''\n«a»\n'''\napi_keys = [\n  «\"k\"»,\n]\nport = 1\n"},
		{"a.ini", "[a]\nPASSWORD = «x;y»\nAWS_SECRET_ACCESS_KEY=«z»\n"},
		{"redis.conf", "requirepass «foobared»\n# the password is optional\nport 1\n"},
		{"a.json", `{"user":"a","clientSecret":"«s»","n":{"auth token": «12»},"tokens":[«"a","b"»],"k":1}`},
		{"a.json", "{\n  \"password\": «1234»,\n  \"Authorization\": \"«Bearer x»\"\n}\n"},
		{"a.xml", "<a>\n<password>«x»</password>\n<user>b</user>\n<token>\n  «t»\n</token></a>"},
		{"a.xml", `<a><p name="db.password" value="«x»"/><p value="«y»" name="token"/></a>`},
		{"a.xml", `<a><d user="u" password="«z»"/></a>`},
		{"a.xml", `<a><entry key="api.key">«x»</entry></a>`},
		{"a.xml", `<a><name>db.password</name><value>«y»</value><value>1</value></a>`},
		{"web.config", `<a><add key="ApiKey" value="«x»"/><add key="Theme" value="dark"/></a>`},
		{"a.plist", "<d><key>Secret</key>\n<string>«x»</string><key>Size</key><string>1</string></d>"},
		{"a.xml", "<a><password>«<![CDATA[a<b]]>»</password></a>"},
		{".npmrc", "//host/:_authToken=«t»\n"},
		{"a.yml", "password: ${DB_PASSWORD}\ntoken: ${{ secrets.T }}\n"},
		{"a.yml", "token_url: http://h\nprimary_key: id\nauth: true\n"},
		{"package.json", `{"jsonwebtoken": "^9.0.0", "author": "a", "keywords": ["k"]}`},
		{"a.go", `password = "in code"`},
	}
	for _, c := range cases {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			marked := strings.ReplaceAll(c.text, "\n", lineEnd)
			want, text := "", strings.NewReplacer("«", "", "»", "").Replace(marked)
			for rest := marked; rest != ""; {
				var shown string
				var hides bool
				shown, rest, hides = strings.Cut(rest, "«")
				want += shown
				if hides {
					_, rest, _ = strings.Cut(rest, "»")
					want += Mark
				}
			}
			if got := masked(c.file, text); got != want {
				t.Errorf("%s:\n got %q\nwant %q", c.file, got, want)
			}
		}
	}
}

func FuzzLinesKeepTheirNumbers(f *testing.F) {
	seeds := []string{
		"password: |\n  a\n", "<token>\n\n x</token>", "a='\ntoken=\"\\", "x://a:b@", "key=", "<token>0\n\f",
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		text := textfile.Decode([]byte(source))
		if got := Text("a.conf", text); got.LineCount() != text.LineCount() {
			t.Errorf("%q became %q", source, got.Bytes)
		}
	})
}
