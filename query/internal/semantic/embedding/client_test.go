package embedding

import (
	"testing"
	"time"
)

func TestTimeoutSetting(t *testing.T) {
	const refused = 0
	t.Setenv("CODETREE_EMBED_URL", "http://localhost")
	t.Setenv("CODETREE_EMBED_MODEL", "model")
	t.Setenv("PITLANE_EMBED_TIMEOUT", "")
	for setting, want := range map[string]time.Duration{
		"": defaultTimeout, "30": 30 * time.Second, "0.5": 500 * time.Millisecond, "30s": 30 * time.Second,
		"2m": 2 * time.Minute, "1h": time.Hour, "500ms": 500 * time.Millisecond,
		"0": refused, "-1": refused, "soon": refused, "NaN": refused,
	} {
		t.Setenv("CODETREE_EMBED_TIMEOUT", setting)
		var got time.Duration
		if client, err := FromEnvironment(); err == nil {
			got = client.http.Timeout
		}
		if got != want {
			t.Errorf("%q gives %v, want %v", setting, got, want)
		}
	}
}
