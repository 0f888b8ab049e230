package all

import (
	"fmt"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"codetree/internal/code/resolve"
	"codetree/internal/lang/langtest"
)

// Each case gives the lines of a fixture that use a symbol: "=" marks a write, and "?" what is only possible.
func TestUsesOfFieldsAndVariablesSayWhetherTheyWrite(t *testing.T) {
	fixtures := langtest.Fixtures(t)
	for _, c := range []struct{ file, id, want string }{
		{"lamp.go", "Lamp::watts#field", "29= 34="},
		{"bell.rs", "Bell::weight#field", "25= 27 28 28= 31= 31"},
		{"bell.rs", "Sound::Peal#variant", "24"},
		{"kiln.php", "Kiln::heat#field", "22= 33"},
		{"kiln.php", "Kiln::label#field", "10 12="},
		{"kiln.php", "Kiln::count#field", "23="},
		{"Beds.cs", "Bed::width#field", "30= 32="},
		{"Beds.cs", "Bed::depth#field", "9 10 27= 31= 36?"},
		{"Press.kt", "Press::sheets#property", "11= 12= 13= 14 15 18 31="},
		{"Tray.swift", "Tray::cups#property", "16= 17="},
		{"Locker.sol", "Vault::Slot::amount#field", "13= 14="},
		{"Locker.sol", "Vault::State::Shut#variant", "17"},
		{"motor.zig", "Motor::speed#field", "9= 13= 15= 21 21"},
		{"motor.zig", "Gear::low#variant", "9 15 18?"},
		{"loom_spec.rb", "Loom::@width#field", "5= 10 13"},
		{"mill.lua", "total#var", "5= 10= 10 13"},
		{"mill.lua", "Mill::sacks#field", "8= 8"},
		{"dig.sh", "DEPTH#var", "1= 5= 5 7"},
	} {
		f := fixtures[slices.IndexFunc(fixtures, func(f langtest.Fixture) bool { return f.Name == c.file })]
		p := langtest.NewProject([]txtar.File{{Name: f.Name, Data: f.Text}}, Extract)
		symbol := resolve.Symbol{Path: f.Name, Index: slices.Index(symbolIDs(p.Outlines[f.Name]), "::"+c.id)}
		if symbol.Index < 0 {
			t.Errorf("%s has no %s", c.file, c.id)
			continue
		}
		var got []string
		r := resolve.NewPool(p, Rulebooks{}).Resolver(t.Context())
		for _, site := range answerOf(r.Walk().Usages(symbol)) {
			got = append(got, fmt.Sprint(site.Line)+map[bool]string{true: "="}[site.Writes]+
				map[bool]string{false: "?"}[site.Resolved])
		}
		if fmt.Sprint(got) != "["+c.want+"]" {
			t.Errorf("%s of %s is used at %v, want %s", c.id, c.file, got, c.want)
		}
	}
}
