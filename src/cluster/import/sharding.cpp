#include "cluster/import/sharding.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"
#include "import/importer.hpp"

namespace dejaboard::engine {
namespace {

class ShardMaker : public GameSink {
 public:
  ShardMaker(ImportReport& report, const ShardSink& sink) : report_(report), sink_(sink) {}

  void add(GameBatch batch) override {
    report_.added += batch.copies.size();
    for (const Copy& copy : batch.copies) report_.truncated += static_cast<std::size_t>(copy.game.truncated);
    if (!batch.compressed.empty()) {
      if (builder_.is_full_for(batch.copies.size())) finish();
      builder_.add_as_block(std::move(batch));
      return;
    }
    for (std::size_t number = 0; number < batch.copies.size(); ++number) {
      if (builder_.is_full_for(1)) finish();
      builder_.add(batch, number);
    }
  }

  void finish() {
    if (builder_.games() > 0) sink_(builder_.finish(report_.collection));
  }

 private:
  ImportReport& report_;
  const ShardSink& sink_;
  ShardBuilder builder_;
};

}  // namespace

ImportReport make_shards(const std::string& name, const ReadRange& read, FileRange range,
                         const std::string& collection, const ImportOptions& options, const ShardSink& sink) {
  ImportReport report{.collection = collection, .warnings = Warnings(options.warnings_per_kind)};
  PeekedSource source(open_range(read, range));
  // A range in which no game begins is not an error.
  if (range.begin != 0 && source.is_empty()) return report;
  ShardMaker maker(report, sink);
  // Lines are counted from where the range begins.
  Input input{
      .name = range.begin == 0 ? name : fmt::format("{} (from byte {})", name, with_commas(range.begin)),
      .path = {},
      .text = {},
      .read = [&](char* out, std::size_t size) { return source.read(out, size); }};
  // Each range must be read in the encoding that is guessed for the whole file.
  const GuessForFile guess = [&] {
    const SourcePtr file = open_range(read, {});
    return guess_for_file(
        {.name = name, .read = [&](char* out, std::size_t size) { return file->read(out, size); }});
  };
  const bool is_whole_file = range.begin == 0 && !range.end;
  read_games({std::move(input)}, maker, options, report, is_whole_file ? nullptr : guess);
  maker.finish();
  return report;
}

}  // namespace dejaboard::engine
