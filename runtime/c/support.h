/* What every C file is compiled after: GNU's built-in functions, made from the compiler's few primitives, and the
   functions that lowering calls. Only what is used is lowered. The user's macros come later, so only the names that are
   global, or that the macros here expand to, need be reserved ones. */

#if defined __x86_64__
typedef struct __va_list_tag {
  unsigned gp_offset, fp_offset;
  void *overflow_arg_area, *reg_save_area;
} __builtin_va_list[1];
#elif defined __aarch64__
typedef struct __va_list {
  void *__stack, *__gr_top, *__vr_top;
  int __gr_offs, __vr_offs;
} __builtin_va_list;
#else
typedef char *__builtin_va_list;
#endif
#define __builtin_va_end(list) ((void)(list))
#ifdef __x86_64__
#define __builtin_va_copy(target, source) ((void)(*(target) = *(source)))
#else
#define __builtin_va_copy(target, source) ((void)((target) = (source)))
#endif

typedef __int128 __int128_t;
typedef unsigned __int128 __uint128_t;

/* The C library's functions, under the names that need no header. */
#define __lathe_library(result, name, ...) result __builtin_##name(__VA_ARGS__) __asm__(#name)
__lathe_library(void, abort, void) __attribute__((noreturn));
__lathe_library(void, exit, int) __attribute__((noreturn));
__lathe_library(void *, malloc, __SIZE_TYPE__);
__lathe_library(void *, calloc, __SIZE_TYPE__, __SIZE_TYPE__);
__lathe_library(void *, realloc, void *, __SIZE_TYPE__);
__lathe_library(void, free, void *);
__lathe_library(void *, memcpy, void *, const void *, __SIZE_TYPE__);
__lathe_library(void *, memmove, void *, const void *, __SIZE_TYPE__);
__lathe_library(void *, memset, void *, int, __SIZE_TYPE__);
__lathe_library(void *, memchr, const void *, int, __SIZE_TYPE__);
__lathe_library(int, memcmp, const void *, const void *, __SIZE_TYPE__);
__lathe_library(__SIZE_TYPE__, strlen, const char *);
__lathe_library(char *, strcpy, char *, const char *);
__lathe_library(char *, strncpy, char *, const char *, __SIZE_TYPE__);
__lathe_library(char *, strcat, char *, const char *);
__lathe_library(char *, strchr, const char *, int);
__lathe_library(char *, strrchr, const char *, int);
__lathe_library(int, strcmp, const char *, const char *);
__lathe_library(int, strncmp, const char *, const char *, __SIZE_TYPE__);
__lathe_library(int, printf, const char *, ...);
__lathe_library(int, sprintf, char *, const char *, ...);
__lathe_library(int, snprintf, char *, __SIZE_TYPE__, const char *, ...);
__lathe_library(int, puts, const char *);
__lathe_library(int, putchar, int);
__lathe_library(int, abs, int);
__lathe_library(long, labs, long);
__lathe_library(long long, llabs, long long);
__lathe_library(void *, mempcpy, void *, const void *, __SIZE_TYPE__);
__lathe_library(char *, stpcpy, char *, const char *);
__lathe_library(char *, strncat, char *, const char *, __SIZE_TYPE__);
__lathe_library(char *, strdup, const char *);
__lathe_library(char *, strstr, const char *, const char *);
__lathe_library(char *, strpbrk, const char *, const char *);
__lathe_library(__SIZE_TYPE__, strspn, const char *, const char *);
__lathe_library(__SIZE_TYPE__, strcspn, const char *, const char *);
__lathe_library(int, vsnprintf, char *, __SIZE_TYPE__, const char *, __builtin_va_list);
#define __lathe_unary(name) __lathe_library(double, name, double); __lathe_library(float, name##f, float); \
  __lathe_library(long double, name##l, long double);
#define __lathe_binary(name) __lathe_library(double, name, double, double); \
  __lathe_library(float, name##f, float, float); __lathe_library(long double, name##l, long double, long double);
__lathe_unary(fabs) __lathe_unary(sqrt) __lathe_unary(floor) __lathe_unary(ceil) __lathe_unary(round)
__lathe_unary(trunc) __lathe_unary(rint) __lathe_unary(exp) __lathe_unary(exp2) __lathe_unary(log) __lathe_unary(log2)
__lathe_unary(log10) __lathe_unary(sin) __lathe_unary(cos) __lathe_unary(tan) __lathe_unary(atan)
__lathe_binary(pow) __lathe_binary(copysign) __lathe_binary(fmod) __lathe_binary(fmin) __lathe_binary(fmax)
__lathe_binary(atan2)

/* Hints */
#define __builtin_prefetch(address, ...) ((void)(address))
#define __builtin_assume_aligned(address, ...) ((void *)(address))
#define __builtin_expect_with_probability(value, expected, probability) __builtin_expect(value, expected)
#define __builtin_object_size(address, kind) ((__SIZE_TYPE__)((kind) & 2 ? 0 : -1))
#define __builtin_dynamic_object_size(address, kind) __builtin_object_size(address, kind)
#define __builtin_LINE() __LINE__
#define __builtin_FILE() __FILE__
#define __builtin_FUNCTION() __func__
#define __builtin_extract_return_addr(address) ((void *)(address))
#if defined __x86_64__ || defined __i386__
#define __builtin___clear_cache(start, stop) ((void)(start), (void)(stop))
#define __builtin_ia32_pause() ({ __asm__ __volatile__("pause"); })
#define __builtin_ia32_rdtsc() ({ unsigned __low, __high; __asm__ __volatile__("rdtsc" : "=a"(__low), "=d"(__high)); \
  (unsigned long long)__high << 32 | __low; })
