#include <stdlib.h>
#include "queue.h"

#define QUEUE_LIMIT 64 /* items */

/* Grows a queue, or gives up. */
#define MUST_GROW(q, n) do { \
        /* may move the items */ \
        if (!queue_grow(q, n)) abort(); \
    } while (0)

/** A ring of items. */
typedef struct queue {
    struct item *items;
    void (*release)(struct item *);
    union { int count; long wide; } size;
} queue;

typedef struct { int code; } status, *status_ref;
typedef struct node_s { struct node_s *next; } node_t;
typedef int (*compare_fn)(const item *a, const item *b);

enum color { RED, GREEN = QUEUE_LIMIT };
enum { LOOSE };

extern int verbosity;
static const handler handlers[] = { on_open, on_close };

static int queue_grow(queue *q, size_t n);

// Makes an empty queue.
QUEUE_API queue *queue_new(void) {
    queue *q = malloc(sizeof(queue)); // not a call of free()
    log_line("queue_grow(q)");
    MUST_GROW(q, 1);
    return q;
}

static ALWAYS_INLINE int
queue_grow(queue *q, size_t n) {
#ifdef CHECKED
    if (n > QUEUE_LIMIT) {
#else
    if (n > 0) {
#endif
        q->release(q->items);
    }
    return 0;
}

#if 0
int retired(void) { don't parse this }
#endif

#ifdef _WIN32
int page_size(void) { return 1; }
#else
int page_size(void) { return 2; }
#endif

void report(const char *format, ...) PRINTF_LIKE(1, 2);
PUBLIC(char *) describe(int (*queue_new)(void)) { return queue_new(); }
void (*find_handler(int signal))(int) { return NULL; }

TEST_CASE(grows) {
    queue_grow(queue_new(), 2);
}

int half_typed(void) {
    int n = page_size(;
}

int after_the_error(void) { return half_typed(); }
