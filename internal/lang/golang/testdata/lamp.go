package newer

type Set[T comparable] = map[T]struct{}

type (
	Pair[A, B any]    = struct{ first A }
	Chain[T Chain[T]] interface{ Then(T) T }
)

type Level int

const Low Level = 0

type Names map[Level]string

var names = Names{Low: "low"}

type Lamp struct {
	watts   *int
	onFlick func()
}

func brightest() int { return 9 }

func build(seen Set[string]) *Lamp {
	for range 3 {
		seen["a"] = struct{}{}
	}
	return &Lamp{watts: new(brightest() + 1), onFlick: func() {}}
}

func TestLamp(t *testing.T) {
	t.Run("starts dark", func(t *testing.T) {
		t.Run(`at night`, func(t *testing.T) { build(nil).watts = new(int) })
	})
	t.Run(names[Low], func(t *testing.T) {})
}
