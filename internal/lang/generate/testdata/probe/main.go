// Command probe prints the symbols that one text has under each of the file names that it is given.
package main

import (
	"fmt"
	"os"

	"codetree/gitindex/lang"
	"codetree/internal/lang/table"
	"codetree/internal/project/role"
)

func main() {
	for _, name := range os.Args[1:] {
		outline, _ := lang.Extract(table.DialectOf(name), []byte("#!/usr/bin/env play\n[ball]\nsize = 1\n"))
		for _, s := range outline.Symbols {
			fmt.Println(outline.Language, s.ID(name), role.Of(name) == role.Test)
		}
	}
}
