#define TIP(pen) ((pen)->tip)

enum tone : unsigned char { DARK, LIGHT };
constexpr int limit = 1'000;

struct pen {
    struct tip { int width; } *tip;
    union { int ink; float level; };
    struct { int red, green; } colour;
    unsigned _BitInt(12) serial;
    void (*draw)(struct pen *);
};

[[nodiscard]] static int refill(struct pen *pen, [[maybe_unused]] bool fully) {
    static_assert(limit > 0);
    typeof(pen->ink) before = pen->ink++;
    auto other = pen;
    other->colour.red = TIP(pen)->width;
    struct pen spare = {.ink = 0b11, .colour.green = 1, .tip = nullptr}, empty = {};
    return before;
}

static const unsigned char logo[] = {
#embed "logo.png"
};
