/* The longer operations of complex numbers and __int128. Lowering passes each operand by its address. */

/* A product or quotient that comes out as two NaNs may truly be infinite or zero, as annex G of the standard says. It
   is then worked out again, from operands in which an infinity counts as one. */
#define __lathe_unit(x) (__builtin_signbit(x) ? -(float)__builtin_isinf(x) : __builtin_isinf(x))
#define __lathe_is_infinite(z) (__builtin_isinf(z[0]) || __builtin_isinf(z[1]))
#define __lathe_complex(name, real, roomy) \
static real __lathe_direction_##name(const real *z, int part) { \
  return __lathe_is_infinite(z) ? __lathe_unit(z[part]) : z[part] == z[part] ? z[part] : 0; \
} \
__attribute__((noinline, cold)) static real _Complex __lathe_recover_##name(real a, real b, real c, real d, \
  int divides) { \
  real left[] = {a, b}, right[] = {c, d}, scale = __builtin_inf(); \
  if (divides && c == 0 && d == 0) \
    return __builtin_complex(1 / c * a, 1 / c * b); \
  if (divides && __lathe_is_infinite(right) && a - a == b - b) \
    scale = 0; \
  else if (divides ? !__lathe_is_infinite(left) || c - c != d - d \
      : !__lathe_is_infinite(left) && !__lathe_is_infinite(right)) \
    scale = __builtin_nan(""); \
  a = __lathe_direction_##name(left, 0), b = __lathe_direction_##name(left, 1); \
  c = __lathe_direction_##name(right, 0), d = __lathe_direction_##name(right, 1) * (divides ? -1 : 1); \
  return __builtin_complex(scale * (a * c - b * d), scale * (a * d + b * c)); \
} \
static __inline__ void __lathe_multiply_##name(real *target, const real *left, const real *right) { \
  real a = left[0], b = left[1], c = right[0], d = right[1], x = a * c - b * d, y = a * d + b * c; \
  if (x != x && y != y) { \
    real _Complex z = __lathe_recover_##name(a, b, c, d, 0); \
    x = __real__ z, y = __imag__ z; \
  } \
  target[0] = x, target[1] = y; \
} \
/* Smith's method, which squares nothing and so seldom overflows. */ \
static void __lathe_divide_##name(real *target, const real *left, const real *right) { \
  roomy a = left[0], b = left[1], c = right[0], d = right[1], x, y, ratio, divisor; \
  if ((c < 0 ? -c : c) < (d < 0 ? -d : d)) \
    ratio = c / d, divisor = c * ratio + d, x = (a * ratio + b) / divisor, y = (b * ratio - a) / divisor; \
  else \
    ratio = d / c, divisor = d * ratio + c, x = (b * ratio + a) / divisor, y = (b - a * ratio) / divisor; \
  *(real _Complex *)target = x != x && y != y ? __lathe_recover_##name(a, b, c, d, 1) : __builtin_complex(x, y); \
}
__lathe_complex(float, float, double)
__lathe_complex(double, double, double)
__lathe_complex(long, long double, long double)

#ifdef __SIZEOF_INT128__
/* Long division in digits of 32 bits. The divisor's top bit is set, and the quotient fits in a word. */
static __inline__ unsigned long __lathe_divide_words(unsigned long rest, unsigned long low, unsigned long divisor) {
  unsigned long quotient = 0, top = divisor >> 32;
  for (int step = 0; step < 2; step++, low <<= 32) {
    unsigned long digit = rest / top, spare = rest % top;
    for (; !(spare >> 32) && (digit >> 32 || digit * (unsigned)divisor > (spare << 32 | low >> 32)); spare += top)
      digit--;
    rest = (rest << 32 | low >> 32) - digit * divisor;
    quotient = quotient << 32 | digit;
  }
  return quotient;
}

/* A divisor of two words gives an estimate from its leading 64 bits, which is at most one too small. */
static __uint128_t __lathe_wide_quotient(__uint128_t a, __uint128_t b) {
  unsigned long high = a >> 64, divisor = b, first = 0;
  if (b >> 64) {
    int shift = __builtin_clzl(b >> 64);
    unsigned long estimate = __lathe_divide_words(a >> 65, a >> 1, b << shift >> 64) >> (63 - shift);
    estimate -= estimate != 0;
    return (__uint128_t)estimate + (a - estimate * b >= b);
  }
  if (!high)
    return (unsigned long)a / divisor;
  if (high >= divisor)
    first = high / divisor, a -= (__uint128_t)(first * divisor) << 64;
#ifdef __x86_64__
  unsigned long second = a, rest = a >> 64;
  __asm__("divq %2" : "+a"(second), "+d"(rest) : "r"(divisor));
  return (__uint128_t)first << 64 | second;
#else
  int shift = __builtin_clzl(divisor);
  return (__uint128_t)first << 64 | __lathe_divide_words(a << shift >> 64, a << shift, divisor << shift);
#endif
}

static __inline__ void __lathe_wide_divide(__int128 *target, const __int128 *left, const __int128 *right,
  int is_signed, int gives_rest) {
  __int128 a = *left, b = *right, a_sign = is_signed ? a >> 127 : 0, b_sign = is_signed ? b >> 127 : 0;
  __int128 quotient = __lathe_wide_quotient((a ^ a_sign) - a_sign, (b ^ b_sign) - b_sign);
  quotient = (quotient ^ a_sign ^ b_sign) - (a_sign ^ b_sign);
  *target = gives_rest ? a - quotient * b : quotient;
}

/* On the way to a narrower float, the bits past the leading 64 become one sticky bit, so that it rounds only once. */
static void __lathe_wide_to_float(long double *target, const __int128 *source, int is_signed, int goes_on) {
  int negative = is_signed && *source < 0;
  __uint128_t size = negative ? -*source : *source;
  unsigned long lost = goes_on && size >> 64 ? ~0UL >> __builtin_clzl(size >> 64) : 0;
  if (size & lost)
    size = size & ~(__uint128_t)lost | (__uint128_t)lost + 1;
  *target = (unsigned long)(size >> 64) * 0x1p64L + (unsigned long)size;
  if (negative)
    *target = -*target;
}

static void __lathe_wide_of_float(__uint128_t *target, const long double *source) {
  long double size = *source < 0 ? -*source : *source;
  unsigned long high = size * 0x1p-64L;
  *target = (__uint128_t)high << 64 | (unsigned long)(size - high * 0x1p64L);
  if (*source < 0)
    *target = -*target;
}
#endif