#endif

/* Bits */
#define __builtin_bswap16(value) ((unsigned short)(__lathe_swap_bytes((unsigned)(unsigned short)(value)) >> 16))
#define __builtin_bswap32(value) __lathe_swap_bytes((unsigned)(value))
#define __builtin_bswap64(value) __lathe_swap_bytes((__UINT64_TYPE__)(value))
#define __lathe_leading(type, value) ((int)(8 * sizeof(type) - 1) ^ (int)__lathe_highest_bit((type)(value)))
#define __builtin_clz(value) __lathe_leading(unsigned, value)
#define __builtin_clzl(value) __lathe_leading(unsigned long, value)
#define __builtin_clzll(value) __lathe_leading(unsigned long long, value)
#define __builtin_ctz(value) ((int)__lathe_lowest_bit((unsigned)(value)))
#define __builtin_ctzl(value) ((int)__lathe_lowest_bit((unsigned long)(value)))
#define __builtin_ctzll(value) ((int)__lathe_lowest_bit((unsigned long long)(value)))
#define __builtin_popcountll(value) ((int)__lathe_count_bits((unsigned long long)(value)))
#define __builtin_popcount(value) __builtin_popcountll((unsigned)(value))
#define __builtin_popcountl(value) __builtin_popcountll((unsigned long)(value))
#define __builtin_parity(value) (__builtin_popcount(value) & 1)
#define __builtin_parityl(value) (__builtin_popcountl(value) & 1)
#define __builtin_parityll(value) (__builtin_popcountll(value) & 1)
#define __builtin_ffs(value) __builtin_ffsll((unsigned)(value))
#define __builtin_ffsl(value) __builtin_ffsll((unsigned long)(value))
#define __builtin_clrsb(value) (__builtin_clrsbll((int)(value)) - 32)
#define __builtin_clrsbl(value) (__builtin_clrsbll((long)(value)) - 64 + 8 * (int)sizeof(long))

static __inline__ unsigned long long __lathe_population(unsigned long long bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

static __inline__ int __builtin_ffsll(long long bits) {
  return bits ? __builtin_ctzll(bits) + 1 : 0;
}

static __inline__ int __builtin_clrsbll(long long bits) {
  return __builtin_clzll((unsigned long long)(bits ^ bits >> 63) << 1 | 1);
}

/* Overflow. The exact result is worked out in two words, and fits if storing it changes neither. A product's upper
   word cannot show its sign, so that is asked of the operands. */
#define __lathe_overflow(left, right, target, lower, upper) ({ \
  __auto_type __left = (left) + 0; \
  __auto_type __right = (right) + 0; \
  __auto_type __target = (target); \
  _Static_assert(sizeof(__left + __right + *__target) <= 8, "not implemented: overflow checks of 128 bits"); \
  unsigned long long __a = __left, __b = __right, __a_top = -(__left < 0), __b_top = -(__right < 0), __low = lower; \
  __typeof__(*__target + 0) __stored = *__target = __low; \
  (_Bool)((unsigned long long)__stored != __low || (upper) != (unsigned long long)-(__stored < 0)); })
