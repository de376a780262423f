/* For a target that has no C library. Where there is one, its header must be used, since its others depend on it. */
#if __has_include_next(<stdint.h>)
#include_next <stdint.h>
#elif !defined _STDINT_H
#define _STDINT_H

typedef __INT8_TYPE__ int8_t, int_least8_t, int_fast8_t;
typedef __UINT8_TYPE__ uint8_t, uint_least8_t, uint_fast8_t;
typedef __INT16_TYPE__ int16_t, int_least16_t, int_fast16_t;
typedef __UINT16_TYPE__ uint16_t, uint_least16_t, uint_fast16_t;
typedef __INT32_TYPE__ int32_t, int_least32_t, int_fast32_t;
typedef __UINT32_TYPE__ uint32_t, uint_least32_t, uint_fast32_t;
typedef __INT64_TYPE__ int64_t, int_least64_t, int_fast64_t;
typedef __UINT64_TYPE__ uint64_t, uint_least64_t, uint_fast64_t;
typedef __INTPTR_TYPE__ intptr_t;
typedef __UINTPTR_TYPE__ uintptr_t;
typedef __INTMAX_TYPE__ intmax_t;
typedef __UINTMAX_TYPE__ uintmax_t;

#define INT8_C(number) number
#define UINT8_C(number) number
#define INT8_MAX INT8_C(127)
#define INT8_MIN (-INT8_MAX - 1)
#define UINT8_MAX UINT8_C(255)
#define INT_LEAST8_MIN INT8_MIN
#define INT_LEAST8_MAX INT8_MAX
#define UINT_LEAST8_MAX UINT8_MAX
#define INT_FAST8_MIN INT8_MIN
#define INT_FAST8_MAX INT8_MAX
#define UINT_FAST8_MAX UINT8_MAX

#define INT16_C(number) number
#define UINT16_C(number) number
#define INT16_MAX INT16_C(32767)
#define INT16_MIN (-INT16_MAX - 1)
#define UINT16_MAX UINT16_C(65535)
#define INT_LEAST16_MIN INT16_MIN
#define INT_LEAST16_MAX INT16_MAX
#define UINT_LEAST16_MAX UINT16_MAX
#define INT_FAST16_MIN INT16_MIN
#define INT_FAST16_MAX INT16_MAX
#define UINT_FAST16_MAX UINT16_MAX

#define INT32_C(number) number
#define UINT32_C(number) number##U
#define INT32_MAX INT32_C(2147483647)
#define INT32_MIN (-INT32_MAX - 1)
#define UINT32_MAX UINT32_C(4294967295)
#define INT_LEAST32_MIN INT32_MIN
#define INT_LEAST32_MAX INT32_MAX
#define UINT_LEAST32_MAX UINT32_MAX
#define INT_FAST32_MIN INT32_MIN
#define INT_FAST32_MAX INT32_MAX
#define UINT_FAST32_MAX UINT32_MAX

#define INT64_C(number) __INT64_C(number)
#define UINT64_C(number) __UINT64_C(number)
#define INT64_MAX INT64_C(9223372036854775807)
#define INT64_MIN (-INT64_MAX - 1)
#define UINT64_MAX UINT64_C(18446744073709551615)
#define INT_LEAST64_MIN INT64_MIN
#define INT_LEAST64_MAX INT64_MAX
#define UINT_LEAST64_MAX UINT64_MAX
#define INT_FAST64_MIN INT64_MIN
#define INT_FAST64_MAX INT64_MAX
#define UINT_FAST64_MAX UINT64_MAX

#define INTMAX_C(number) INT64_C(number)
#define UINTMAX_C(number) UINT64_C(number)
#define INTMAX_MIN INT64_MIN
#define INTMAX_MAX INT64_MAX
#define UINTMAX_MAX UINT64_MAX
#define INTPTR_MIN (-INTPTR_MAX - 1)
#define INTPTR_MAX __INTPTR_MAX__
#define UINTPTR_MAX __UINTPTR_MAX__
#define PTRDIFF_MIN INTPTR_MIN
#define PTRDIFF_MAX INTPTR_MAX
#define SIZE_MAX __SIZE_MAX__
#define WCHAR_MIN __WCHAR_MIN__
#define WCHAR_MAX __WCHAR_MAX__

#endif
