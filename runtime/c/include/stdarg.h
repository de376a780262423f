#ifndef _STDARG_H
#define _STDARG_H

#define __GNUC_VA_LIST 1
typedef __builtin_va_list __gnuc_va_list, va_list;

#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_end(list) __builtin_va_end(list)
#define va_copy(target, source) __builtin_va_copy(target, source)
#define __va_copy(target, source) __builtin_va_copy(target, source)

#endif
