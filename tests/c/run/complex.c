/* Complex arithmetic, its constants, and calls of the library. */
#include <stdarg.h>
#include <stdio.h>
#include <tgmath.h>

#define SHOW(z) printf("%s: %.6g %.6g\n", #z, (double)creal(z), (double)cimag(z))
#define KIND(z) printf("%s: %d %d\n", #z, isinf(creal(z)) || isinf(cimag(z)), (z) == 0)

static const double complex unit = I;
static double complex table[] = {1 + 2.0 * I, (1 + I) * (2 - I), (3.0 + 4 * I) / (1 - 2 * I), 5, -I, ~CMPLX(1, 2)};
static struct { char tag; float complex z; long double complex w; } mixed = {1, 2.5f - 1.0fi, 1.0L / 4 + 3.0iL};

#define TEST(name, type) \
  static __attribute__((noinline)) type name##_step(int n, type a, float scale, type b) { return a * scale + b / n; } \
  static type name##_sum(int count, ...) { \
    va_list list; \
    type sum = 0; \
    va_start(list, count); \
    while (count--) \
      sum += va_arg(list, type); \
    va_end(list); \
    return sum; \
  } \
  static void name(void) { \
    volatile type a = 1.5 - 2 * I, b = -0.25 + 3 * I, zero = 0, huge = CMPLX(INFINITY, NAN); \
    type z = a; \
    SHOW(a + b); SHOW(a - b); SHOW(a * b); SHOW(a / b); SHOW(b / a); SHOW(2 - a); SHOW(2 / a); SHOW(a * 2); \
    SHOW(-a); SHOW(~a); SHOW(a ? 1 : b); SHOW(zero ?: b); \
    z *= b; z += 1; z++; __imag__ z += __real__ b; \
    SHOW(z); SHOW(name##_step(2, a, 3, b)); SHOW(name##_sum(5, a, b, a, b, z)); \
    SHOW(sqrt(a)); SHOW(pow(a, 2)); SHOW(fabs(a)); SHOW(conj(a)); SHOW(carg(b)); \
    KIND(a / zero); KIND(huge * a); KIND(a / huge); KIND(huge / a); \
    printf("%d %d %d %d %d\n", a == b, a != 1.5, !zero, (int)a, (_Bool)(a - 1.5)); \
  }
TEST(singles, float complex)
TEST(doubles, double complex)
TEST(longs, long double complex)

int main(void) {
  singles();
  doubles();
  longs();
  for (int index = 0; index < 6; index++)
    SHOW(table[index] * unit);
  SHOW(mixed.z + mixed.w);
  printf("%d %d\n", sizeof(mixed.z * 2) == sizeof mixed.z, sizeof(mixed.z * 2.0) == sizeof unit);

  /* The compiler's arithmetic on long double is the program's. */
  static long double folded[] = {1.0L / 3, 0.1L * 0.7L, 0.1L + 1e-9L, 0.3L - 0.1L, 0.0L + 0.1L, 1e300L / 7e-5L};
  volatile long double x[] = {1, 0.1L, 0.1L, 0.3L, 0, 1e300L};
  printf("%d%d%d%d%d%d %d\n", folded[0] == x[0] / 3, folded[1] == x[1] * 0.7L, folded[2] == x[2] + 1e-9L,
    folded[3] == x[3] - 0.1L, folded[4] == x[4] + 0.1L, folded[5] == x[5] / 7e-5L, 0.1L < 0.1L + 1e-16L);
}
