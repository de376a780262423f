#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct bits { unsigned a : 3; int b : 7; unsigned : 0; _Bool c : 1; long long d : 40; char after; };
struct __attribute__((packed)) tight { char a; int b; unsigned c : 5; unsigned long long d : 63; };
#pragma pack(push, 2)
struct two { char a; int b; };
#pragma pack(pop)
struct nested { int tag; union { struct { short low, high; }; int both; }; char rest[]; };
enum __attribute__((packed)) tiny { ONE = 1, MANY = 200 };
struct point { int x, y; };
struct shape { struct point corners[2]; const char *name; char code[4]; };

static struct shape shapes[] = {
  1, 2, 3, 4, "flat", "abcd",
  [3] = {.name = "late", .corners[1] = {.y = 9}, "next"},
  [1].corners = {[0 ... 1] = {5, 6}}, [1].corners[1] = {7},
};
static int *middle = &shapes[1].corners[1].x;
static struct point *literal = &(struct point){8, 9};
static struct bits preset = {5, -3, 1, -0x123456789LL, 'z'};
static struct nested flexible = {1, .high = 2, .rest = "tail"};
static const long distance = (char *)&shapes[0].corners[1] - (char *)shapes;

static void show(const struct shape *shape) {
  printf("%d %d %d %d %s %.4s\n", shape->corners[0].x, shape->corners[0].y, shape->corners[1].x, shape->corners[1].y,
    shape->name ? shape->name : "-", shape->code);
}

static struct point swap(struct point point) {
  return point = (struct point){point.y, point.x};
}

int main(void) {
  printf("%zu %zu %zu %zu\n", sizeof(struct tight), sizeof(struct two), offsetof(struct nested, high),
    sizeof(enum tiny));
  for (size_t index = 0; index < sizeof shapes / sizeof *shapes; index++)
    show(&shapes[index]);
  show(&(struct shape){.corners = {swap(*literal), 3}, .code = {"ab"}, .code[3] = 'x'});
  printf("%d %ld %d %s\n", *middle, distance, flexible.both, flexible.rest);

  struct bits bits = preset;
  bits.a += 4;
  int stored = bits.b = 100;
  bits.d--;
  printf("%d %d %d %llx %c %d\n", bits.a, stored, bits.c, (long long)bits.d, bits.after, bits.a - 2 < 0);
  struct tight tight;
  memset(&tight, 0xff, sizeof tight);
  tight.c = 2;
  tight.d = 0x123456789abcdef0;
  tight.b = 7;
  printf("%d %d %llx %x\n", tight.b, tight.c, (unsigned long long)tight.d, ((unsigned char *)&tight)[13]);

  alignas(64) char aligned[3];
  static alignas(256) char page;
  printf("%d %d %d\n", (int)((uintptr_t)aligned % 64), (int)((uintptr_t)&page % 256),
    (stored ? swap(*literal) : *literal).x);
}
