#include <stdio.h>
#define SHOW(...) puts(TEXT(__VA_ARGS__))
#define TEXT(...) #__VA_ARGS__

#define x 2
#define f(a) f(x * (a))
#define g f
#define z z[0]
#define t(a) a
#define EMPTY
#define JOIN(a, b) a##b
#define JOIN3(a, b, c) a ## b ## c
#define LOG(format, ...) log(format, ##__VA_ARGS__)
#define NAMED(first, rest...) first: rest
#define OPTIONAL(a, ...) a __VA_OPT__(, (__VA_ARGS__))
#define PING(n) n PONG
#define PONG(n) n PING
#define HASHES # ## #
#define LONG_NA\
ME "spl\
iced"

%:define DIGRAPH <: :>

#if -1 < 0u || (2 || 1 / 0) != 1 || 'a' != 97 || (1 ? -1 : 0u) < 0 || defined UNKNOWN || UNKNOWN
#error wrong arithmetic
#elif !defined(x) || !__has_include(<stdio.h>) || __has_include("no such.h")
#error wrong inquiry
#else
#if 0
#garbage isn't read
#else
#define CHOSEN 1
#endif
#endif

int main(void) {
  SHOW(f(y + 1) + f(f(z)) % t(t(g)(0) + t)(1));
  SHOW(JOIN(, ) JOIN(a, ) JOIN(, b) JOIN3(1, , 3) JOIN(<, <=) JOIN(x, x) JOIN(EMP, TY));
  SHOW(LOG("a") LOG("b", 1, 2) NAMED(1, 2, 3) OPTIONAL(1) OPTIONAL(1, EMPTY) OPTIONAL(1, 2));
  SHOW(PING(1)(2)(3) HASHES);
  SHOW(  "a\n"   '"'  /* comment */ b
     c);
  puts(LONG_NAME);
  int array DIGRAPH = <% CHOSEN, __COUNTER__, __COUNTER__ %>;
  printf("%d %d %s\n", array[0], array[2] - array[1], __func__);
#pragma push_macro("x")
#undef x
  SHOW(x);
  _Pragma("pop_macro(\"x\")")
  SHOW(x);
#line 500 "other.c"
  printf("%d %s\n", __LINE__, __FILE__);
}
