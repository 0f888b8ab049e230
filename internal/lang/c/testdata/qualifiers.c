/* Macros that qualify a type, and must not be taken for an error. */
typedef struct window {
  int size;
} FAR window;

local const word FAR table[4];

int fill(stream *s, int size Threaded) {
  struct window FAR *w = (struct window FAR *)s->state;
  my_const unsigned char *next = (my_const byte *)s->input;
  draw(CONTEXT_ w->size, next Threaded);
  __asm {
    mov eax, 1
  }
  every(100) flush(w);
  fail(QUOTE("=") " expected", SEPARATOR SEPARATOR);
  return w->size + *next;
}
