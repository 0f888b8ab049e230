package config

import (
	"os"
	"strings"
	"testing"
)

func TestSecrets(t *testing.T) {
	c, err := Parse(t.TempDir(), []byte(`{"deny": ["Private/", "*.sql", 7]}`))
	if err != nil || len(c.Warnings) != 1 {
		t.Fatalf("got %v and warnings %q; want one warning, for the number", err, c.Warnings)
	}
	for path, want := range map[string]bool{
		".env": true, "app/.env.production": true, ".ENV": true, "tls/a.pem": true, "a.key": true, "a.p12": true,
		"id_rsa": true, "keys/id_ed25519.pub": true, ".netrc": true, "private/a.go": true, "a/private/b/c": true,
		"db/dump.sql":  true,
		".env.example": false, ".env.local.sample": false, "env.go": false, "keyboard.go": false, "private": false,
		".envrc": false,
	} {
		if got := c.IsSecret(path); got != want {
			t.Errorf("IsSecret(%q) = %v", path, got)
		}
	}
}

func TestEverySettingIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	for key := range defaults("").settings() {
		if !strings.Contains(string(page), "`"+key+"`") {
			t.Errorf("docs/configuration.md lacks %s", key)
		}
	}
}
