// Package e2e tests the built programs: it runs the scripts in testdata/script, and holds the
// tests that need several processes. docs/contributing.md lists the script commands.
package e2e
