/* Arithmetic in IEEE's 128-bit format, for the targets whose long double is that. It rounds to the nearest.

   An operand is unpacked to a 128-bit significand times a power of two, whose last bit is sticky. */

typedef struct { unsigned long low, high; } __lathe_bits;
typedef struct { __lathe_bits bits; int negative, scale, is_infinite, is_nan; } __lathe_real;

static __lathe_bits __lathe_doubled(__lathe_bits a) { return (__lathe_bits){a.low << 1, a.high << 1 | a.low >> 63}; }
static __lathe_bits __lathe_negated(__lathe_bits a) { return (__lathe_bits){-a.low, ~a.high + !a.low}; }

static int __lathe_is_below(__lathe_bits a, __lathe_bits b) {
  return a.high == b.high ? a.low < b.low : a.high < b.high;
}

static int __lathe_is_zero(__lathe_real a) { return !(a.bits.low | a.bits.high | a.is_infinite | a.is_nan); }

static __lathe_bits __lathe_sum(__lathe_bits a, __lathe_bits b) {
  return (__lathe_bits){a.low + b.low, a.high + b.high + (a.low + b.low < a.low)};
}

static __lathe_bits __lathe_shifted_down(__lathe_bits a, int count) {
  for (count = count > 128 ? 128 : count; count > 0; count--)
    a = (__lathe_bits){a.high << 63 | a.low >> 1 | a.low & 1, a.high >> 1};
  return a;
}

/* Puts the leading one at bit 125, which leaves room for a sum and its sign. */
static __lathe_real __lathe_normalized(__lathe_real a) {
  for (; a.bits.high >> 62; a.scale++)
    a.bits = __lathe_shifted_down(a.bits, 1);
  for (; a.bits.low | a.bits.high && !(a.bits.high >> 61); a.scale--)
    a.bits = __lathe_doubled(a.bits);
  return a;
}

static __lathe_real __lathe_unpack(const __lathe_bits *source) {
  int exponent = source->high >> 48 & 0x7fff;
  __lathe_real a = {{source->low, source->high << 16 >> 16}, source->high >> 63, exponent + !exponent - 16383 - 112};
  a.is_nan = exponent == 0x7fff && a.bits.low | a.bits.high;
  a.is_infinite = exponent == 0x7fff && !a.is_nan;
  a.bits.high |= (unsigned long)!!exponent << 48;
  return __lathe_normalized(a);
}

/* Gives the image in a format of `size` bits, of which `fraction` follow the leading one. */
static __lathe_bits __lathe_pack(__lathe_real a, int size, int fraction) {
  a = __lathe_normalized(a);
  int infinite = (1 << size - fraction - 1) - 1, exponent = a.scale + 125 + infinite / 2;
  __lathe_bits image = __lathe_shifted_down(a.bits, 123 - fraction + (exponent < 1 ? 1 - exponent : 0));
  image = __lathe_sum(image, (__lathe_bits){1 + (image.low >> 2 & 1)});
  image = (__lathe_bits){image.high << 62 | image.low >> 2, image.high >> 2};
  exponent = exponent < 1 || __lathe_is_zero(a) ? 0 : exponent - 1;
  if (a.is_nan || a.is_infinite || exponent >= infinite - 1)
    image = (__lathe_bits){0}, exponent = infinite;
  __lathe_bits top = {(a.negative * (infinite + 1) + exponent) * 2 + a.is_nan};
  for (; fraction > 1; fraction--)
    top = __lathe_doubled(top);
  return __lathe_sum(image, top);
}

static void __lathe_quadruple_add(__lathe_bits *target, const __lathe_bits *left, const __lathe_bits *right) {
  __lathe_real a = __lathe_unpack(left), b = __lathe_unpack(right), swap = a;
  if (__lathe_is_zero(a) || !__lathe_is_zero(b) && (a.scale - b.scale ?: -__lathe_is_below(a.bits, b.bits)) < 0)
    a = b, b = swap;
  b.bits = __lathe_shifted_down(b.bits, a.scale - b.scale);
  a.bits = __lathe_sum(a.bits, a.negative == b.negative ? b.bits : __lathe_negated(b.bits));
  a.is_nan |= b.is_nan || a.is_infinite && b.is_infinite && a.negative != b.negative;
  a.negative &= b.negative || !__lathe_is_zero(a);
  *target = __lathe_pack(a, 128, 112);
}

