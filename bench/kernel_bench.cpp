// Times the kernel on one thread over every step of a library, with no block skipped, beside a loop
// that only reads the same bytes. Usage: kernel_bench [benchmark flags] LIBRARY PATTERN...
#include <benchmark/benchmark.h>

#include <iostream>

#include "library/library.hpp"
#include "notation/diagram.hpp"
#include "search/sketch_tracer.hpp"

namespace {

using namespace dejaboard;

/// `scan` gives how many games of a block match.
template <typename Scan>
void add_benchmark(const std::string& name, const Snapshot& snapshot, const Kernel& kernel, Scan scan) {
  benchmark::RegisterBenchmark(name.c_str(), [&snapshot, &kernel, scan](benchmark::State& state) {
    std::int64_t bytes = 0;
    int matches = 0;
    for ([[maybe_unused]] auto iteration : state) {
      matches = 0;
      for (const SnapshotPart& part : snapshot.parts) {
        for (std::size_t block = 0; block < part.segment->blocks(); ++block) {
          matches += scan(BlockView{kernel, *part.segment, block}, part.visible(block));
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
  Library library(argv[1]);
  const Snapshot snapshot = library.snapshot();
  const Rarity rarity(snapshot);
  for (const Kernel& kernel : available_kernels()) {
    const std::string prefix = std::string(kernel.name) + "/";
    add_benchmark(prefix + "read", snapshot, kernel, [](const BlockView& view, LaneMask) {
      benchmark::DoNotOptimize(view.kernel.read(view.rows()));
      return 0;
    });
    for (int i = 2; i < argc; ++i) {
      const SketchTracer tracer(parse_sketch(argv[i]), rarity);
      // A whole board is also timed as it is really searched.
      const bool is_whole = parse_sketch(argv[i]).pattern.constrained() == Bitboard::all();
      for (const bool may_stop : {false, true}) {
        if (may_stop && !is_whole) continue;
        add_benchmark(prefix + std::to_string(i - 2) + (may_stop ? "-stopping" : ""), snapshot, kernel,
                      [tracer, may_stop](BlockView view, LaneMask lanes) {
                        static Trace trace;
                        view.may_stop_early = may_stop;
                        return std::popcount(tracer.trace(view, lanes, trace));
                      });
      }
    }
  }
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
