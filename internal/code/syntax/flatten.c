#include "flatten.h"

#include <stdlib.h>

#include "arena.h"
#include "private.h"

// Piece is a subtree in either form.
typedef struct {
  uint32_t padding, size;
  uint16_t symbol;
  bool visible, extra, missing;
  // parent is set if any node lies below it.
  const Branch *parent;
} Piece;

static inline Piece unpack(Subtree word) {
  if (word & PACKED) {
    return (Piece){
        .padding = (uint8_t)(word >> PACKED_PADDING_SHIFT),
        .size = word >> PACKED_SIZE_SHIFT,
        .symbol = (uint8_t)(word >> PACKED_SYMBOL_SHIFT),
        .visible = word & PACKED_VISIBLE,
        .extra = word & PACKED_EXTRA,
        .missing = word & PACKED_MISSING,
    };
  }
  const Branch *b = (const Branch *)(uintptr_t)word;
  return (Piece){b->padding.bytes, b->size.bytes, b->symbol, b->flags & BRANCH_VISIBLE, b->flags & BRANCH_EXTRA,
                 b->flags & BRANCH_MISSING, b->child_count && b->visible_child_count ? b : NULL};
}

// Level is a branch whose children are being walked. A hidden one lends them to the node around it.
typedef struct {
  const Subtree *next, *end;
  uint32_t offset;   // where the last child ended
  uint32_t position; // of the next child in the production, in which comments do not count
  uint32_t node, depth, nesting;
  uint16_t production;
  uint16_t field; // that of a hidden branch, for its children that have none
} Level;

static inline uint16_t field_at(const Language *language, const Level *level) {
  if (!language->field_count) return 0;
  FieldRange range = language->fields_by_production[level->production];
  for (const Field *f = language->fields + range.first, *end = f + range.count; f < end; f++) {
    if (f->position == level->position && !f->inherited) return f->field;
  }
  return level->field;
}

// tree-sitter's cursor gives the same nodes, but takes a sixth as long again as the parse.
FlatTree codetree_flatten(const void *grammar, const void *root, uint32_t node_count, Limits limits) {
  const Language *language = grammar;
  FlatTree tree = {malloc(((size_t)node_count + 1) * sizeof(FlatNode)), 1};
  if (!tree.nodes) return tree;
  tree.nodes[0] = (FlatNode){.after = 1};
  size_t room = 64;
  Level *levels = arena_malloc(room * sizeof *levels), *level = levels;
  *level = (Level){.next = root, .end = (const Subtree *)root + 1};
  while (level > levels || level->next < level->end) {
    if (level->next == level->end || tree.count > node_count) {
      tree.nodes[level->node].after = tree.count;
      level--;
      continue;
    }
    Piece piece = unpack(*level->next++);
    uint32_t start = level->offset + piece.padding;
    level->offset = start + piece.size;
    uint16_t alias = 0, field = 0;
    if (!piece.extra) {
      if (level->production) {
        alias = language->aliases[level->production * language->aliases_per_production + level->position];
      }
      field = field_at(language, level);
      level->position++;
    }
    Level below = {
        .offset = start - piece.padding,
        .node = level->node,
        .depth = level->depth,
        .nesting = level->nesting,
        .field = field,
    };
    if (piece.visible || alias || level == levels) {
      uint16_t symbol = alias ? alias : piece.symbol;
      tree.nodes[tree.count] = (FlatNode){
          .start = start,
          .end = level->offset,
          .parent = level->node,
          .after = tree.count + 1,
          .symbol = symbol == UINT16_MAX ? symbol : language->public_symbols[symbol], // An error has no entry.
          .field = field,
          .flags = piece.missing ? FLAT_MISSING : 0,
      };
      const FlatNode *parent = &tree.nodes[level->node];
      if (start > parent->start && level->offset < parent->end) below.nesting++;
      below.node = tree.count++, below.depth++, below.field = 0;
    }
    if (!piece.parent) continue;
    if (below.depth > limits.depth || below.nesting > limits.nesting) {
      tree.nodes[below.node].flags |= FLAT_CUT;
      tree.has_cut = 1;
    } else {
      below.end = (const Subtree *)piece.parent;
      below.next = below.end - piece.parent->child_count;
      below.production = piece.parent->production;
      if (++level == levels + room) {
        levels = arena_realloc(levels, 2 * room * sizeof *levels);
        level = levels + room, room *= 2;
      }
      *level = below;
    }
  }
  return tree;
}
