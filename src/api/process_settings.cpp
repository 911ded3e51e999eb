#include "api/process_settings.hpp"

#include <fmt/core.h>

#include <atomic>
#include <deque>
#include <mutex>
#include <string>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/program.hpp"
#include "query/language/parser.hpp"

namespace dejaboard {
namespace {

std::atomic<const engine::Kernel*> chosen_kernel = nullptr;
std::atomic<const engine::Motifs*> extended_motifs = nullptr;

}  // namespace

engine::ExecutionOptions engine::chosen_execution() {
  const Kernel* kernel = chosen_kernel;
  return {kernel != nullptr ? *kernel : fastest_kernel()};
}

const engine::Motifs& engine::process_motifs() {
  const Motifs* motifs = extended_motifs;
  return motifs != nullptr ? *motifs : Motifs::built_in();
}

void engine::add_process_motifs(const MotifFile& file) {
  static std::mutex mutex;
  // Earlier sets are kept, because `MotifInfo` points into them.
  static std::deque<Motifs> sets;
  const std::scoped_lock lock(mutex);
  extended_motifs = &sets.emplace_back(extended(process_motifs(), file));
}

std::string_view version() { return DEJABOARD_VERSION; }

void use_instruction_set(std::string_view name) {
  std::string names;
  for (const engine::Kernel& kernel : engine::available_kernels()) {
    if (to_lower(kernel.name) == to_lower(name)) {
      chosen_kernel = &kernel;
      return;
    }
    names.append(" ").append(kernel.name);
  }
  throw InputError(fmt::format("'{}' is not an instruction set of this machine, which runs{}", name, names));
}

}  // namespace dejaboard
