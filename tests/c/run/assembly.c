/* GNU's inline assembly. The templates are for x86, and the empty ones for any CPU. */
#include <stdio.h>
#include <string.h>

#define CHECK(test) ((test) ? 0 : printf("line %d\n", __LINE__))

#if defined __x86_64__ || defined __i386__
#include <cpuid.h>

static __attribute__((noinline)) long keeps(long a, long b, long c) {
  unsigned leaf, rest[3];
  for (int round = 0; round < 3; round++) {
    __asm__ volatile("cpuid" : "=a"(leaf) : "0"(0) : "ebx", "ecx", "edx");
    a += b * c;
  }
  CHECK(__get_cpuid(1, &leaf, rest, rest + 1, rest + 2) && rest[2] & bit_SSE2);
  return a + b + c;
}

static void templates(void) {
  unsigned low, high, word = 0x11223344;
  unsigned short half = 0x1234;
  unsigned char flag;
  int counter = 5, old = 2, sum, row[4] = {1, 2, 3, 4}, copy[4];
  double root = 6.25;
  __asm__ volatile("rdtsc; pause; rep; nop" : "=a"(low), "=d"(high));
  __asm__("bswap %0" : "+r"(word));
  __asm__("xchgb %h0, %b0" : "=Q"(half) : "0"(half));
  __asm__("mull %3" : "=a"(low), "=d"(high) : "%0"(0x80000001u), "rm"(6) : "cc");
  CHECK(word == 0x44332211 && half == 0x3412 && low == 6 && high == 3);
  __asm__ volatile("lock; xadd%z0 %0, %1\n\tsetz %2" : "+r"(old), "+m"(counter), "=q"(flag) :: "memory");
  CHECK(old == 5 && counter == 7 && !flag);
  __asm__("xor{l %[sum], %[sum]| %[sum], %[sum]} /* a comment */\n1: addl %[step], %[sum]; decl %[n]; jz 1f; jmp 1b\n"
    "1: leal %c[step](%[sum]), %[sum]\n.Lend%=:" : [sum] "=&r"(sum), [n] "+r"(counter) : [step] "i"(-3));
  CHECK(sum == -24 && counter == 0);
  void *from = row, *to = copy;
  long count = sizeof row;
  __asm__ volatile("rep movsb" : "+S"(from), "+D"(to), "+c"(count) :: "memory");
  __asm__("sqrtsd %1, %0" : "=x"(root) : "x"(root));
  CHECK(!memcmp(row, copy, sizeof row) && to == copy + 4 && root == 2.5);
  register int chosen __asm__("esi") = 41;
  __asm__("incl %%esi" : "+r"(chosen));
  register int edi __asm__("edi") = 5;
  __asm__("leal 1|2+3(%%edi), %0" : "=r"(sum) : "r"(edi));
  CHECK(sum == 11);
  __asm__("movl %1, %0; andb %1, %b0" : "=q"(sum) : "n"((unsigned char)200));
  CHECK(sum == -56);
  __asm__(".p2align 4\n\txchg %ax, %ax");
  CHECK(chosen == 42 && keeps(1, 2, 3) == 24);
}
#else
static void templates(void) {}
#endif

int main(void) {
  int hidden = 3, copy;
  char secret[4] = "abc";
  __asm__("" : "+r"(hidden));
  __asm__("" : "=r"(copy) : "0"(hidden + 1));
  __asm__ volatile("" :: "r"(secret), "m"(hidden) : "memory");
  templates();
  printf("%d %d %s\n", hidden, copy, secret);
}
