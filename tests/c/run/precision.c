/* targets: x86_64 i386 aarch64 riscv64 */
/* What holds of long double wherever it has at least 64 bits. The C library's parser and fmal are the references. */
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct pair { long double first, second; };
static const long double table[] = {0.1L, -0x1.8p-16390L, 7, -2.5, LDBL_MAX};

static struct pair spread(int count, ...) {
  va_list list;
  va_start(list, count);
  struct pair pair = va_arg(list, struct pair);
  while (count--)
    pair.second += va_arg(list, long double);
  va_end(list);
  return pair;
}

static long double any(void) {
  return ldexpl((rand() - RAND_MAX / 2) / 3.0L + 1.0L / (rand() + 1.0), rand() % 150 - 75);
}

int main(void) {
  int wrong = 0;
  for (int round = 0; round < 300; round++) {
    long double a = any(), b = any(), quotient = a / b, rest = fabsl(fmal(-quotient, b, a));
    wrong += a + b != fmal(a, 1, b) || a - b != fmal(b, -1, a) || a * b != fmal(a, b, 0);
    wrong += rest > fabsl(fmal(-nextafterl(quotient, INFINITY), b, a));
    wrong += rest > fabsl(fmal(-nextafterl(quotient, -INFINITY), b, a));
    char text[80];
    sprintf(text, "%La", a);
    wrong += (double)a != strtod(text, NULL) || (float)a != strtof(text, NULL);
  }
  volatile long double zero = 0, value = -9007199254740993.75L;
  long double old = value++;
  struct pair pair = spread(2, (struct pair){1, 2}, 0.5L, table[2]);
  printf("%d %d %d %Lg %Lg\n", wrong, table[0] == strtold("0.1", NULL), table[4] * 2 > table[4],
    table[1] * 4, table[3]);
  printf("%lld %.2Lf %Lg %Lg %Lg %d\n", (long long)old, value, pair.first, pair.second, -zero,
    !zero + !!isnan(zero / zero));
  printf("%.0Lf %d %d\n", zero + -1ULL, 1 + LDBL_EPSILON > 1, 1 + LDBL_EPSILON / 2 > 1);
}
