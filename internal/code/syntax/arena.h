#ifndef CODETREE_ARENA_H
#define CODETREE_ARENA_H

#include <stddef.h>

enum { ARENA_CLASSES = 32 };

// Arena serves the small allocations of one parse. That is faster than malloc, and the tree is
// then freed in one step rather than node by node. BenchmarkParse measures it. It also counts
// the bytes, which is how a parse is held to its budget of memory.
typedef struct {
  struct ArenaChunk *chunks;
  struct ArenaLarge *large;
  char *next, *limit;
  void *free_lists[ARENA_CLASSES + 1];
  size_t bytes; // held from malloc
} Arena;

// arena_begin sends this thread's allocations to arena until arena_end, which frees them all.
void arena_begin(Arena *arena);
void arena_end(void);

// Outside arena_begin and arena_end these are the C library's.
void *arena_malloc(size_t size);
void *arena_calloc(size_t count, size_t size);
void *arena_realloc(void *block, size_t size);
void arena_free(void *block);

#endif