#define __builtin_add_overflow(left, right, target) \
  __lathe_overflow(left, right, target, __a + __b, __a_top + __b_top + (__low < __a))
#define __builtin_sub_overflow(left, right, target) \
  __lathe_overflow(left, right, target, __a - __b, __a_top - __b_top - (__a < __b))
#define __builtin_mul_overflow(left, right, target) __lathe_overflow(left, right, target, __a * __b, \
  __stored < 0 && __a_top == __b_top ? 0 : __lathe_multiply_high(__a, __b) - (__a_top & __b) - (__b_top & __a))
#define __builtin_add_overflow_p(left, right, model) __builtin_add_overflow(left, right, &(__typeof__((0, model))){0})
#define __builtin_sub_overflow_p(left, right, model) __builtin_sub_overflow(left, right, &(__typeof__((0, model))){0})
#define __builtin_mul_overflow_p(left, right, model) __builtin_mul_overflow(left, right, &(__typeof__((0, model))){0})
#define __lathe_checked(operation, type, left, right, target) \
  __builtin_##operation##_overflow((type)(left), (type)(right), target)
#define __builtin_sadd_overflow(...) __lathe_checked(add, int, __VA_ARGS__)
#define __builtin_ssub_overflow(...) __lathe_checked(sub, int, __VA_ARGS__)
#define __builtin_smul_overflow(...) __lathe_checked(mul, int, __VA_ARGS__)
#define __builtin_saddl_overflow(...) __lathe_checked(add, long, __VA_ARGS__)
#define __builtin_ssubl_overflow(...) __lathe_checked(sub, long, __VA_ARGS__)
#define __builtin_smull_overflow(...) __lathe_checked(mul, long, __VA_ARGS__)
#define __builtin_saddll_overflow(...) __lathe_checked(add, long long, __VA_ARGS__)
#define __builtin_ssubll_overflow(...) __lathe_checked(sub, long long, __VA_ARGS__)
#define __builtin_smulll_overflow(...) __lathe_checked(mul, long long, __VA_ARGS__)
#define __builtin_uadd_overflow(...) __lathe_checked(add, unsigned, __VA_ARGS__)
#define __builtin_usub_overflow(...) __lathe_checked(sub, unsigned, __VA_ARGS__)
#define __builtin_umul_overflow(...) __lathe_checked(mul, unsigned, __VA_ARGS__)
#define __builtin_uaddl_overflow(...) __lathe_checked(add, unsigned long, __VA_ARGS__)
#define __builtin_usubl_overflow(...) __lathe_checked(sub, unsigned long, __VA_ARGS__)
#define __builtin_umull_overflow(...) __lathe_checked(mul, unsigned long, __VA_ARGS__)
#define __builtin_uaddll_overflow(...) __lathe_checked(add, unsigned long long, __VA_ARGS__)
#define __builtin_usubll_overflow(...) __lathe_checked(sub, unsigned long long, __VA_ARGS__)
#define __builtin_umulll_overflow(...) __lathe_checked(mul, unsigned long long, __VA_ARGS__)

