package main

import (
	"fmt"
	"io"
	"os"
	"strings"
)

const (
	smacker  = "github.com/smacker/go-tree-sitter"
	forest   = "github.com/alexaandru/go-sitter-forest"
	upstream = "https://github.com/tree-sitter/tree-sitter"
	grammars = "https://github.com/tree-sitter-grammars/tree-sitter"
)

func mit(source, holders string) string {
	return source + "\n    MIT License. Copyright (c) " + holders
}

// bundled credits the C code that Go packages carry without its own licence file. Take a line from the
// upstream licence at the revision that the Go package names, since holders and years change.
var bundled = map[string]string{
	smacker: mit(upstream, "2018-2024 Max Brunsfeld") + "\n    With headers from ICU. Copyright (c) 2016 and later Unicode, Inc. and others;" +
		"\n    (c) 1999-2015 International Business Machines Corporation and others. Terms: https://www.unicode.org/copyright.html",
	smacker + "/bash":                  mit(upstream+"-bash", "2017 Max Brunsfeld"),
	smacker + "/c":                     mit(upstream+"-c", "2014 Max Brunsfeld"),
	smacker + "/cpp":                   mit(upstream+"-cpp", "2014 Max Brunsfeld"),
	smacker + "/golang":                mit(upstream+"-go", "2014 Max Brunsfeld"),
	smacker + "/java":                  mit(upstream+"-java", "2017 Ayman Nadeem"),
	smacker + "/javascript":            mit(upstream+"-javascript", "2014 Max Brunsfeld"),
	smacker + "/kotlin":                mit("https://github.com/fwcd/tree-sitter-kotlin", "2019 fwcd"),
	smacker + "/php":                   mit(upstream+"-php", "2017 Josh Vera, GitHub; 2019 Max Brunsfeld, Amaan Qureshi, Christian Frøystad, Caleb White"),
	smacker + "/python":                mit(upstream+"-python", "2016 Max Brunsfeld"),
	smacker + "/ruby":                  mit(upstream+"-ruby", "2016 Rob Rix"),
	smacker + "/rust":                  mit(upstream+"-rust", "2017 Maxim Sokolov"),
	smacker + "/swift":                 mit("https://github.com/alex-pinkus/tree-sitter-swift", "2021 alex-pinkus"),
	smacker + "/typescript/tsx":        mit(upstream+"-typescript", "2017 Max Brunsfeld"),
	smacker + "/typescript/typescript": mit(upstream+"-typescript", "2017 Max Brunsfeld"),
	forest + "/c_sharp":                mit(upstream+"-c-sharp", "2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi, and contributors"),
	forest + "/lua":                    mit(grammars+"-lua", "2021 Munif Tanjim"),
	forest + "/luau":                   mit(grammars+"-luau", "2023 Amaan Qureshi"),
	forest + "/objc":                   mit(grammars+"-objc", "2023 Amaan Qureshi"),
	forest + "/zig":                    mit(grammars+"-zig", "2024 Amaan Qureshi"),

	"github.com/umbracle/solidity-parser-go/tree-sitter": mit("https://github.com/JoranHonig/tree-sitter-solidity", "2020 Joran Honig"),
	"github.com/mattn/go-sqlite3":                        "https://sqlite.org\n    SQLite is in the public domain.",
}

func writeBundled(out io.Writer, packages []goPackage) error {
	heading(out, "Grammars and C libraries")
	for _, p := range packages {
		if credit, known := bundled[p.ImportPath]; known {
			fmt.Fprintf(out, "%s\n    Through %s\n\n", credit, p.ImportPath)
		} else if len(p.CFiles) > 0 {
			return fmt.Errorf("%s holds C code: credit its source in packaging/notices/bundled.go", p.ImportPath)
		}
	}
	own, err := os.ReadFile("LICENSE")
	if err != nil {
		return err
	}
	_, terms, _ := strings.Cut(string(own), "Permission is")
	fmt.Fprintf(out, "The terms of the MIT License, for each holder named above:\n\nPermission is%s", terms)
	return nil
}
