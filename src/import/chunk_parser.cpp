#include "import/chunk_parser.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine {
namespace {

std::string outcome_of(const std::optional<Game>& game) {
  if (!game) return "skipped";
  const GameHeader& header = game->header;
  const std::string players = header.white.empty() && header.black.empty()
                                  ? "the game"
                                  : fmt::format("{} – {}", excerpt(header.white), excerpt(header.black));
  return fmt::format("kept {} of {}", counted(game->plies, "half-move"), players);
}

}  // namespace

void parse_chunk(ParsedChunk& work) {
  const Chunk& chunk = work.chunk;
  const std::string_view text = chunk.text;
  work.batch.games.reserve(chunk.records.size());
  work.batch.records.reserve(text.size() + 4 * chunk.records.size());
  std::size_t line = chunk.first_line;
  std::size_t counted_to = 0;
  std::string folded;
  for (const RecordSpan& span : chunk.records) {
    const Record record{chunk.kind, text.substr(span.begin, span.end - span.begin)};
    ReadGame read = read_record(record);
    if (read.problem) {
      const std::string_view passed = text.substr(counted_to, span.begin + read.problem->offset - counted_to);
      line += static_cast<std::size_t>(std::count(passed.begin(), passed.end(), '\n'));
      counted_to += passed.size();
      work.problems.push_back(
          {read.problem->kind, !read.game,
           fmt::format("{}:{}: {} ({})", chunk.name, line, read.problem->message, outcome_of(read.game))});
    }
    if (read.game) {
      work.batch.games.push_back(std::move(*read.game));
      if (read.fold.spellings.empty()) {
        work.batch.records.add(record);
      } else {
        fold_pgn(record.text, read.fold, folded);
        work.batch.records.add({RecordKind::folded_pgn, folded});
      }
    }
  }
  // Small batches are packed together later, and a block numbers its records in 16 bits.
  if (work.batch.records.size() >= RecordBlock::target_size / 8 &&
      work.batch.games.size() <= format::max_games / 2) {
    work.batch.compressed = work.batch.records.compress();
  }
  // The chunk may wait long for its turn to be written, and `clear` would keep the memory.
  std::string().swap(work.chunk.text);
}

}  // namespace dejaboard::engine
