#include "import/chunks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <span>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "import/other_readings.hpp"
#include "input/decoding/encodings.hpp"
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

std::size_t count_before(std::span<const Conversion> conversions, std::size_t offset) {
  const auto is_before = [&](const Conversion& conversion) { return conversion.offset < offset; };
  return static_cast<std::size_t>(std::partition_point(conversions.begin(), conversions.end(), is_before) -
                                  conversions.begin());
}

const Conversion* first_lossy(std::span<const Conversion> conversions) {
  for (const Conversion& conversion : conversions) {
    if (conversion.is_lossy) return &conversion;
  }
  return nullptr;
}

std::span<const Conversion> conversions_in(const Chunk& chunk, RecordSpan span) {
  const std::span<const Conversion> all = chunk.conversions;
  return all.first(count_before(all, span.end)).subspan(count_before(all, span.begin));
}

/// Returns a record as the file has it.
std::string bytes_of_record(const Chunk& chunk, RecordSpan span) {
  std::string bytes;
  std::size_t at = span.begin;
  for (const Conversion& conversion : conversions_in(chunk, span)) {
    bytes.append(chunk.text, at, conversion.offset - at).append(conversion.bytes);
    at = std::min(conversion.offset + conversion.size, span.end);
  }
  return bytes.append(chunk.text, at, span.end - at);
}

/// Whether a record's new reading is to replace a stored one. A guess may be wrong where the stored encoding
/// was chosen by the user, so it wins only where Western letters stand for another script.
bool is_better_reading(const Chunk& chunk, RecordSpan span, const OtherReadings::Found& stored) {
  if (first_lossy(conversions_in(chunk, span)) != nullptr) return false;
  return chunk.encoding.origin == Encoding::Origin::named ||
         (stored.is_western && is_for_another_script(chunk.encoding.name));
}

/// Finds the lines of places in a chunk, which mostly come in order.
class LineCounter {
 public:
  explicit LineCounter(const Chunk& chunk) : chunk_(chunk), line_(chunk.first_line) {}

  /// Such as `games.pgn:812`.
  std::string place_of(std::size_t offset) {
    const std::size_t from = std::min(offset, counted_to_), to = std::max(offset, counted_to_);
    const std::size_t between = count_lines(std::string_view(chunk_.text).substr(from, to - from));
    line_ = offset < std::exchange(counted_to_, offset) ? line_ - between : line_ + between;
    return fmt::format("{}:{}", chunk_.name, line_);
  }

 private:
  const Chunk& chunk_;
  std::size_t line_;
  std::size_t counted_to_ = 0;
};

void add_to(GameBatch& batch, ReadGame& read, Record record, bool lean) {
  // The text of a truncated game has moves that its steps lack.
  if (lean && !read.game->truncated) {
    batch.add_lean(std::move(*read.game), record);
  } else {
    batch.add(std::move(read), record);
  }
}

}  // namespace

ChunkReader::ChunkReader(Document document, const ImportOptions& options, const GuessForFile& guess)
    : name_(std::move(document.name)),
      input_(document.input),
      chunk_size_(options.chunk_size),
      head_(document.bytes->head()) {
  at_end_ = is_binary(head_);
  if (!at_end_) reader_.emplace(std::move(document.bytes), options.encoding, guess);
}

void ChunkReader::fill(std::size_t wanted) {
  // The reader holds back a few lines. Asking for more than is wanted saves asking again for those.
  const std::size_t margin = std::min<std::size_t>(chunk_size_, 2048);
  try {
    while (!at_end_ && reader_ && text_.size() < wanted) {
      text_.reserve(wanted + 4 * margin);
      at_end_ = !reader_->append(text_, wanted - text_.size() + margin);
      note_conversions();
    }
  } catch (const CutOff& error) {
    failure_ = {Notice::cut_off,
                fmt::format("{}, like a cut-off download; its complete games were read", error.what())};
  } catch (const InputError& error) {
    failure_ = {Notice::unreadable, error.what()};
  }
  at_end_ = at_end_ || failure_.has_value();
}

