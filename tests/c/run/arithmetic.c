#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <wchar.h>
#include <uchar.h>

#define KIND(value) _Generic(value, int: "int", unsigned: "unsigned", long long: "long long", float: "float", \
  unsigned long long: "unsigned long long", double: "double", char *: "char *", const char *: "text", default: "other")

/* Each result is computed once by the compiler and once by the program. */
#define BOTH(format, type, value, expression) do { \
  volatile type hidden = value; \
  { type a = hidden; printf(format " ", expression); } \
  { const type a = value; printf(format "\n", expression); } } while (0)

int main(void) {
  printf("%s %s %s %s %s\n", KIND('a'), KIND(0x80000000), KIND(1u + 1LL), KIND(1.f * 2), KIND("a"));
  printf("%s %s %s\n", KIND((short)1 + (unsigned char)1), KIND(1ULL << 2), KIND(1 ? (const char *)0 : (char *)0));
  BOTH("%d", int, -7, a / 2 * 100 + a % 2);
  BOTH("%d", int, -7, a >> 1);
  BOTH("%u", unsigned, -7, a >> 1);
  BOTH("%d", int, -1, a < 1u);
  BOTH("%d", int, 200, (signed char)a + (_Bool)a);
  BOTH("%llu", double, 1.5e19, (unsigned long long)a);
  BOTH("%u", float, 4e9f, (unsigned)a);
  BOTH("%a", uint64_t, 0x8000008000000001, (float)a);
  BOTH("%a", uint64_t, 0xffffffffffffffff, (double)a);
  BOTH("%a", unsigned, 0xfffffff1, (double)a);
  BOTH("%d", double, 0.25, (_Bool)a + !a);
  BOTH("%g", double, 0.0, -a);
  BOTH("%d", double, NAN, (a < 1) + !(a >= 1) * 2 + (a != a) * 4 + !!isnan(a) * 8);
  BOTH("%a", float, 0x1.8p-130f, a * 3);
  BOTH("%lld", long long, LLONG_MAX, a / -3 % 1000000007);
  printf("%a %a %a %d\n", DBL_EPSILON, FLT_MAX, 0x.00000123456789abcdefp+20, 0b101 + 017);

  unsigned char small = 250;
  _Bool flag = 0;
  small += 10;
  small <<= 6.0 > 1;
  flag += 2;
  flag++;
  int whole = 10;
  whole *= 0.35;
  printf("%d %d %d %d\n", small, flag, whole, 0 ?: 9);

  wchar_t wide[] = L"é" "\u20ac\x41";
  char16_t pair[] = u"😀";
  printf("%x %x %x %x %x %s %d\n", wide[0], wide[1], wide[2], pair[0], pair[1], u8"\u00e9\101", 'ab');
}
