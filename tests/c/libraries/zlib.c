/* Compresses generated text at each level, and through a file, and checks that it comes back. */
#include <stdio.h>
#include <string.h>
#include "zlib.h"

enum { SIZE = 1 << 20 };
static unsigned char text[SIZE], packed[2 * SIZE], unpacked[SIZE];

int main(void) {
  unsigned seed = 1;
  for (int index = 0; index < SIZE; index++) {
    seed = seed * 1664525 + 1013904223;
    text[index] = index > 999 && seed >> 28 ? text[index - 7 - index / 4096] : 'a' + (seed >> 20) % 26;
  }
  for (int level = 0; level <= 9; level++) {
    uLongf size = sizeof packed, restored = SIZE;
    if (compress2(packed, &size, text, SIZE, level) || uncompress(unpacked, &restored, packed, size))
      return 1;
    printf("%d %lu %lx %d\n", level, size, crc32(0, packed, size), memcmp(text, unpacked, SIZE));
  }
  gzFile file = gzopen("text.gz", "wb");
  gzwrite(file, text, SIZE);
  gzprintf(file, "%s %d", "end", 42);
  gzclose(file);
  file = gzopen("text.gz", "rb");
  gzread(file, unpacked, SIZE);
  printf("%lx %s\n", adler32(1, unpacked, SIZE), gzgets(file, (char *)packed, 20));
  return gzclose(file);
}
