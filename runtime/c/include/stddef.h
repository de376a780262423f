/* The C library's headers ask for single definitions with __need_ macros. Giving them all is harmless. */
#undef __need_size_t
#undef __need_ptrdiff_t
#undef __need_wchar_t
#undef __need_NULL

#ifdef __need_wint_t
#undef __need_wint_t
#define _WINT_T 1
typedef __WINT_TYPE__ wint_t;
#endif

#ifndef _STDDEF_H
#define _STDDEF_H

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef __WCHAR_TYPE__ wchar_t;
typedef struct {
  _Alignas(__BIGGEST_ALIGNMENT__) long long __integer;
  long double __number;
} max_align_t;

#undef NULL
#define NULL ((void *)0)
#undef offsetof
#define offsetof(type, member) __builtin_offsetof(type, member)

#endif
