/* The macros that every C file starts with, beside the few that the compiler makes from the target's facts.

   Lathe presents itself as GNU C 4.2, as clang does: headers then use the extensions that it has, and no later. */

#define __LATHE__ 1
#define __STDC__ 1
#define __STDC_HOSTED__ 1
#define __STDC_UTF_16__ 1
#define __STDC_UTF_32__ 1
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 1
#define __VERSION__ "Lathe"
#ifdef __STDC_VERSION__
#define __GNUC_STDC_INLINE__ 1
#else
#define __GNUC_GNU_INLINE__ 1
#endif
#define __NO_INLINE__ 1
#define __USER_LABEL_PREFIX__
#define __REGISTER_PREFIX__

#define __ELF__ 1
#define __linux__ 1
#define __linux 1
#define __gnu_linux__ 1
#define __unix__ 1
#define __unix 1

#if defined __lathe_x86_64__
#define __x86_64__ 1
#define __x86_64 1
#define __amd64__ 1
#define __amd64 1
#elif defined __lathe_i386__
#define __i386__ 1
#define __i386 1
#elif defined __lathe_aarch64__
#define __aarch64__ 1
#define __AARCH64EL__ 1
#define __ARM_ARCH 8
#define __ARM_PCS_AAPCS64 1
#elif defined __lathe_arm32__
#define __arm__ 1
#define __ARMEL__ 1
#define __ARM_ARCH 7
#define __ARM_EABI__ 1
#define __ARM_PCS_VFP 1
#define __VFP_FP__ 1
#elif defined __lathe_riscv64__
#define __riscv 1
#define __riscv_xlen 64
#define __riscv_flen 64
#define __riscv_float_abi_double 1
#elif defined __lathe_riscv32__
#define __riscv 1
#define __riscv_xlen 32
#define __riscv_float_abi_soft 1
#elif defined __lathe_xtensa__
#define __xtensa__ 1
#define __XTENSA__ 1
#define __XTENSA_EL__ 1
#endif

#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __ORDER_PDP_ENDIAN__ 3412
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __FLOAT_WORD_ORDER__ __ORDER_LITTLE_ENDIAN__

#define __CHAR_BIT__ 8
#define __SIZEOF_SHORT__ 2
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG__ __SIZEOF_POINTER__
#define __SIZEOF_LONG_LONG__ 8
#define __SIZEOF_FLOAT__ 4
#define __SIZEOF_DOUBLE__ 8
#define __SIZEOF_SIZE_T__ __SIZEOF_POINTER__
#define __SIZEOF_PTRDIFF_T__ __SIZEOF_POINTER__
#define __SIZEOF_WCHAR_T__ 4
#define __SIZEOF_WINT_T__ 4
#define __SCHAR_MAX__ 0x7f
#define __SHRT_MAX__ 0x7fff
#define __INT_MAX__ 0x7fffffff
#define __LONG_LONG_MAX__ 0x7fffffffffffffffLL

#if __SIZEOF_POINTER__ == 8
#define __LP64__ 1
#define _LP64 1
#define __SIZEOF_INT128__ 16
#define __LONG_MAX__ 0x7fffffffffffffffL
#define __PTRDIFF_MAX__ __LONG_MAX__
#define __SIZE_MAX__ 0xffffffffffffffffUL
#define __PTRDIFF_TYPE__ long int
#define __INT64_TYPE__ long int
#define __INT64_C(number) number##L
#define __UINT64_C(number) number##UL
#else
#define __ILP32__ 1
#define __LONG_MAX__ 0x7fffffffL
#define __PTRDIFF_MAX__ __INT_MAX__
#define __SIZE_MAX__ 0xffffffffU
#define __PTRDIFF_TYPE__ int
#define __INT64_TYPE__ long long int
#define __INT64_C(number) number##LL
#define __UINT64_C(number) number##ULL
#endif
#define __INTPTR_MAX__ __PTRDIFF_MAX__
#define __UINTPTR_MAX__ __SIZE_MAX__
#define __INTMAX_MAX__ __INT64_C(0x7fffffffffffffff)
#define __UINTMAX_MAX__ __UINT64_C(0xffffffffffffffff)

