#include "arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// AddressSanitizer sees only malloc, so it is told which bytes of a chunk are in use.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define FORBID ASAN_POISON_MEMORY_REGION
#define ALLOW ASAN_UNPOISON_MEMORY_REGION
#define UNCHECKED __attribute__((no_sanitize_address))
#else
#define FORBID(start, size)
#define ALLOW(start, size)
#define UNCHECKED
#endif

// Each block follows a word that holds its capacity. Small blocks are cut from chunks and reused
// through a free list for each size; large ones come from malloc and are kept in a list.
enum { GRAIN = 16, SMALL = GRAIN * ARENA_CLASSES, CHUNK = 64 << 10 };

typedef struct ArenaChunk {
  struct ArenaChunk *next;
  uint64_t data[];
} ArenaChunk;

typedef struct ArenaLarge {
  struct ArenaLarge *next, **link;
  uint64_t capacity;
} ArenaLarge;

static _Thread_local Arena *current;

// tree-sitter has no way to hear of a failed allocation; its own allocator aborts too.
static void *checked(void *block) {
  if (!block) abort();
  return block;
}

UNCHECKED static uint64_t capacity_of(void *block) { return ((uint64_t *)block)[-1]; }

void arena_begin(Arena *arena) {
  memset(arena, 0, sizeof *arena);
  current = arena;
}

void arena_end(void) {
  for (ArenaChunk *chunk = current->chunks, *next; chunk; chunk = next) {
    next = chunk->next;
    free(chunk);
  }
  for (ArenaLarge *large = current->large, *next; large; large = next) {
    next = large->next;
    free(large);
  }
  current = NULL;
}

static void *large_block(Arena *arena, size_t size) {
  ArenaLarge *large = checked(malloc(sizeof *large + size));
  *large = (ArenaLarge){arena->large, &arena->large, size};
  if (large->next) large->next->link = &large->next;
  arena->large = large;
  arena->bytes += size;
  return large + 1;
}

UNCHECKED void *arena_malloc(size_t size) {
  Arena *arena = current;
  if (!arena) return checked(malloc(size ? size : 1));
  if (size > SMALL) return large_block(arena, size);
  size_t class = size ? (size + GRAIN - 1) / GRAIN : 1;
  void *block = arena->free_lists[class];
  if (block) {
    arena->free_lists[class] = *(void **)block;
    ALLOW(block, size);
    return block;
  }
  size_t needed = sizeof(uint64_t) + class * GRAIN;
  if ((size_t)(arena->limit - arena->next) < needed) {
    ArenaChunk *chunk = checked(malloc(CHUNK));
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->next = (char *)chunk->data;
    arena->limit = (char *)chunk + CHUNK;
    arena->bytes += CHUNK;
    FORBID(arena->next, arena->limit - arena->next);
  }
  uint64_t *header = (uint64_t *)arena->next;
  arena->next += needed;
  *header = class * GRAIN;
  ALLOW(header + 1, size);
  return header + 1;
}

UNCHECKED void arena_free(void *block) {
  Arena *arena = current;
  if (!arena || !block) {
    free(block);
  } else if (capacity_of(block) > SMALL) {
    ArenaLarge *large = (ArenaLarge *)block - 1;
    *large->link = large->next;
    if (large->next) large->next->link = large->link;
    arena->bytes -= large->capacity;
    free(large);
  } else {
    void **list = &arena->free_lists[capacity_of(block) / GRAIN];
    *(void **)block = *list;
    *list = block;
    FORBID(block, capacity_of(block));
  }
}

void *arena_calloc(size_t count, size_t size) { return memset(arena_malloc(count * size), 0, count * size); }

void *arena_realloc(void *block, size_t size) {
  if (!current) return checked(realloc(block, size ? size : 1));
  if (!block) return arena_malloc(size);
  ALLOW(block, capacity_of(block));
  if (size <= capacity_of(block)) return block;
  void *grown = memcpy(arena_malloc(size), block, capacity_of(block));
  arena_free(block);
  return grown;
}
