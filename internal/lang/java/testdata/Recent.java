import module java.base;

sealed interface Shape {
    record Dot(Pen pen, int... marks) implements Shape {}
    record Gap() implements Shape {}
    enum Tone { DARK, LIGHT }
}

class Pen {
    int ink, refills = 1;

    Pen(int ink) { this.ink = ink; }

    Pen(String brand) {
        if (brand.isEmpty()) throw new IllegalArgumentException();
        this(brand.length());
    }

    int draw(Shape shape, Shape.Tone tone, long width) {
        ink--;
        if (width instanceof int narrow) refills += narrow;
        switch (tone) { case DARK -> ink = 0; default -> {} }
        return switch (shape) {
            case Shape.Dot(Pen other, _) when other.ink > 0 -> other.refills;
            case Shape.Dot _, Shape.Gap() -> 0;
        };
    }
}

int drawn = 0;

void main() {
    var _ = new Pen(drawn);
}