void ChunkReader::note_conversions() {
  constexpr std::size_t most_samples_tried = 2000;
  const std::span<const Conversion> fresh = reader_->conversions();
  if (fresh.empty()) return;
  const auto line_of = [&](const Conversion& conversion) {
    return line_ + count_lines(std::string_view(text_).substr(0, conversion.offset));
  };
  if (decoding_.first_line == 0) decoding_.first_line = line_of(fresh.front());
  const Conversion* lossy = first_lossy(fresh);
  if (decoding_.first_lossy_line == 0 && lossy != nullptr) decoding_.first_lossy_line = line_of(*lossy);
  if (reader_->encoding().origin == Encoding::Origin::wide) return;

  const std::span<const Conversion> tried =
      fresh.first(std::min(fresh.size(), most_samples_tried - samples_tried_));
  samples_tried_ += tried.size();
  decoding_.sample.improve(text_, tried);
  conversions_.insert(conversions_.end(), fresh.begin(), fresh.end());
}

std::vector<Conversion> ChunkReader::take_conversions(std::size_t end) {
  std::vector<Conversion> taken = std::exchange(conversions_, {});
  const auto later = taken.begin() + static_cast<std::ptrdiff_t>(count_before(taken, end));
  std::move(later, taken.end(), std::back_inserter(conversions_));
  taken.erase(later, taken.end());
  for (Conversion& conversion : conversions_) conversion.offset -= end;
  return taken;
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
    take_conversions(passed);
    text_.erase(0, passed);
  }
}

void ChunkReader::finish(Chunk& chunk) {
  if (records_ > 0 && decoding_.first_line != 0) chunk.decoding = decoding_;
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

  if (reader_) chunk.encoding = reader_->encoding();
  chunk.conversions = take_conversions(cursor);
  std::string rest = text_.substr(cursor);
  chunk.text = std::exchange(text_, std::move(rest));
  line_ += count_lines(std::string_view(chunk.text).substr(0, cursor));
  return chunk;
}

void parse_chunk(ParsedChunk& work, bool lean, const StoredRecords* stored) {
  std::optional<OtherReadings> other_readings;
  if (stored != nullptr && !stored->empty()) other_readings.emplace(*stored);
  const Chunk& chunk = work.chunk;
  const std::string_view text = chunk.text;
  work.batch.copies.reserve(chunk.records.size());
  work.batch.traits.reserve(chunk.records.size());
  work.batch.records.reserve(text.size() + 4 * chunk.records.size());
  LineCounter lines(chunk);
  for (const RecordSpan& span : chunk.records) {
    const Record record{chunk.kind, text.substr(span.begin, span.end - span.begin)};
    ReadGame read = read_record(record, lean ? RecordPart::without_annotations : RecordPart::whole);
    if (read.problem) {
      work.problems.push_back({read.problem->kind, !read.game,
                               fmt::format("{}: {} ({})", lines.place_of(span.begin + read.problem->offset),
                                           read.problem->message, outcome_of(read.game))});
    }
    for (const RecordProblem& problem : read.variation_problems) {
      work.problems.push_back(
          {problem.kind, false, lines.place_of(span.begin + problem.offset) + ": " + problem.message, false});
    }
    if (!read.game) continue;
    std::vector<OtherReadings::Found> others;
    if (other_readings && !conversions_in(chunk, span).empty())
      others = other_readings->find(bytes_of_record(chunk, span), record, *read.game);
    const auto is_worse = [&](const auto& other) { return is_better_reading(chunk, span, other); };
    const auto is_lean = [](const auto& other) { return other.is_lean; };
    if (others.empty()) {
      add_to(work.batch, read, record, lean);
    } else if (std::all_of(others.begin(), others.end(), is_worse)) {
      // A lean record must not take the place of one with comments.
      const bool stays_lean = lean && std::all_of(others.begin(), others.end(), is_lean);
      if (lean && !stays_lean) read = read_record(record);
      add_to(work.corrected, read, record, stays_lean);
      const Copy& copy = work.corrected.copies.back();
      for (const auto& other : others) work.replacements.push_back({other.digest, copy.digest, copy.own_id});
    } else {
      ++work.left_out;
    }
  }
  work.batch.compress_if_large();
  // The chunk may wait long for its turn to be written, and `clear` would keep the memory.
  std::string().swap(work.chunk.text);
  std::vector<Conversion>().swap(work.chunk.conversions);
}

}  // namespace dejaboard::engine
