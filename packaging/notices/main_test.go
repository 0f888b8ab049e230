package main

import (
	"io"
	"strings"
	"testing"
)

func TestNoticesCoverWhatIsLinked(t *testing.T) {
	t.Chdir("../..")
	var notices strings.Builder
	if err := write(&notices); err != nil {
		t.Fatal(err)
	}
	wanted := []string{
		"Mozilla Public License Version 2.0", "golang.org/x/sys@v", "github.com/blugelabs/bluge@v",
	}
	for _, credits := range []map[string]string{grammarCredits, libraryCredits} {
		for importPath := range credits {
			wanted = append(wanted, "Through "+importPath+"\n")
		}
	}
	for _, want := range wanted {
		if !strings.Contains(notices.String(), want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(notices.String(), "chromedp") {
		t.Error("the notices name a module that only tests use")
	}
}

func TestUncreditedCCodeIsRefused(t *testing.T) {
	grammar := goPackage{ImportPath: "example.com/cobol", CFiles: []string{"parser.c"}}
	err := writeBundled(io.Discard, []goPackage{grammar})
	if err == nil || !strings.Contains(err.Error(), "cobol holds C code") {
		t.Errorf("got %v", err)
	}
}