/* Floats */
#define __builtin_inf() __lathe_float_bits(0x7ff0000000000000)
#define __builtin_inff() ((float)__builtin_inf())
#define __builtin_infl() ((long double)__builtin_inf())
#define __builtin_huge_val() __builtin_inf()
#define __builtin_huge_valf() __builtin_inff()
#define __builtin_huge_vall() __builtin_infl()
#define __builtin_nan(text) __lathe_float_bits(0x7ff8000000000000)
#define __builtin_nanf(text) ((float)__builtin_nan(text))
#define __builtin_nanl(text) ((long double)__builtin_nan(text))
#define __lathe_with(value, outcome) ({ __auto_type __x = (value); outcome; })
#define __lathe_with_both(left, right, outcome) ({ __auto_type __p = (left); __auto_type __q = (right); outcome; })
#define __builtin_isnan(value) __lathe_with(value, __x != __x)
#define __builtin_isinf(value) (__lathe_absolute(value) == __builtin_inf())
#define __builtin_isinff(value) __builtin_isinf(value)
#define __builtin_isinfl(value) __builtin_isinf(value)
#define __builtin_fpclassify(nan, infinite, normal, subnormal, zero, value) __lathe_with(value, __x != __x ? (nan) \
  : __builtin_isinf(__x) ? (infinite) : __x == 0 ? (zero) : __lathe_absolute(__x) < _Generic(__x, \
  float: __FLT_MIN__, double: __DBL_MIN__, default: __LDBL_MIN__) ? (subnormal) : (normal))
#define __builtin_isnormal(value) __builtin_fpclassify(0, 0, 1, 0, 0, value)
#define __builtin_conj(value) (~(double _Complex)(value))
#define __builtin_conjf(value) (~(float _Complex)(value))
#define __builtin_creal(value) (+__real__ (double _Complex)(value))
#define __builtin_cimag(value) (+__imag__ (double _Complex)(value))
#define __builtin_isinf_sign(value) __lathe_with(value, (__x == __builtin_inf()) - (__x == -__builtin_inf()))
#define __builtin_isfinite(value) (__lathe_absolute(value) < __builtin_inf())
#define __builtin_signbit(value) ((union { double __number; long long __bits; }){value}.__bits < 0)
#define __builtin_signbitf(value) __builtin_signbit(value)
#define __builtin_signbitl(value) __builtin_signbit(value)
#define __builtin_isgreater(left, right) ((left) > (right))
#define __builtin_isgreaterequal(left, right) ((left) >= (right))
#define __builtin_isless(left, right) ((left) < (right))
#define __builtin_islessequal(left, right) ((left) <= (right))
#define __builtin_islessgreater(left, right) __lathe_with_both(left, right, __p < __q || __p > __q)
#define __builtin_isunordered(left, right) __lathe_with_both(left, right, __p != __p || __q != __q)

/* Vectors. A shuffle has one source or two, and then the numbers of the lanes to take. */
#define __lathe_lanes(vector) (int)(sizeof vector / sizeof vector[0])
#define __lathe_shuffle(order, ...) ({ \
  __typeof__((0, __VA_ARGS__)) __from[] = {__VA_ARGS__}, __made; \
  __auto_type __order = (order); \
  for (int __lane = 0; __lane < __lathe_lanes(__made); __lane++) \
    __made[__lane] = ((__typeof__(__made[0]) *)__from)[__order[__lane] & sizeof __from / sizeof __made[0] - 1]; \
  __made; })
#define __lathe_shuffle_one(source, order) __lathe_shuffle(order, source)
#define __lathe_shuffle_two(first, second, order) __lathe_shuffle(order, first, second)
#define __lathe_fourth(a, b, c, d, ...) d
#define __builtin_shuffle(...) __lathe_fourth(__VA_ARGS__, __lathe_shuffle_two, __lathe_shuffle_one, )(__VA_ARGS__)
#define __builtin_convertvector(source, type) ({ \
  __auto_type __from = (source); \
  type __made; \
  for (int __lane = 0; __lane < __lathe_lanes(__made); __lane++) \
    __made[__lane] = __from[__lane]; \
  __made; })

/* Atomic operations. All are sequentially consistent, but for a relaxed load or store. A pointer counts in bytes. */
#define __lathe_plain(address) __typeof__((0, *(address)))
#define __lathe_atomic(address) (*(_Atomic __lathe_plain(address) *)(address))
#define __lathe_number(address) (*(_Atomic __typeof__(__builtin_choose_expr( \
  __builtin_classify_type(*(address)) == 5, 0L, (0, *(address)))) *)(address))
#define __lathe_after(address, operation, value) \
  ((__lathe_plain(address))(__lathe_number(address) operation (value)))
#define __lathe_before(address, operation, value) \
  ((__lathe_plain(address))__lathe_previous(__lathe_number(address) operation (value)))
