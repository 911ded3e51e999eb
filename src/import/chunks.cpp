#include "import/chunks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "input/decoding/foreign_files.hpp"

namespace dejaboard::engine {
namespace {

using Notice = DocumentNotice::Kind;

constexpr std::array<std::string_view, 3> game_openings{"\n[Event ", "\n\n[", "\n\n1."};
constexpr std::size_t longest_opening = game_openings[0].size();

std::size_t count_lines(std::string_view text) {
  // Counting in bytes, a portion at a time, lets the compiler use whole vectors.
  constexpr std::size_t portion = 240;
  std::size_t lines = 0;
  for (std::size_t at = 0; at < text.size(); at += portion) {
    std::uint8_t count = 0;
    for (const char c : text.substr(at, portion)) count += static_cast<std::uint8_t>(c == '\n');
    lines += count;
  }
  return lines;
}

std::string outcome_of(const std::optional<Game>& game) {
  if (!game) return "skipped";
  const GameHeader& header = game->header;
  const std::string players = header.white.empty() && header.black.empty()
                                  ? "the game"
                                  : fmt::format("{} – {}", excerpt(header.white), excerpt(header.black));
  return fmt::format("kept {} of {}", counted(game->plies, "half-move"), players);
}

}  // namespace

ChunkReader::ChunkReader(Document document, const ImportOptions& options)
    : name_(std::move(document.name)),
      input_(document.input),
      chunk_size_(options.chunk_size),
      head_(document.bytes->head()) {
  at_end_ = is_binary(head_);
  if (!at_end_) reader_.emplace(std::move(document.bytes), options.encoding);
}

void ChunkReader::fill(std::size_t wanted) {
  try {
    while (!at_end_ && reader_ && text_.size() < wanted) {
      at_end_ = !reader_->append(text_, wanted - text_.size());
      if (const std::optional<std::size_t> at = reader_->decoding_error(); at && !decoding_error_)
        decoding_error_ = {line_ + count_lines(std::string_view(text_).substr(0, *at)), reader_->encoding()};
    }
  } catch (const CutOff& error) {
    failure_ = {Notice::cut_off,
                fmt::format("{}, like a cut-off download; its complete games were read", error.what())};
  } catch (const InputError& error) {
    failure_ = {Notice::unreadable, error.what()};
  }
  at_end_ = at_end_ || failure_.has_value();
}

void ChunkReader::split(Chunk& chunk, std::size_t& cursor) {
  if (!kind_) kind_ = kind_of_text(text_);
  chunk.kind = *kind_;
  while (cursor < chunk_size_ || chunk.records.empty()) {
    const std::optional<RecordSpan> span = splitter_for(chunk.kind)(text_, cursor, at_end_);
    if (!span) {
      done_ = at_end_;
      return;
    }
    chunk.records.push_back(*span);
    ++records_;
    unterminated_ += static_cast<std::size_t>(!span->terminated);
  }
}

void ChunkReader::skip_rest_of_game() {
  while (in_oversized_game_) {
    fill(std::max(chunk_size_, PeekedSource::head_size));
    std::size_t next_game = std::string::npos;
    for (const std::string_view opening : game_openings) next_game = std::min(next_game, text_.find(opening));
    in_oversized_game_ = next_game == std::string::npos && !at_end_;
    const std::size_t passed =
        in_oversized_game_ ? text_.size() - longest_opening : std::min(next_game, text_.size());
    line_ += count_lines(std::string_view(text_).substr(0, passed));
    text_.erase(0, passed);
  }
}

void ChunkReader::finish(Chunk& chunk) {
  if (records_ > 0) chunk.decoding_error = decoding_error_;
  const bool open_ended = !chunk.records.empty() && !chunk.records.back().terminated;
  if (failure_) {
    if (open_ended) chunk.records.pop_back();
    chunk.notice = failure_;
  } else if (records_ == 0 && !had_oversized_game_) {
    chunk.notice = {Notice::no_games, describe_foreign_file(name_, head_)};
  } else if (open_ended && chunk.kind == RecordKind::pgn && records_ > 1 && unterminated_ == 1 &&
             !text_.ends_with('\n')) {
    chunk.notice = {Notice::maybe_cut_off,
                    "the last game stops in mid-line without a result; the file may be cut off",
                    line_ + count_lines(text_)};
  }
}

std::optional<Chunk> ChunkReader::next() {
  if (done_) return std::nullopt;
  skip_rest_of_game();
  Chunk chunk{name_, input_, RecordKind::pgn, {}, line_, {}, {}};
  std::size_t cursor = 0;
  // The splitter holds back the last lines until it sees what follows them, so a little more is read.
  for (std::size_t wanted = std::max(chunk_size_, PeekedSource::head_size) + 1024;; wanted *= 2) {
    fill(std::min(wanted, largest_record));
    split(chunk, cursor);
    if (cursor > 0 || done_) break;
    if (text_.size() >= largest_record) {
      chunk.notice = {Notice::oversized_game,
                      fmt::format("a game or line of more than {} MB starts here", largest_record >> 20),
                      line_};
      cursor = chunk.kind == RecordKind::pgn ? text_.size() - longest_opening
                                             : std::min(text_.rfind('\n'), text_.size() - 1) + 1;
      in_oversized_game_ = chunk.kind == RecordKind::pgn;
      had_oversized_game_ = true;
      break;
    }
  }
  if (at_end_ && trim(std::string_view(text_).substr(cursor)).empty()) done_ = true;
  if (done_) finish(chunk);

  std::string rest = text_.substr(cursor);
  chunk.text = std::exchange(text_, std::move(rest));
  line_ += count_lines(std::string_view(chunk.text).substr(0, cursor));
  return chunk;
}

void parse_chunk(ParsedChunk& work, bool lean) {
  const Chunk& chunk = work.chunk;
  const std::string_view text = chunk.text;
  work.batch.copies.reserve(chunk.records.size());
  work.batch.traits.reserve(chunk.records.size());
  work.batch.records.reserve(text.size() + 4 * chunk.records.size());
  std::size_t line = chunk.first_line;
  std::size_t counted_to = 0;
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
    // The text of a truncated game has moves that its steps lack.
    if (read.game && lean && !read.game->truncated) {
      work.batch.add_lean(std::move(*read.game), record);
    } else if (read.game) {
      work.batch.add(std::move(*read.game), read.fold, record);
    }
  }
  work.batch.compress_if_large();
  // The chunk may wait long for its turn to be written, and `clear` would keep the memory.
  std::string().swap(work.chunk.text);
}

}  // namespace dejaboard::engine
