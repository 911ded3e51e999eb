// Times the kernel on one thread over every step of a library, with no block skipped, beside a loop
// that only reads the same bytes. Usage: kernel_bench [benchmark flags] LIBRARY PATTERN...
#include <benchmark/benchmark.h>

#include <bit>
#include <cstdint>
#include <iostream>
#include <string>

#include "library/library_reader.hpp"
#include "notation/diagram.hpp"
#include "search/exact/matcher.hpp"

namespace {

using namespace dejaboard;
using namespace dejaboard::engine;

/// `scan` returns how many games of a block match.
template <typename Scan>
void add_benchmark(const std::string& name, const Snapshot& snapshot, const Kernel& kernel, Scan scan) {
  benchmark::RegisterBenchmark(name.c_str(), [&snapshot, &kernel, scan](benchmark::State& state) {
    std::int64_t bytes = 0;
    int matches = 0;
    for ([[maybe_unused]] auto iteration : state) {
      matches = 0;
      for (const Part& part : snapshot.parts) {
        const Stop never;
        const SegmentFilter filter({}, *part.segment);
        Block block(kernel, filter, never);
        for (std::size_t number = 0; number < part.segment->blocks(); ++number) {
          block.move_to(number);
          matches += scan(block, part.visible(number));
        }
        bytes += static_cast<std::int64_t>((*part.segment)[format::steps].size_bytes());
      }
    }
    state.SetBytesProcessed(bytes);
    state.counters["matches"] = matches;
  })->Unit(benchmark::kMillisecond);
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc < 2) {
    std::cerr << "usage: kernel_bench LIBRARY PATTERN...\n";
    return 2;
  }
  LibraryReader library(argv[1]);
  const Snapshot snapshot = library.snapshot();
  const Rarity rarity(snapshot.parts);
  for (const Kernel& kernel : available_kernels()) {
    const std::string prefix = std::string(kernel.name) + "/";
    add_benchmark(prefix + "read", snapshot, kernel, [](const Block& block, LaneMask) {
      benchmark::DoNotOptimize(block.kernel().read(block.rows()));
      return 0;
    });
    for (int i = 2; i < argc; ++i) {
      const Sketch sketch = parse_sketch(argv[i]);
      const MatcherPtr matcher =
          MatcherCompiler(rarity).compile(AllOf::of({sketch.pattern, sketch.zones, {}}));
      // A whole board is also timed as it is really searched.
      const bool is_whole = sketch.pattern.constrained() == Bitboard::all();
      for (const bool may_stop : {false, true}) {
        if (may_stop && !is_whole) continue;
        add_benchmark(prefix + std::to_string(i - 2) + (may_stop ? "-stopping" : ""), snapshot, kernel,
                      [matcher, may_stop](Block& block, LaneMask lanes) {
                        static Trace trace;
                        block.may_stop_early = may_stop;
                        return std::popcount(matcher->find(block, lanes, trace));
                      });
      }
    }
  }
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
