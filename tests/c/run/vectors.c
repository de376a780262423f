/* GNU's vector types. */
#include <stdio.h>

typedef int ints __attribute__((vector_size(16)));
typedef unsigned char bytes __attribute__((vector_size(8)));
typedef float floats __attribute__((vector_size(16)));
typedef double doubles __attribute__((vector_size(32)));

#define SHOW(vector) do { \
    __auto_type shown = (vector); \
    printf("%s:", #vector); \
    for (unsigned lane = 0; lane < sizeof shown / sizeof shown[0]; lane++) \
      printf(" %g", (double)shown[lane]); \
    puts(""); \
  } while (0)

static struct { char tag; ints row[2]; } table = {1, {{1, 2}, {5, 6, 7, 8}}};

static __attribute__((noinline)) floats blend(float scale, floats a, bytes b, doubles c, floats d) {
  return a * scale + d + (float)b[7] + (float)c[3];
}

int main(void) {
  ints a = {7, -8, 9, 100}, b = table.row[1], both[] = {a, b};
  bytes small = {1, 2, 3, 4, 250, 251, 252, 253};
  floats real = {0.5, 1.5, -2, 4};
  doubles wide = {1, 2, 3, 4};
  SHOW(a + b); SHOW(a * 3 - b); SHOW(100 / b); SHOW(a % b); SHOW(a >> 1); SHOW(1 << b); SHOW(~a ^ both[1]);
  SHOW(a < b); SHOW(-real); SHOW(real >= 1.5f); SHOW(wide / 4 != 0.5); SHOW(small + 10); SHOW(small > 3);
  SHOW((ints)real >> 23); SHOW((bytes)0x0102030405060708LL); SHOW(table.row[0]);
  a += b; a[1] = (a - b)[3]; b++;
  SHOW(a); SHOW(b--); SHOW(blend(2, real, small, wide, real));
  SHOW(__builtin_shuffle(a, b)); SHOW(__builtin_shuffle(a, table.row[0], b));
  SHOW(__builtin_convertvector(real, ints));
  printf("%llx\n", (long long)small);
}
