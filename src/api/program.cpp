#include <fmt/core.h>

#include <atomic>
#include <string>
#include <string_view>

#include "api/means.hpp"
#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/program.hpp"
#include "platform/mapped_file.hpp"
#include "platform/threads.hpp"

namespace dejaboard {
namespace {

std::atomic<const engine::Kernel*> chosen_kernel = nullptr;

}  // namespace

engine::SearchMeans engine::chosen_means() {
  const Kernel* kernel = chosen_kernel;
  return {kernel != nullptr ? *kernel : fastest_kernel()};
}

std::string_view version() { return DEJABOARD_VERSION; }

ThreadLimit::ThreadLimit(std::size_t threads) : limit_(limit_threads(threads)) {}

std::size_t threads() { return thread_count(); }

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

void survive_cut_files() { survive_cut_mappings(); }

}  // namespace dejaboard
