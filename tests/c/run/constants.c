/* What gcc takes for a constant beyond the standard, and the newer spellings that it accepts. */
#include <stdio.h>
#include <string.h>

static const int primes[5] = {2, 3, [1] = 7};
static const struct { const char *name; double weight; } unit = {"gram", 0.5};
static int folded[] = {primes[1] * 2, primes[0], "abc"[1], strlen("four\0more"), (_Bool)&unit};
static const char *name = unit.name + 1;
static double weight = unit.weight * 3;
enum huge { SMALL = 1, HUGE = 0xffffffffffffff00, NEXT };
[[gnu::aligned(8192), clang::aligned(3), maybe_unused]] static char page[1];

#if 0
#elifndef __GNUC__
#elifdef __GNUC__
int main(void) {
  int bits = 6;
  switch (bits) {
  case 6: bits++; [[fallthrough]];
  default: printf("%d %d %d %d %d %s %g\n", folded[0], folded[1], folded[2], folded[3], folded[4], name, weight);
  }
  printf("%d %d %d %ld\n", (int)sizeof(enum huge), NEXT > 0, (enum huge)-1 > 0, (long)page % 8192);
  int old = __sync_fetch_and_nand(&bits, 5);
  printf("%d %d %d %s\n", old, bits, __builtin_mul_overflow_p(bits, 50, (signed char)0), __FILE_NAME__);
}
#endif
