// The instruction sets that each kernel is compiled for. Include it before Highway.
#pragma once

// The sanitizers take long over each kernel, and these two add little to AVX2.
#ifdef DEJABOARD_FEW_KERNELS
#define DEJABOARD_SPARED_TARGETS (HWY_SSSE3 | HWY_SSE4)
#else
#define DEJABOARD_SPARED_TARGETS 0
#endif

// Vectors of unknown length cannot be members of a struct.
#define HWY_DISABLED_TARGETS \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | DEJABOARD_SPARED_TARGETS)
