#include "flatten.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "private.h"

enum { SCANNER_BYTES = 64, FIRST_WITH_PRIMARY_STATES = 14 };

static void *zeroed_scanner(void) { return calloc(1, SCANNER_BYTES); }

const void *codetree_with_zeroed_scanner(const void *language) {
  const Language *original = language;
  Language *copy = calloc(1, sizeof *copy);
  if (!copy) abort();
  bool is_whole = original->version >= FIRST_WITH_PRIMARY_STATES;
  memcpy(copy, original, is_whole ? sizeof *copy : offsetof(Language, primary_states));
  copy->create_scanner = zeroed_scanner;
  return copy;
}
