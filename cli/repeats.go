package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// checkRepeats refuses a flag that is given two different values, where the parser would keep only the last.
func checkRepeats(flags []*kong.Flag, args []string) error {
	values := map[*kong.Flag]string{}
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		flag, value, hasValue := flagWithValue(flags, args[i])
		if flag == nil {
			continue
		}
		if !hasValue && i+1 < len(args) {
			i++
			value = args[i]
		}
		if earlier, repeated := values[flag]; repeated && earlier != value && !flag.IsCumulative() {
			return fmt.Errorf("--%s takes one value, but was given both %q and %q", flag.Name, earlier, value)
		}
		values[flag] = value
	}
	return nil
}

// flagWithValue gives the flag that arg names, if it is one that takes a value, and the value if arg holds it too.
func flagWithValue(flags []*kong.Flag, arg string) (flag *kong.Flag, value string, hasValue bool) {
	name, value, hasValue := strings.Cut(arg, "=")
	isShort := len(arg) >= len("-C") && arg[0] == '-' && arg[1] != '-'
	if isShort {
		name, value, hasValue = arg[:2], arg[2:], len(arg) > 2
	}
	at := slices.IndexFunc(flags, func(f *kong.Flag) bool {
		return name == "--"+f.Name || f.Short != 0 && name == "-"+string(f.Short)
	})
	if at < 0 || flags[at].IsBool() {
		return nil, "", false
	}
	return flags[at], value, hasValue
}
