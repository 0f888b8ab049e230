package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// withProjectFlag rewrites "search /project query" as "search -C /project query". It does so only where
// the first argument is a folder and the command could not take that many arguments otherwise.
func withProjectFlag(root *kong.Node, args []string) []string {
	node, flags := root, root.Flags
	var positions []int
	for i, literal := 0, false; i < len(args); i++ {
		arg := args[i]
		child := slices.IndexFunc(node.Children, func(n *kong.Node) bool {
			return n.Name == arg || slices.Contains(n.Aliases, arg)
		})
		switch {
		case arg == "--" && !literal:
			literal = true
		case strings.HasPrefix(arg, "-") && arg != "-" && !literal:
			if flag, _, hasValue := flagWithValue(flags, arg); flag != nil && !hasValue {
				i++
			}
		case child >= 0:
			node = node.Children[child]
			flags = slices.Concat(flags, node.Flags)
		default:
			positions = append(positions, i)
		}
	}
	takesAny := slices.ContainsFunc(node.Positional, func(p *kong.Positional) bool { return p.IsCumulative() })
	if node == root || takesAny || len(positions) != len(node.Positional)+1 {
		return args
	}
	first := positions[0]
	if info, err := os.Stat(args[first]); err != nil || !info.IsDir() {
		return args
	}
	return slices.Concat([]string{"--dir=" + args[first]}, args[:first], args[first+1:])
}
