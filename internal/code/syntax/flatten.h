#ifndef CODETREE_FLATTEN_H
#define CODETREE_FLATTEN_H

#include <stdint.h>

// A missing node is a token that the grammar needed and the text lacks. A cut one has had its descendants left out.
enum { FLAT_MISSING = 1, FLAT_CUT = 2 };

// Limits bound the depth of a tree. Nesting counts only the nodes that have some of their parent on both
// sides, such as brackets. The links of a chain, such as "else if" or "a + b + c", count towards depth alone.
typedef struct {
  uint32_t depth, nesting;
} Limits;

// FlatNode is one node of a tree laid out in preorder. Index 0 stands for no node; the root is 1.
typedef struct {
  uint32_t start, end; // bytes
  uint32_t parent;
  uint32_t after; // the index past this node's descendants
  uint16_t symbol;
  uint8_t field;
  uint8_t flags;
} FlatNode;

typedef struct {
  FlatNode *nodes; // from malloc; NULL if a budget ran out
  uint32_t count;
  uint8_t has_error, has_cut;
} FlatTree;

// codetree_flatten lays out the subtree that root points to, of at most node_count nodes. It needs an arena.
FlatTree codetree_flatten(const void *language, const void *root, uint32_t node_count, Limits limits);

// codetree_init must run once before any parse.
void codetree_init(void);

// codetree_parse spends at most about cpu_ns of the thread's CPU time, and leaves out nodes past the limits.
FlatTree codetree_parse(const void *language, const char *text, uint32_t length, uint64_t cpu_ns, Limits limits);

// codetree_dense_language copies a grammar with every state's actions in a row of their own, where a
// generated grammar keeps most as lists to search. The copy is never freed.
// If it cannot be made, the result is language.
const void *codetree_dense_language(const void *language);

// codetree_with_zeroed_scanner copies a grammar so that its scanner's state starts as 64 zero bytes from calloc.
// The copy is never freed.
const void *codetree_with_zeroed_scanner(const void *language);

uint32_t ts_language_symbol_count(const void *language);
uint32_t ts_language_field_count(const void *language);
const char *ts_language_symbol_name(const void *language, uint16_t symbol);
int ts_language_symbol_type(const void *language, uint16_t symbol);
const char *ts_language_field_name_for_id(const void *language, uint16_t field);

#endif
