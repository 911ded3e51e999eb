// The least that a host of the core must define. It has no threads and no files, so it works wherever the
// core compiles. Text, gzip and zstd can still be imported from memory or from a stream.
#include "base/parallel.hpp"
#include "dejaboard/error.hpp"
#include "input/decoding/ask_uchardet.hpp"
#include "input/decoding/encodings.hpp"
#include "input/unpacking/archive.hpp"
#include "input/unpacking/file_listing.hpp"
#include "picture/png.hpp"

namespace dejaboard {

std::size_t thread_count() { return 1; }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  for (std::size_t number = 0; number < count; ++number) work(number);
}

void run_pipeline(std::size_t /*most_in_flight*/, const std::function<ParallelStep()>& next) {
  while (const ParallelStep step = next()) step()();
}

namespace engine {

std::vector<ListedFile> list_files(const Input& input) { return {{input.name, input.path, std::nullopt}}; }

SourcePtr open_file(const std::filesystem::path& /*path*/, std::atomic<std::uint64_t>& /*bytes_read*/) {
  throw InputError("this build of Dejaboard cannot open files by their paths; pass their contents instead");
}

std::unique_ptr<Archive> Archive::open(SourcePtr /*source*/, Kind /*kind*/) {
  throw InputError("this build of Dejaboard cannot unpack zip, tar, bzip2 or xz; unpack it first");
}

std::string detect_charset(std::string_view bytes) { return ask_uchardet(bytes); }

std::string to_png(const Drawing& /*drawing*/, double /*scale*/, const Stop& /*stop*/) {
  throw InputError("this build of Dejaboard cannot make PNG pictures; ask for SVG instead");
}

}  // namespace engine
}  // namespace dejaboard
