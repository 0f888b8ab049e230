#include "flatten.h"

#include <stdlib.h>
#include <string.h>

#include "private.h"

enum { KNOWN_LAYOUT = 14 };

const void *codetree_dense_language(const void *language) {
  const Language *sparse = language;
  if (sparse->version != KNOWN_LAYOUT) return language;
  size_t width = sparse->symbol_count;
  Language *dense = calloc(1, sizeof *dense + sparse->state_count * width * sizeof(uint16_t));
  if (!dense) return language;
  uint16_t *table = (uint16_t *)(dense + 1);
  memcpy(table, sparse->parse_table, sparse->large_state_count * width * sizeof *table);
  for (size_t state = sparse->large_state_count; state < sparse->state_count; state++) {
    // A small state is a count of groups, and for each its value, a count of symbols, and the symbols.
    const uint16_t *next = sparse->small_parse_table + sparse->small_parse_table_map[state - sparse->large_state_count];
    for (unsigned groups = *next++; groups > 0; groups--) {
      uint16_t value = *next++;
      for (unsigned symbols = *next++; symbols > 0; symbols--) table[state * width + *next++] = value;
    }
  }
  *dense = *sparse;
  dense->parse_table = table;
  dense->large_state_count = dense->state_count;
  return dense;
}
