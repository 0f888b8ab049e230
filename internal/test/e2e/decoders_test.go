package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"codetree/internal/base/glob"
	"codetree/internal/code/sketch"
	"codetree/internal/project/config"
	"codetree/internal/session/usage"
)

func FuzzUsageLog(f *testing.F) {
	f.Add([]byte("codetree_read 1 0 1 20 30\npartial"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, used := usage.Sum(data); used != bytes.LastIndexByte(data, '\n')+1 {
			t.Errorf("%d bytes were used", used)
		}
	})
}

func FuzzSettingsAndPaths(f *testing.F) {
	top, err := filepath.EvalSymlinks(f.TempDir())
	must(f, err)
	must(f, os.Mkdir(filepath.Join(top, "app"), 0o700))
	f.Add(`{"projectRoot": "app", "deny": ["x/**"], "ignore": ["*.{a,b}"], "cache": {"memoryLimitMB": 1},}`,
		"x/../.env")
	f.Add("\xef\xbb\xbf// c\r\n{\"symbols\": {\"languages\": [\"Go\"]}}", "../.git/config")
	f.Fuzz(func(t *testing.T, source, given string) {
		cfg, err := config.Parse(top, []byte(source))
		if err != nil {
			return
		}
		if _, inside := config.Within(top, cfg.Root); !inside || !cfg.IsSecret(".env") {
			t.Fatalf("the settings widen what can be read: the root is %s", cfg.Root)
		}
		if relative, err := cfg.Relative(given); err == nil && relative != "" {
			if cfg.IsSecret(relative) || !filepath.IsLocal(relative) || strings.Contains("/"+relative+"/", "/.git/") {
				t.Errorf("%q is let through as %q", given, relative)
			}
		}
	})
}

func FuzzGlobsAndSketches(f *testing.F) {
	drawn := &sketch.Node{Text: "get", Kids: []*sketch.Node{{Text: "/a", Line: 2}}}
	f.Add("src/**/*.{ts,tsx}", "src/app/[id]/a.ts", drawn.Encode())
	f.Fuzz(func(t *testing.T, pattern, path string, stored []byte) {
		compiled, err := glob.Compile(pattern)
		if err == nil && filepath.IsLocal(path) && filepath.Clean(path) == path && compiled.Match(path) {
			if !compiled.Match(path + "/below") {
				t.Errorf("%q covers the folder %q, and not what is in it", pattern, path)
			}
		}
		if node, err := sketch.Decode(stored); err == nil {
			if again, err := sketch.Decode(node.Encode()); err != nil || !reflect.DeepEqual(again, node) {
				t.Errorf("a sketch changed in storage: %v", err)
			}
		}
	})
}
