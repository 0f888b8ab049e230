#include "flatten.h"

#include <stdbool.h>
#include <stdlib.h>

#include "arena.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <time.h>
#endif

// The part of tree-sitter's public interface that is used here. cgo cannot include another
// module's header, and the binding that is linked fixes these layouts.
typedef struct { uint32_t row, column; } TSPoint;
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct {
  void *payload;
  const char *(*read)(void *payload, uint32_t offset, TSPoint position, uint32_t *length);
  int encoding;
} TSInput;

void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));
void *ts_parser_new(void);
void ts_parser_delete(void *parser);
void ts_parser_reset(void *parser);
bool ts_parser_set_language(void *parser, const void *language);
void ts_parser_set_cancellation_flag(void *parser, const size_t *flag);
void ts_parser_set_timeout_micros(void *parser, uint64_t micros);
void *ts_parser_parse(void *parser, const void *old_tree, TSInput input);
TSNode ts_tree_root_node(const void *tree);
uint32_t ts_node_descendant_count(TSNode);
bool ts_node_has_error(TSNode);

enum { CHUNK_BYTES = 4 << 10, MAX_TREE_BYTES = 512 << 20 };

static uint64_t thread_cpu_ns(void) {
#ifdef _WIN32
  FILETIME created, exited, kernel, user;
  GetThreadTimes(GetCurrentThread(), &created, &exited, &kernel, &user);
  uint64_t high = (uint64_t)kernel.dwHighDateTime + user.dwHighDateTime;
  return ((high << 32) + kernel.dwLowDateTime + user.dwLowDateTime) * 100;
#else
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (uint64_t)now.tv_sec * 1000000000 + now.tv_nsec;
#endif
}

typedef struct {
  const char *text;
  uint32_t length;
  uint64_t deadline;
  const Arena *arena;
  size_t spent;
} Source;

static bool is_spent(Source *source) {
  if (!source->spent) source->spent = thread_cpu_ns() > source->deadline || source->arena->bytes > MAX_TREE_BYTES;
  return source->spent;
}

// The parser's own timeout counts wall time and is not checked inside a token or an error recovery.
// Serving small chunks lets us look at the clock often, and end the file once a budget is spent.
static const char *read_chunk(void *payload, uint32_t offset, TSPoint position, uint32_t *length) {
  Source *source = payload;
  if (is_spent(source) || offset >= source->length) {
    *length = 0;
    return "";
  }
  uint32_t end = source->length - offset > CHUNK_BYTES ? offset + CHUNK_BYTES : source->length;
  while (end < source->length && (source->text[end] & 0xC0) == 0x80) end++;
  *length = end - offset;
  return source->text + offset;
}

void codetree_init(void) { ts_set_allocator(arena_malloc, arena_calloc, arena_realloc, arena_free); }

FlatTree codetree_parse(const void *language, const char *text, uint32_t length, uint64_t cpu_ns, Limits limits) {
  Arena arena;
  arena_begin(&arena);
  Source source = {text, length, thread_cpu_ns() + cpu_ns, &arena, 0};
  void *parser = ts_parser_new();
  ts_parser_set_language(parser, language);
  ts_parser_set_cancellation_flag(parser, &source.spent);
  // An error recovery at the end of the file can loop without reading. The timeout, which counts
  // wall time, gets us out to look at the clock. A parse that was only kept waiting starts over,
  // so that the machine's load cannot change its result.
  void *parsed;
  uint64_t timeout_us = cpu_ns / 1000 + 1;
  do {
    ts_parser_reset(parser);
    ts_parser_set_timeout_micros(parser, timeout_us);
    parsed = ts_parser_parse(parser, NULL, (TSInput){&source, read_chunk, 0});
    timeout_us *= 2;
  } while (!parsed && !is_spent(&source));
  FlatTree tree = {0};
  if (parsed && !source.spent) {
    TSNode root = ts_tree_root_node(parsed);
    tree = codetree_flatten(language, root.id, ts_node_descendant_count(root), limits);
    tree.has_error = ts_node_has_error(root);
  }
  // A grammar's scanner allocates outside the arena, and goes with the parser.
  ts_parser_delete(parser);
  arena_end();
  return tree;
}