#define __lathe_relaxed(address) (*(volatile __lathe_plain(address) *)(address))
#define __lathe_is_relaxed(address, order) ((order) == __ATOMIC_RELAXED && sizeof *(address) <= sizeof(long))

#define __atomic_load_n(address, order) \
  ((__lathe_plain(address))(__lathe_is_relaxed(address, order) ? __lathe_relaxed(address) : __lathe_atomic(address)))
#define __atomic_store_n(address, value, order) \
  ((void)(__lathe_is_relaxed(address, order) ? (__lathe_relaxed(address) = (value)) \
    : (__lathe_atomic(address) = (value))))
#define __atomic_exchange_n(address, value, order) __lathe_previous(__lathe_atomic(address) = (value))
#define __atomic_compare_exchange_n(address, expected, desired, weak, success, failure) \
  __lathe_try_exchange(address, expected, desired)
#define __atomic_load(address, target, order) ((void)(*(target) = __atomic_load_n(address, order)))
#define __atomic_store(address, source, order) __atomic_store_n(address, *(source), order)
#define __atomic_exchange(address, source, target, order) \
  ((void)(*(target) = __atomic_exchange_n(address, *(source), order)))
#define __atomic_compare_exchange(address, expected, desired, weak, success, failure) \
  __atomic_compare_exchange_n(address, expected, *(desired), weak, success, failure)
#define __atomic_fetch_add(address, value, order) __lathe_before(address, +=, value)
#define __atomic_fetch_sub(address, value, order) __lathe_before(address, -=, value)
#define __atomic_fetch_and(address, value, order) __lathe_before(address, &=, value)
#define __atomic_fetch_or(address, value, order) __lathe_before(address, |=, value)
#define __atomic_fetch_xor(address, value, order) __lathe_before(address, ^=, value)
#define __atomic_add_fetch(address, value, order) __lathe_after(address, +=, value)
#define __atomic_sub_fetch(address, value, order) __lathe_after(address, -=, value)
#define __atomic_and_fetch(address, value, order) __lathe_after(address, &=, value)
#define __atomic_or_fetch(address, value, order) __lathe_after(address, |=, value)
#define __atomic_xor_fetch(address, value, order) __lathe_after(address, ^=, value)
#define __lathe_nand(address, value, outcome) ({ \
  __auto_type __place = (address); \
  __lathe_plain(__place) __mask = (value), __old = *__place; \
  while (!__lathe_try_exchange(__place, &__old, ~(__old & __mask))) {} \
  (__lathe_plain(__place))(outcome); })
#define __atomic_fetch_nand(address, value, order) __lathe_nand(address, value, __old)
#define __atomic_nand_fetch(address, value, order) __lathe_nand(address, value, ~(__old & __mask))
#define __atomic_test_and_set(address, order) ((_Bool)__atomic_exchange_n((unsigned char *)(address), 1, order))
#define __atomic_clear(address, order) __atomic_store_n((unsigned char *)(address), 0, order)
#define __atomic_thread_fence(order) __sync_synchronize()
#define __atomic_signal_fence(order) __sync_synchronize()
#define __atomic_always_lock_free(size, address) ((size) <= sizeof(long))
#define __atomic_is_lock_free(size, address) ((size) <= sizeof(long))

#define __sync_fetch_and_add(address, value) __lathe_before(address, +=, value)
#define __sync_fetch_and_sub(address, value) __lathe_before(address, -=, value)
#define __sync_fetch_and_and(address, value) __lathe_before(address, &=, value)
#define __sync_fetch_and_or(address, value) __lathe_before(address, |=, value)
#define __sync_fetch_and_xor(address, value) __lathe_before(address, ^=, value)
#define __sync_add_and_fetch(address, value) __lathe_after(address, +=, value)
#define __sync_sub_and_fetch(address, value) __lathe_after(address, -=, value)
#define __sync_and_and_fetch(address, value) __lathe_after(address, &=, value)
#define __sync_or_and_fetch(address, value) __lathe_after(address, |=, value)
#define __sync_xor_and_fetch(address, value) __lathe_after(address, ^=, value)
#define __sync_fetch_and_nand(address, value) __atomic_fetch_nand(address, value, 0)
#define __sync_nand_and_fetch(address, value) __atomic_nand_fetch(address, value, 0)
#define __sync_val_compare_and_swap(address, expected, desired) __lathe_compare_exchange(address, expected, desired)
#define __sync_bool_compare_and_swap(address, expected, desired) ({ \
  __lathe_plain(address) __wanted = (__lathe_plain(address))(expected); \
  (_Bool)(__lathe_compare_exchange(address, __wanted, desired) == __wanted); })
