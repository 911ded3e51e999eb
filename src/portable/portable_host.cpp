// A host of the core that has no threads and no files, so it works wherever the core compiles.
#include "base/bytes.hpp"
#include "base/parallel.hpp"
#include "dejaboard/error.hpp"
#include "input/decoding/ask_uchardet.hpp"
#include "input/decoding/encodings.hpp"
#include "input/unpacking/byte_source.hpp"
#include "input/unpacking/file_listing.hpp"

namespace dejaboard {

std::size_t thread_count() { return 1; }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  fetching_together(count, work);
}

void run_pipeline(std::size_t /*most_in_flight*/, const std::function<ParallelStep()>& next) {
  while (const ParallelStep step = next()) step()();
}

namespace engine {

std::vector<ListedFile> list_files(const Input& input) { return {{input.name, input.path, std::nullopt}}; }

SourcePtr open_file(const std::filesystem::path& /*path*/, std::atomic<std::uint64_t>& /*bytes_read*/) {
  throw InputError("this build of Dejaboard cannot open files by their paths; pass their contents instead");
}

std::string detect_charset(std::string_view bytes) { return ask_uchardet(bytes); }

}  // namespace engine
}  // namespace dejaboard
