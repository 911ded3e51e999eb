#include "import/other_readings.hpp"

#include <algorithm>
#include <optional>

#include "collection/game_batch.hpp"
#include "input/decoding/encodings.hpp"

namespace dejaboard::engine {
namespace {

std::optional<std::uint64_t> digest_if_lean(Record record) {
  ReadGame read = read_record(record, RecordPart::without_annotations);
  if (!read.game) return std::nullopt;
  GameBatch batch;
  batch.add_lean(std::move(*read.game), record);
  return batch.copies.front().digest;
}

}  // namespace

std::vector<std::string> OtherReadings::readings_of(std::string_view bytes) {
  if (decoders_.empty()) {
    for (const std::string& encoding : usual_encodings()) {
      try {
        decoders_.emplace_back(encoding);
      } catch (const InputError&) {
        // A small system may lack some encodings.
      }
    }
  }
  std::vector<std::string> readings;
  std::vector<Conversion> unused;
  for (Decoder& decoder : decoders_) {
    std::string text;
    text.reserve(2 * bytes.size());
    unused.clear();
    decoder.decode(bytes, text, unused);
    if (std::find(readings.begin(), readings.end(), text) == readings.end())
      readings.push_back(std::move(text));
  }
  return readings;
}

std::vector<OtherReadings::Found> OtherReadings::find(std::string_view bytes, Record record,
                                                      const Game& game) {
  const std::vector<std::string> readings = readings_of(bytes);
  std::vector<Found> found;
  bool is_stored_whole = false;
  for (const std::string& text : readings) {
    const std::uint64_t digest = digest_of(text);
    if (!stored_.has_digest(digest)) continue;
    is_stored_whole = true;
    if (text != record.text) found.push_back({digest, false, &text == readings.data()});
  }
  // The digest of a lean record is known only after parsing, which takes much longer.
  if (is_stored_whole || !stored_.has_moves(game.steps)) return found;
  const std::optional<std::uint64_t> own_digest = digest_if_lean(record);
  for (const std::string& text : readings) {
    const std::optional<std::uint64_t> digest = digest_if_lean({record.kind, text});
    if (digest && digest != own_digest && stored_.has_digest(*digest))
      found.push_back({*digest, true, &text == readings.data()});
  }
  return found;
}

}  // namespace dejaboard::engine
