package main

import (
	"os"
	"testing"
)

func TestTheRegistryIsUpToDate(t *testing.T) {
	t.Chdir("../..")
	if got, err := os.ReadFile(registryPath); err != nil || string(got) != string(source()) {
		t.Errorf("%s is out of date: run go generate ./internal/lang", registryPath)
	}
}
