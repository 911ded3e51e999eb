#include "cluster/import/sharding.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

#include "base/text.hpp"
#include "import/importer.hpp"
#include "segment/builder.hpp"

namespace dejaboard::engine {
namespace {

class ShardMaker : public GameSink {
 public:
  ShardMaker(ImportReport& report, const ShardSink& sink) : report_(report), sink_(sink) {}

  void add(GameBatch batch) override {
    const bool as_one_block = !batch.compressed.empty();
    if (as_one_block && builder_.is_full_for(batch.copies.size())) finish();
    if (as_one_block) builder_.add_block(std::move(batch.compressed));
    for (std::size_t number = 0; number < batch.copies.size(); ++number) {
      if (!as_one_block && builder_.is_full_for(1)) finish();
      Copy& copy = batch.copies[number];
      ++report_.added;
      report_.truncated += static_cast<std::size_t>(copy.game.truncated);
      traits_.push_back(batch.traits[number]);
      if (as_one_block) {
        builder_.add_from_block(std::move(copy), number);
      } else {
        builder_.add(std::move(copy), batch.records[number]);
      }
    }
  }

  void finish() {
    if (builder_.games() == 0) return;
    std::string bytes;
    const std::vector<Slot> slots =
        builder_.write([&](std::string_view more) { bytes += more; }, report_.collection);
    builder_ = {};
    const auto whole = std::make_shared<BytesInMemory>(std::move(bytes));
    const Segment segment("a new segment", whole);
    ShardOutline outline = ShardOutline::of(segment);
    std::vector<KeyRow> keys(slots.size());
    for (std::size_t number = 0; number < slots.size(); ++number) {
      const CopyNumber copy = CopyNumber::of(0, number, slots[number]);
      keys[number] = {wide_key(segment.id(slots[number])), copy};
      for (const WideKey trait : traits_[number]) {
        if (trait == 0) continue;
        keys.push_back({trait, copy});
        outline.has_even_traits |= trait % 2 == 0;
      }
    }
    traits_.clear();
    sink_(whole->view(), keys, outline);
  }

 private:
  ImportReport& report_;
  const ShardSink& sink_;
  SegmentBuilder builder_;
  std::vector<Traits> traits_;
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
  read_games({std::move(input)}, maker, options, report);
  maker.finish();
  return report;
}

}  // namespace dejaboard::engine
