#include <fmt/core.h>

#include <atomic>
#include <deque>
#include <mutex>
#include <string>
#include <string_view>

#include "api/means.hpp"
#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/program.hpp"
#include "import/decoding/text_reader.hpp"
#include "platform/mapped_file.hpp"
#include "platform/threads.hpp"
#include "query/language/parser.hpp"

namespace dejaboard {
namespace {

std::atomic<const engine::Kernel*> chosen_kernel = nullptr;
std::atomic<const engine::Motifs*> extended_motifs = nullptr;

}  // namespace

engine::SearchMeans engine::chosen_means() {
  const Kernel* kernel = chosen_kernel;
  return {kernel != nullptr ? *kernel : fastest_kernel()};
}

const engine::Motifs& engine::chosen_motifs() {
  const Motifs* motifs = extended_motifs;
  return motifs != nullptr ? *motifs : Motifs::built_in();
}

void add_motifs(const std::filesystem::path& file) {
  constexpr std::size_t largest = 1'000'000;
  static std::mutex turn;
  // Earlier sets are kept, since `MotifInfo` points into them.
  static std::deque<engine::Motifs> all;
  const std::scoped_lock lock(turn);
  engine::Motifs motifs = engine::chosen_motifs();
  motifs.add(engine::read_text_file(file, largest), file.string());
  check_definitions(motifs);
  extended_motifs = &all.emplace_back(std::move(motifs));
}

std::string_view version() { return DEJABOARD_VERSION; }

ThreadLimit::ThreadLimit(std::size_t threads) : limit_(limit_threads(threads)) {}

ThreadShare::ThreadShare(std::size_t threads)
    : former_(set_thread_share(std::max<std::size_t>(threads, 1))) {}

ThreadShare::~ThreadShare() { set_thread_share(former_); }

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
