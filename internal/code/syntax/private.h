#ifndef CODETREE_PRIVATE_H
#define CODETREE_PRIVATE_H

// What is read here of tree-sitter's own memory, as the runtime that go.mod pins lays it out.
// The package's tests compare the results with the public interface, and so catch a change.

#include <stdbool.h>
#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || UINTPTR_MAX != UINT64_MAX
#error "codetree needs a 64-bit little-endian machine"
#endif

typedef struct { uint16_t first, count; } FieldRange;
typedef struct { uint16_t field; uint8_t position; bool inherited; } Field;

// A generated grammar.
typedef struct {
  uint32_t version, symbol_count, unread_counts[3];
  uint32_t state_count, large_state_count, production_count, field_count;
  uint16_t aliases_per_production;
  const uint16_t *parse_table;
  const uint16_t *small_parse_table;
  const uint32_t *small_parse_table_map;
  const void *actions_and_names[3];
  const FieldRange *fields_by_production;
  const Field *fields;
  const void *metadata;
  const uint16_t *public_symbols;
  const void *alias_map;
  const uint16_t *aliases;
  const void *lexers[3];
  uint16_t keyword_token;
  const void *scanner_tables[2];
  void *(*create_scanner)(void);
  const void *scanner_functions[4];
  // Grammars before version 14 end here.
  const void *primary_states;
} Language;

// A subtree is one word: a short token packed into it if its lowest bit is set, and otherwise a
// pointer to a Branch, which follows the words of its children in memory.
typedef uint64_t Subtree;

enum { PACKED = 1, PACKED_VISIBLE = 1 << 1, PACKED_EXTRA = 1 << 3, PACKED_MISSING = 1 << 5 };
enum { PACKED_SYMBOL_SHIFT = 8, PACKED_PADDING_SHIFT = 48, PACKED_SIZE_SHIFT = 56 };
enum { BRANCH_VISIBLE = 1, BRANCH_EXTRA = 1 << 2, BRANCH_MISSING = 1 << 9 };

typedef struct {
  uint32_t references;
  struct { uint32_t bytes, row, column; } padding, size;
  uint32_t lookahead, error_cost, child_count;
  uint16_t symbol, state, flags, gap;
  // The rest holds only if there are children.
  uint32_t visible_child_count, unread_counts[3];
  uint16_t repeat_depth, production;
} Branch;

#endif
