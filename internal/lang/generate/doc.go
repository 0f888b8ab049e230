// Package generate holds the two commands that "go generate ./internal/lang" runs. There are two because the
// second reads the descriptors through the registry, which the first writes.
package generate