static void __lathe_quadruple_negate(__lathe_bits *target, const __lathe_bits *source) {
  *target = (__lathe_bits){source->low, source->high ^ 1UL << 63};
}

static void __lathe_quadruple_absolute(__lathe_bits *target, const __lathe_bits *source) {
  *target = (__lathe_bits){source->low, source->high << 1 >> 1};
}

static void __lathe_quadruple_subtract(__lathe_bits *target, const __lathe_bits *left, const __lathe_bits *right) {
  __lathe_quadruple_negate(target, right);
  __lathe_quadruple_add(target, left, target);
}

static void __lathe_quadruple_multiply(__lathe_bits *target, const __lathe_bits *left, const __lathe_bits *right) {
  __lathe_real a = __lathe_unpack(left), b = __lathe_unpack(right);
  __lathe_real product = {{0}, a.negative ^ b.negative, a.scale + b.scale + 125, a.is_infinite || b.is_infinite};
  product.is_nan = a.is_nan || b.is_nan || product.is_infinite && (__lathe_is_zero(a) || __lathe_is_zero(b));
  for (int bit = 0; bit <= 125; bit++) {
    product.bits = __lathe_shifted_down(product.bits, 1);
    if ((bit < 64 ? b.bits.low : b.bits.high) >> bit % 64 & 1)
      product.bits = __lathe_sum(product.bits, a.bits);
  }
  *target = __lathe_pack(product, 128, 112);
}

static void __lathe_quadruple_divide(__lathe_bits *target, const __lathe_bits *left, const __lathe_bits *right) {
  __lathe_real a = __lathe_unpack(left), b = __lathe_unpack(right);
  __lathe_real quotient = {{0}, a.negative ^ b.negative, a.scale - b.scale - 125, a.is_infinite || __lathe_is_zero(b)};
  quotient.is_nan = a.is_nan || b.is_nan || a.is_infinite && b.is_infinite || __lathe_is_zero(a) && __lathe_is_zero(b);
  for (int bit = 0; bit <= 125 && !b.is_infinite; bit++) {
    int fits = !__lathe_is_below(a.bits, b.bits);
    a.bits = __lathe_doubled(fits ? __lathe_sum(a.bits, __lathe_negated(b.bits)) : a.bits);
    quotient.bits = __lathe_doubled(quotient.bits);
    quotient.bits.low |= fits || bit == 125 && a.bits.low | a.bits.high;
  }
  *target = __lathe_pack(quotient, 128, 112);
}

/* Gives a double that compares with zero as the left operand does with the right. */
static double __lathe_quadruple_order(const __lathe_bits *left, const __lathe_bits *right) {
  __lathe_real a = __lathe_unpack(left), b = __lathe_unpack(right);
  if (a.is_nan || b.is_nan)
    return __builtin_nan("");
  if (__lathe_is_zero(a) && __lathe_is_zero(b))
    return 0;
  int order = a.negative != b.negative ? 1 : __lathe_is_below(*right, *left) - __lathe_is_below(*left, *right);
  return a.negative ? -order : order;
}

static void __lathe_quadruple_of_integer(__lathe_bits *target, unsigned long bits, int is_signed) {
  int negative = is_signed && bits >> 63;
  *target = __lathe_pack((__lathe_real){{negative ? -bits : bits}, negative}, 128, 112);
}

static void __lathe_quadruple_of_double(__lathe_bits *target, unsigned long bits) {
  int exponent = bits >> 52 & 0x7ff;
  unsigned long fraction = bits << 12 >> 12;
  *target = __lathe_pack((__lathe_real){{fraction | (unsigned long)!!exponent << 52}, bits >> 63,
    exponent + !exponent - 1023 - 52, exponent == 0x7ff, exponent == 0x7ff && fraction}, 128, 112);
}

static unsigned long __lathe_quadruple_to_float(const __lathe_bits *source, int size) {
  return __lathe_pack(__lathe_unpack(source), size, size == 64 ? 52 : 23).low;
}

static unsigned long __lathe_quadruple_to_integer(const __lathe_bits *source) {
  __lathe_real a = __lathe_unpack(source);
  __lathe_bits twice = __lathe_shifted_down(a.bits, -a.scale - 1);
  unsigned long whole = twice.high << 63 | twice.low >> 1;
  return a.negative ? -whole : whole;
}
