package main

import (
	"fmt"
	"slices"
)

// answers is what codetree finds.
type answers struct {
	definitions map[definition]bool
	// calls maps each call to whether it is resolved.
	calls map[call]bool
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f%% (%d of %d)", 100*float64(part)/float64(whole), part, whole)
}

func report(name string, expected *truth, found *answers, verbose bool) {
	var differences []string
	differs := func(what string, c call) {
		differences = append(differences, fmt.Sprintf("%s %s %s:%d -> %s:%d", what, c.Target.Name, c.Path, c.Line, c.Target.Path, c.Target.Line))
	}
	definitions, matched := setOf(expected.Definitions), 0
	for d := range definitions {
		if found.definitions[d] {
			matched++
		} else {
			differs("undefined", call{Target: d})
		}
	}

	functions, checked, calls := setOf(expected.Functions), setOf(expected.Checked), setOf(expected.Calls)
	var wanted, resolved, right, possible, rightPossible int
	for c := range calls {
		if !functions[c.Target] {
			continue
		}
		wanted++
		if _, listed := found.calls[c]; !listed {
			differs("missed", c)
		}
	}
	for c, isResolved := range found.calls {
		switch {
		case !checked[c.Path]:
		case isResolved && calls[c]:
			resolved, right = resolved+1, right+1
		case isResolved:
			resolved++
			differs("wrong", c)
		case calls[c]:
			possible, rightPossible = possible+1, rightPossible+1
			differs("unsure", c)
		default:
			possible++
			differs("extra", c)
		}
	}

	slices.Sort(differences)
	if verbose {
		for _, difference := range differences {
			fmt.Println(difference)
		}
	}
	fmt.Printf("%s\n  definitions found     %s\n", name, percent(matched, len(definitions)))
	if len(checked) > 0 {
		fmt.Printf("  resolved: precision   %s\n  resolved: recall      %s\n", percent(right, resolved), percent(right, wanted))
		fmt.Printf("  with possible: recall %s\n  possible sites        %d\n", percent(right+rightPossible, wanted), possible)
	}
}
