package all

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"codetree/internal/code/resolve"
	"codetree/internal/lang/langtest"
)

func TestCallsThroughAFieldLoadNoFileThatOnlyFillsIt(t *testing.T) {
	files := txtar.Parse([]byte(`-- bus.h --
struct driver { int (*probe)(void); };
-- bus.c --
int attach(struct driver *d) { return d->probe(); }
-- later.c --
int retry(struct driver *d) { int (*again)(void) = d->probe; return again(); }
-- device.h --
class Device { int start(driver *d) { return d->probe(); } };
`)).Files
	for i := range 50 {
		source := "static int find(void) { return 0; }\nstatic struct driver own = { .probe = find };\n"
		source = strings.ReplaceAll(source, "find", fmt.Sprint("find", i))
		files = append(files, txtar.File{Name: fmt.Sprintf("drivers/d%d.c", i), Data: []byte(source)})
	}
	p := langtest.NewProject(files, Extract)
	p.OnLoad = func(path string) error {
		if strings.HasPrefix(path, "drivers/") && path != "drivers/d0.c" {
			t.Errorf("%s was loaded", path)
		}
		return nil
	}
	var callers []string
	resolver := resolve.NewPool(p, Rulebooks{}).Resolver(t.Context())
	for _, site := range answerOf(resolver.Callers(resolve.Symbol{Path: "drivers/d0.c"})) {
		callers = append(callers, site.Path)
	}
	if want := []string{"bus.c", "device.h", "later.c"}; !slices.Equal(callers, want) {
		t.Errorf("the callers are in %v, want %v", callers, want)
	}
}
