#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "collection/game_batch.hpp"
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

/// The first place in a document whose bytes are not of its encoding.
struct DecodingError {
  std::size_t line = 0;
  /// See `TextReader::encoding`.
  std::string encoding;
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
  std::optional<DecodingError> decoding_error{};
};

/// Splits one document into chunks at the boundaries of games.
class ChunkReader {
 public:
  static constexpr std::size_t largest_record = std::size_t{8} << 20;

  ChunkReader(Document document, const ImportOptions& options);

  std::optional<Chunk> next();

 private:
  void fill(std::size_t wanted);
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
  std::optional<DecodingError> decoding_error_;
};

struct LocatedProblem {
  RecordProblem::Kind kind;
  bool skipped;
  std::string message;
};

struct ParsedChunk {
  Chunk chunk;
  GameBatch batch;
  std::vector<LocatedProblem> problems;
};

/// Turns the chunk's text into the batch and the problems. Any thread may do it.
void parse_chunk(ParsedChunk& work, bool lean);

}  // namespace dejaboard::engine
