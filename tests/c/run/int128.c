/* __int128, at run time and in constants. */
#include <stdarg.h>
#include <stdio.h>

#ifdef __SIZEOF_INT128__
typedef unsigned __int128 wide;
typedef int moded __attribute__((mode(TI)));
#define WIDE(high, low) ((wide)(high) << 64 | (low))
#define A WIDE(0xfedcba9876543210, 0x0f1e2d3c4b5a6978)
#define B WIDE(0x1234, 0x8000000000000001)
#define ALL(a, b) {a + b, a - b, a * b, a / b, a % b, (moded)a / (moded)b, (moded)a % -(moded)b, a & b, a | b, a ^ b, \
  -a, ~a, a << 70, a >> 3, (moded)a >> 100, a < b, (moded)a < (moded)b, a == b, !a, (double)a, (float)b, \
  (moded)(double)(moded)a, (moded)-5, (wide)5u, (signed char)a, (_Bool)(a << 64), (wide)(long double)(a >> 64 << 64)}

static int faults;
#define CHECK(test) ((test) ? 0 : (faults++, printf("line %d\n", __LINE__)))

struct mixed { char tag; wide value; };
static __attribute__((noinline)) wide pass(int a, wide b, int c, wide d, wide e, int f, struct mixed g) {
  return a + b * c + d - e + f + g.value;
}

static wide total(int count, ...) {
  va_list list;
  wide sum = 0;
  va_start(list, count);
  while (count--) {
    sum += va_arg(list, wide);
    sum += va_arg(list, int);
  }
  va_end(list);
  return sum;
}

static wide next(void) {
  static wide state = 1;
  state = state * WIDE(0x2360ed051fc65da4, 0x4385df649fccf645) + 1;
  return state >> (state >> 121);
}

static void check(void) {
  static const wide folded[] = ALL(A, B);
  volatile wide a = A, b = B;
  wide computed[] = ALL(a, b), sum = 0;
  for (unsigned index = 0; index < sizeof folded / sizeof *folded; index++) {
    CHECK(folded[index] == computed[index]);
    sum = sum * 31 + computed[index];
  }
  for (int round = 0; round < 20000; round++) {
    wide x = next(), y = next() | 1, quotient = x / y, rest = x % y;
    CHECK(rest < y && quotient * y + rest == x && quotient <= x);
    sum = sum * 31 + (x << round % 128) + ((moded)x >> round % 128) + (wide)(double)(x >> 1) + (wide)(float)(y >> 1);
    sum += (x > y) + 2 * ((moded)x <= (moded)y) + (moded)x / -(moded)y;
  }
  wide counter = ~0UL;
  CHECK(counter++ == ~0UL && counter == WIDE(1, 0) && --counter == ~0UL && (counter >>= b >> 76) == ~0UL >> 1);
  sum += pass(1, a, 3, b, a, 6, (struct mixed){0, b}) + total(4, a, 1, b, 2, a, 3, b, 4);
  CHECK(sum == WIDE(0xee7af0d970527b44, 0x57d4ed902968c17a));
}
#else
static int faults;
static void check(void) {}
#endif

/* A wide bit-field computes in its own width. */
struct { unsigned long long low : 40; long long high : 36; } bits = {0xffffffffff, -2};

int main(void) {
  check();
  printf("%d faults\n", faults);
  printf("%llx %llx %llx %llx\n", (long long)(bits.low + 1), (long long)(bits.low << 8), bits.low + 1LL,
    (long long)(bits.high * bits.low));
}