#define __sync_lock_test_and_set(address, value) __atomic_exchange_n(address, value, __ATOMIC_ACQUIRE)
#define __sync_lock_release(address) __atomic_store_n(address, 0, __ATOMIC_RELEASE)

/* Compares and exchanges one or two bytes, by way of the word that holds them. */
static unsigned __lathe_exchange_narrow(char *address, unsigned mask, unsigned expected, unsigned desired) {
  volatile unsigned *word = (unsigned *)((long)address & -4);
  int shift = 8 * ((long)address & 3);
  for (;;) {
    unsigned whole = *word & ~(mask << shift) | (expected & mask) << shift;
    unsigned found = __lathe_compare_exchange(word, whole, whole ^ ((expected ^ desired) & mask) << shift);
    if (found == whole || (found ^ whole) >> shift & mask)
      return found >> shift;
  }
}

/* The same for an object that is no scalar. If it fails, what it found replaces what was expected. */
#define __lathe_exchange_as(type) { \
  type wanted, next; \
  __builtin_memcpy(&wanted, expected, sizeof wanted), __builtin_memcpy(&next, desired, sizeof next); \
  int succeeded = __lathe_try_exchange((type *)address, &wanted, next); \
  return __builtin_memcpy(expected, &wanted, sizeof wanted), succeeded; }
static int __lathe_exchange_small(__SIZE_TYPE__ size, void *address, void *expected, void *desired) {
  if (size == 1) __lathe_exchange_as(char)
  if (size == 2) __lathe_exchange_as(short)
  if (size == 4) __lathe_exchange_as(int)
  __lathe_exchange_as(long long)
}

/* libatomic has the locks that gcc's code takes too. */
_Bool __lathe_exchange_locked(__SIZE_TYPE__, void *, void *, void *, int, int) __asm__("__atomic_compare_exchange");
static int __lathe_exchange_large(__SIZE_TYPE__ size, void *address, void *expected, void *desired) {
  return __lathe_exchange_locked(size, address, expected, desired, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

/* glibc keeps atexit in an archive, whose objects cannot be read on every target. */
int __lathe_register_exit(void (*)(void), void *, void *) __asm__("__cxa_atexit");
static int __lathe_at_exit(void (*function)(void)) {
  return __lathe_register_exit(function, 0, 0);
}

/* Starting and stopping without the C library, through Linux's system calls. */
#if defined __x86_64__
enum { __lathe_write = 1, __lathe_exit_group = 231 };
#elif defined __i386__
enum { __lathe_write = 4, __lathe_exit_group = 252 };
#elif defined __arm__
enum { __lathe_write = 4, __lathe_exit_group = 248 };
#elif defined __xtensa__
enum { __lathe_write = 13, __lathe_exit_group = 119 };
#else
enum { __lathe_write = 64, __lathe_exit_group = 94 };
#endif
int __lathe_main(int, char **, char **) __asm__("main");
void __lathe_exit(int) __asm__("exit");

static void __lathe_halt(int status) {
  __lathe_system_call(__lathe_exit_group, status, 0, 0, 0, 0, 0);
  __builtin_unreachable();
}

static void __lathe_start(long *stack) {
  __lathe_halt(__lathe_main(*stack, (char **)stack + 1, (char **)stack + *stack + 2));
}

__attribute__((noinline, cold)) static void __lathe_missing_result(const char *message, long length) {
  __lathe_system_call(__lathe_write, 2, message, length, 0, 0, 0);
}

/* The code generator ends what cannot be reached with an instruction that traps. */
__attribute__((noinline)) static void __lathe_trap(void) {
  __sync_synchronize();
  __builtin_unreachable();
}

#include "numbers.h"
#if __LDBL_MANT_DIG__ == 113
#include "quadruple.h"
#endif
