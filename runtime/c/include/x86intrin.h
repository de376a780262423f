/* The intrinsics that Lathe has for x86. */
#include <emmintrin.h>

#define __rdtsc() __builtin_ia32_rdtsc()
