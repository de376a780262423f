/* exit: 42 */
/* Packed members, also on a CPU that cannot load an unaligned word. */
struct __attribute__((packed)) record { char tag; int value; short row[2]; struct { long long wide; } inner; };
typedef int loose __attribute__((aligned(1)));

static __attribute__((noinline)) int change(struct record *record, int index) {
  record->value += record->row[index];
  record->inner.wide <<= 1;
  return *(loose *)((char *)record + 1) + record->inner.wide;
}

int main(int count, char **words) {
  _Alignas(8) struct record local = {1, 10 * count, {0, 2}, {15}};
  return change(&local, count);
}
