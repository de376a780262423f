#include <limits.h>
#include <stdio.h>

#define OVERFLOWS(operation, left, right, type) do { \
  type outcome; \
  int overflows = __builtin_##operation##_overflow(left, right, &outcome); \
  printf("%d %lld, ", overflows, (long long)outcome); } while (0)

enum { WIDTH = 32 - __builtin_clz(1000), SWAPPED = __builtin_bswap16(0x1234), ONES = __builtin_popcount(0xf0f) };

int main(void) {
  volatile unsigned long long bits = 0x00f0123400000100;
  printf("%d %d %d %d %d %d\n", __builtin_clzll(bits), __builtin_ctz(bits), __builtin_popcountll(bits),
    __builtin_ffs(bits), __builtin_parity(bits), __builtin_clrsb(-5));
  printf("%llx %x %x %d %x %d\n", (unsigned long long)__builtin_bswap64(bits), __builtin_bswap32(bits),
    __builtin_bswap16(bits), WIDTH, SWAPPED, ONES);
  OVERFLOWS(add, INT_MAX, 1, int);
  OVERFLOWS(add, -1, 1u, unsigned);
  OVERFLOWS(sub, 0u, 1, unsigned);
  OVERFLOWS(sub, LLONG_MIN, 1, long long);
  OVERFLOWS(mul, -1, LLONG_MIN, long long);
  OVERFLOWS(mul, ULLONG_MAX, ULLONG_MAX, long long);
  OVERFLOWS(mul, -3, 40, signed char);
  OVERFLOWS(mul, -3, 0, unsigned);
  OVERFLOWS(mul, bits, 1000, unsigned long long);
  printf("\n%d %d %d %d\n", __builtin_types_compatible_p(int[], int[3]), __builtin_constant_p(bits),
    __builtin_choose_expr(1, 2, 3.0), !!__builtin_signbit(-0.0) + __builtin_isinf_sign(-__builtin_inf()));
  __asm__ volatile("" ::: "memory");
  return __builtin_expect(bits == 0, 0);
}
