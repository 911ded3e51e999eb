// Gathers the passes for each instruction set, and finds the sets that this processor runs. Highway compiles
// this file once for each.
#include <stdexcept>

#include "search/kernels/kernel.hpp"
#include "search/kernels/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/kernels/available_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// The one-lane fallback has no byte shuffle; plain C++ machines get Highway's 16-lane emulation.
#if HWY_TARGET != HWY_SCALAR
#include "search/kernels/exact_passes_inl.hpp"
#include "search/kernels/near_passes_inl.hpp"
#include "search/kernels/stay_passes_inl.hpp"
#include "search/kernels/summary_passes_inl.hpp"
#endif

HWY_BEFORE_NAMESPACE();
namespace dejaboard::engine::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR
/// In board_kernel.cpp.
BoardKernel board_kernel();

void add_kernel(std::vector<Kernel>& kernels, std::string_view name) {
  kernels.push_back({name, width == block_lanes ? 2 : 1, trace, prefilter, weigh, surcharge, add_weights,
                     match_steps, note_traits, meet, read, board_kernel()});
}
#else
void add_kernel(std::vector<Kernel>& /*kernels*/, std::string_view /*name*/) {}
#endif

}  // namespace dejaboard::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dejaboard::engine {

// Highway's own dispatch lives in libhwy, which calibrates a timer for 5 ms when it is loaded: longer
// than a search takes. Asking the compiler's run-time instead needs only Highway's headers.
const std::vector<Kernel>& available_kernels() {
  static const std::vector<Kernel> kernels = [] {
    std::vector<Kernel> found;
#if HWY_ARCH_X86
    // A build for one processor, as with -march=native, lacks the targets below that processor's.
    const bool ssse3 = __builtin_cpu_supports("ssse3") != 0;
    const bool sse4 = ssse3 && __builtin_cpu_supports("sse4.2") != 0 && __builtin_cpu_supports("aes") != 0 &&
                      __builtin_cpu_supports("pclmul") != 0;
    const bool avx2 = sse4 && __builtin_cpu_supports("avx2") != 0 && __builtin_cpu_supports("bmi2") != 0 &&
                      __builtin_cpu_supports("fma") != 0;
    [[maybe_unused]] const bool avx512 = avx2 && __builtin_cpu_supports("avx512bw") != 0 &&
                                         __builtin_cpu_supports("avx512vl") != 0 &&
                                         __builtin_cpu_supports("avx512dq") != 0;
#if HWY_TARGETS & HWY_AVX3
    if (avx512) N_AVX3::add_kernel(found, "AVX-512");
#endif
#if HWY_TARGETS & HWY_AVX2
    if (avx2) N_AVX2::add_kernel(found, "AVX2");
#endif
#if HWY_TARGETS & HWY_SSE4
    if (sse4) N_SSE4::add_kernel(found, "SSE4");
#endif
#if HWY_TARGETS & HWY_SSSE3
    if (ssse3) N_SSSE3::add_kernel(found, "SSSE3");
#endif
#endif
    if ((HWY_STATIC_TARGET & (HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_SSSE3)) == 0) {
      // Highway gives better targets lower numbers.
      const bool is_beyond_avx512 = HWY_ARCH_X86 && HWY_STATIC_TARGET < HWY_AVX3;
      HWY_STATIC_DISPATCH(add_kernel)
      (found, HWY_ARCH_ARM_A64   ? "NEON"
              : HWY_ARCH_WASM    ? "WebAssembly SIMD"
              : is_beyond_avx512 ? "AVX-512"
                                 : "portable");
    }
    return found;
  }();
  return kernels;
}

const Kernel& fastest_kernel() {
  if (available_kernels().empty())
    throw std::runtime_error("this processor has none of the vector instructions that searching needs");
  return available_kernels().front();
}

}  // namespace dejaboard::engine
#endif
