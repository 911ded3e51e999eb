#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "collection/game_batch.hpp"
#include "collection/replacing.hpp"
#include "collection/stored_records.hpp"
#include "import/sample_name.hpp"
#include "input/decoding/text_reader.hpp"
#include "input/unpacking/documents.hpp"
#include "notation/record.hpp"

namespace dejaboard::engine {

/// A warning or an error about a whole document.
struct DocumentNotice {
  enum class Kind : std::uint8_t { no_games, cut_off, maybe_cut_off, unreadable, oversized_game };
  Kind kind;
  std::string message;
  std::size_t line = 0;
};

/// What was converted in a document.
struct DecodingNotice {
  /// The first line that is not UTF-8, and the first on which characters were lost. Zero means none.
  std::size_t first_line = 0;
  std::size_t first_lossy_line = 0;
  SampleName sample{};
};

/// Whole games from one document, ready to be parsed on any thread.
struct Chunk {
  std::string name;
  std::size_t input = 0;
  RecordKind kind = RecordKind::pgn;
  std::string text;
  std::size_t first_line = 1;
  std::vector<RecordSpan> records;
  std::optional<DocumentNotice> notice;
  Encoding encoding{};
  /// In the order of `text`.
  std::vector<Conversion> conversions{};
  /// Only a document's last chunk has this.
  std::optional<DecodingNotice> decoding{};
};

/// Splits one document into chunks at the boundaries of games.
class ChunkReader {
 public:
  static constexpr std::size_t largest_record = std::size_t{8} << 20;

  ChunkReader(Document document, const ImportOptions& options, const GuessForFile& guess = {});

  std::optional<Chunk> next();

 private:
  void fill(std::size_t wanted);
  void note_conversions();
  /// Returns the conversions before `end`, for the caller to remove that much of `text_`.
  std::vector<Conversion> take_conversions(std::size_t end);
  void split(Chunk& chunk, std::size_t& cursor);
  void skip_rest_of_game();
  void finish(Chunk& chunk);

  std::string name_;
  std::size_t input_;
  std::size_t chunk_size_;
  std::string head_;
  std::optional<TextReader> reader_;
  std::string text_;
  std::size_t line_ = 1;
  std::optional<RecordKind> kind_;
  std::size_t records_ = 0;
  std::size_t unterminated_ = 0;
  bool in_oversized_game_ = false;
  bool had_oversized_game_ = false;
  bool at_end_ = false;
  bool done_ = false;
  std::optional<DocumentNotice> failure_;
  std::vector<Conversion> conversions_;
  DecodingNotice decoding_;
  std::size_t samples_tried_ = 0;
};

struct LocatedProblem {
  RecordProblem::Kind kind;
  bool skipped;
  std::string message;
  /// False if the game is whole, so that a strict import goes on.
  bool is_flaw = true;
};

struct ParsedChunk {
  Chunk chunk;
  GameBatch batch;
  std::vector<LocatedProblem> problems;
  /// The games that replace readings of the same bytes in another encoding. They are not in `batch`.
  GameBatch corrected{};
  std::vector<Replacement> replacements{};
  /// How many games were left out, because the collection keeps its reading of them in another encoding.
  std::size_t left_out = 0;

  std::size_t games() const { return batch.copies.size() + corrected.copies.size() + left_out; }
};

/// Turns the chunk's text into the batch and the problems. Any thread may do it. `stored` is what the
/// collection already has, if anything.
void parse_chunk(ParsedChunk& work, bool lean, const StoredRecords* stored = nullptr);

}  // namespace dejaboard::engine
