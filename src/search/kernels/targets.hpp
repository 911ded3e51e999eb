// The instruction sets that each kernel is compiled for. Include it before Highway.
#pragma once

// Vectors of unknown length cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
