#include <alloca.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf escape;
static void leave(int depth) { depth ? leave(depth - 1) : longjmp(escape, 7); }

static int corner(int rows, int columns, int grid[rows][columns]) {
  return grid[rows - 1][columns - 1] + sizeof grid[0] + (&grid[2] - grid);
}

static long churn(int rounds) {
  long total = 0;
  for (int round = 0; round < rounds; round++) {
    char buffer[1000 + round % 5000];
    buffer[sizeof buffer - 1] = round & 63;
    total += buffer[999 + round % 5000];
  }
  return total;
}

static void say(const char *format, ...) {
  va_list list, again;
  va_start(list, format);
  va_copy(again, list);
  vprintf(format, list);
  printf("first %d\n", va_arg(again, int));
  va_end(again);
  va_end(list);
}

static const char *classify(unsigned value) {
  switch (value) {
  case 0 ... 9: return "digit";
  default: return "other";
  case 0x7ffffff0 ... 0x80000010: return "middle";
  case -1: return "last";
  }
}

static int interpret(const char *code) {
  static const int offsets[] = {&&add - &&add, &&twice - &&add, &&stop - &&add};
  int value = 0;
#define NEXT goto *(&&add + offsets[*code++ - '0'])
  NEXT;
add: value++; NEXT;
twice: value *= 2; NEXT;
stop: return value;
}

static void release(int *value) { printf("release %d\n", *value); }
static int scoped(void) {
  __attribute__((cleanup(release))) int outer = 1;
  for (int index = 0;; index++) {
    __attribute__((cleanup(release))) int inner = 10 + index;
    if (index == 0) continue;
    if (index == 2) return outer++;
  }
}

static double old_style(count, scale, letter) char letter; float scale; { return count * scale + letter; }
__attribute__((constructor(102))) static void second(void) { puts("second"); }
__attribute__((constructor(101))) static void first(void) { puts("first"); }
__attribute__((destructor)) static void last(void) { puts("last"); }
extern int absent(void) __attribute__((weak));
int original(void) { return 4; }
int synonym(void) __attribute__((alias("original")));

int main(void) {
  volatile int passes = 0;
  int code = setjmp(escape);
  if (++passes < 3)
    leave(5);
  printf("%d %d\n", code, passes);

  int rows = 3, columns = 4, grid[rows][columns];
  typedef char line[columns++];
  grid[2][3] = 100;
  char *room = alloca(rows);
  room[2] = 5;
  printf("%d %zu %zu %ld %d\n", corner(3, 4, grid), sizeof grid, sizeof(line), churn(300000), room[2]);
  say("%d %g %lld %s %g %g %g %g %g %g %g %g %d %d %d\n", 1, 2.0, 3LL, "4", 5., 6., 7., 8., 9., 10., 11.,
    12., 13, 14, 15);
  printf("%s %s %s %s\n", classify(5), classify(0x80000001), classify(-1), classify(10));
  printf("%d %g %d %d\n", interpret("001012"), old_style(2, 1.5, 'a'), absent == NULL, synonym());
  printf("%d\n", scoped());
  printf("%d\n", ({ __label__ done; __auto_type found = 0; for (;;) if (++found == 6) goto done; done: found; }));
}