#define __SIZE_TYPE__ unsigned __PTRDIFF_TYPE__
#define __INTPTR_TYPE__ __PTRDIFF_TYPE__
#define __UINTPTR_TYPE__ __SIZE_TYPE__
#define __INT8_TYPE__ signed char
#define __INT16_TYPE__ short int
#define __INT32_TYPE__ int
#define __UINT8_TYPE__ unsigned char
#define __UINT16_TYPE__ unsigned short int
#define __UINT32_TYPE__ unsigned int
#define __UINT64_TYPE__ unsigned __INT64_TYPE__
#define __INT8_MAX__ 0x7f
#define __UINT8_MAX__ 0xff
#define __INT_LEAST8_TYPE__ __INT8_TYPE__
#define __UINT_LEAST8_TYPE__ __UINT8_TYPE__
#define __INT16_MAX__ 0x7fff
#define __UINT16_MAX__ 0xffff
#define __INT_LEAST16_TYPE__ __INT16_TYPE__
#define __UINT_LEAST16_TYPE__ __UINT16_TYPE__
#define __INT32_MAX__ 0x7fffffff
#define __UINT32_MAX__ 0xffffffffU
#define __INT_LEAST32_TYPE__ __INT32_TYPE__
#define __UINT_LEAST32_TYPE__ __UINT32_TYPE__
#define __INT64_MAX__ __INTMAX_MAX__
#define __UINT64_MAX__ __UINTMAX_MAX__
#define __INT_LEAST64_TYPE__ __INT64_TYPE__
#define __UINT_LEAST64_TYPE__ __UINT64_TYPE__
#define __INTMAX_TYPE__ __INT64_TYPE__
#define __UINTMAX_TYPE__ __UINT64_TYPE__
#define __CHAR16_TYPE__ unsigned short int
#define __CHAR32_TYPE__ unsigned int
#define __WINT_TYPE__ unsigned int
#ifdef __WCHAR_UNSIGNED__
#define __WCHAR_TYPE__ unsigned int
#define __WCHAR_MAX__ 0xffffffffU
#define __WCHAR_MIN__ 0U
#else
#define __WCHAR_TYPE__ int
#define __WCHAR_MAX__ 0x7fffffff
#define __WCHAR_MIN__ (-__WCHAR_MAX__ - 1)
#endif

#define __FLT_EVAL_METHOD__ 0
#define __FLT_RADIX__ 2
#define __FLT_MANT_DIG__ 24
#define __FLT_MAX__ 0x1.fffffep127F
#define __FLT_MIN__ 0x1p-126F
#define __FLT_EPSILON__ 0x1p-23F
#define __DBL_MANT_DIG__ 53
#define __DBL_MAX__ 0x1.fffffffffffffp1023
#define __DBL_MIN__ 0x1p-1022
#define __DBL_EPSILON__ 0x1p-52
#define __FLT_DIG__ 6
#define __FLT_DECIMAL_DIG__ 9
#define __FLT_MIN_EXP__ (-125)
#define __FLT_MAX_EXP__ 128
#define __FLT_MIN_10_EXP__ (-37)
#define __FLT_MAX_10_EXP__ 38
#define __FLT_DENORM_MIN__ 0x1p-149F
#define __FLT_HAS_DENORM__ 1

#define __DBL_DIG__ 15
#define __DBL_DECIMAL_DIG__ 17
#define __DBL_MIN_EXP__ (-1021)
#define __DBL_MAX_EXP__ 1024
#define __DBL_MIN_10_EXP__ (-307)
#define __DBL_MAX_10_EXP__ 308
#define __DBL_DENORM_MIN__ 0x1p-1074
#define __DBL_HAS_DENORM__ 1

#define __LDBL_HAS_DENORM__ 1
#if __LDBL_MANT_DIG__ == 53
#define __LDBL_DIG__ __DBL_DIG__
#define __LDBL_DECIMAL_DIG__ __DBL_DECIMAL_DIG__
#define __LDBL_MIN_EXP__ __DBL_MIN_EXP__
#define __LDBL_MAX_EXP__ __DBL_MAX_EXP__
#define __LDBL_MIN_10_EXP__ __DBL_MIN_10_EXP__
#define __LDBL_MAX_10_EXP__ __DBL_MAX_10_EXP__
#define __LDBL_MAX__ 0x1.fffffffffffffp1023L
#define __LDBL_MIN__ 0x1p-1022L
#define __LDBL_EPSILON__ 0x1p-52L
#define __LDBL_DENORM_MIN__ 0x1p-1074L
#else
#define __LDBL_MIN_EXP__ (-16381)
#define __LDBL_MAX_EXP__ 16384
#define __LDBL_MIN_10_EXP__ (-4931)
#define __LDBL_MAX_10_EXP__ 4932
#define __LDBL_MIN__ 0x1p-16382L
#if __LDBL_MANT_DIG__ == 64
#define __LDBL_DIG__ 18
#define __LDBL_DECIMAL_DIG__ 21
#define __LDBL_MAX__ 0x1.fffffffffffffffep16383L
#define __LDBL_EPSILON__ 0x1p-63L
#define __LDBL_DENORM_MIN__ 0x1p-16445L
#else
#define __LDBL_DIG__ 33
#define __LDBL_DECIMAL_DIG__ 36
#define __LDBL_MAX__ 0x1.ffffffffffffffffffffffffffffp16383L
#define __LDBL_EPSILON__ 0x1p-112L
#define __LDBL_DENORM_MIN__ 0x1p-16494L
#endif
#endif
#define __DECIMAL_DIG__ __LDBL_DECIMAL_DIG__

#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_1 1
#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_2 1
#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_4 1
#ifdef __LP64__
#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_8 1
#endif
#define __ATOMIC_RELAXED 0
#define __ATOMIC_CONSUME 1
#define __ATOMIC_ACQUIRE 2
#define __ATOMIC_RELEASE 3
#define __ATOMIC_ACQ_REL 4
#define __ATOMIC_SEQ_CST 5
