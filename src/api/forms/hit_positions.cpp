#include "api/forms/hit_positions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/pgn/excerpts.hpp"
#include "notation/pgn/notes.hpp"
#include "notation/pgn/writer.hpp"
#include "notation/san.hpp"
#include "segment/lines.hpp"

namespace dejaboard::engine {
namespace {

/// One line of one of a game's copies.
struct CopyLine {
  GamePlace copy;
  LineNumber number = 0;

  Lane lane() const { return lane_of(copy.segment(), {copy.slot, number}); }
};

/// The steps from the game's start through `line` and `next_move`, where `line` ends at `ply`. Nothing if
/// they cannot be played.
std::optional<std::vector<Step>> steps_through(const Game& game, std::size_t ply,
                                               std::span<const std::string> line,
                                               std::string_view next_move) {
  if (line.size() > ply || ply - line.size() > game.plies) return std::nullopt;
  const std::span<const Step> shared = first_plies(game.steps, ply - line.size());
  std::vector<Step> steps(shared.begin(), shared.end());
  Position position = game.position_at(ply - line.size());
  std::vector<std::string_view> moves(line.begin(), line.end());
  // `12...Nf6` loses its number.
  if (!next_move.empty()) moves.push_back(next_move.substr(next_move.rfind('.') + 1));
  for (const std::string_view san : moves) {
    const ParsedMove parsed = parse_san(position, san);
    if (!parsed.ok()) return std::nullopt;
    append_steps(position, parsed.move, steps);
    position.play(parsed.move);
  }
  return steps;
}

/// The first variation that has the last of these steps as its own, or else a main line that has them.
std::optional<CopyLine> line_with(std::span<const GamePlace> copies, std::span<const Step> steps) {
  const auto has_steps = [&](std::span<const Step> line) {
    return line.size() >= steps.size() && std::equal(steps.begin(), steps.end(), line.begin());
  };
  const std::size_t plies = plies_in(steps);
  std::optional<CopyLine> played;
  for (const GamePlace copy : copies) {
    const Game game = copy.game();
    const std::vector<Variation> variations = annotations_of(copy.segment(), copy.slot).variations;
    for (std::size_t index = 0; index < variations.size(); ++index) {
      const auto number = static_cast<LineNumber>(index + 1);
      if (variations[index].first_ply < plies && has_steps(steps_of_line(game, variations, number)))
        return CopyLine{copy, number};
    }
    if (!played && has_steps(game.steps)) played = CopyLine{copy};
  }
  return played;
}

CopyLine line_of(const Hit& hit) {
  const GamePlace copy = hit.matching_copy();
  const CopyLine own{copy, hit.line};
  if (!hit.variation) return own;
  const auto steps = steps_through(copy.game(), hit.ply, hit.variation->moves, hit.next_move);
  return steps ? line_with({&copy, 1}, *steps).value_or(own) : own;
}

void move_hit(Hit& hit, const CopyLine& line, std::size_t ply) {
  const Lane lane = line.lane();
  Match there = Match::at(*lane.segment, lane.slot, ply);
  hit.ply = ply;
  hit.position = there.position;
  hit.last_move = std::move(there.last_move);
  hit.next_move = std::move(there.next_move);
  hit.line = there.line;
  if (there.variation) hit.variation = std::move(there.variation);
  hit.marked = {};
  const std::uint64_t digest = line.copy.segment().digest(line.copy.slot);
  hit.other_copy =
      digest == hit.place.segment().digest(hit.place.slot) ? std::nullopt : std::optional(digest);
}

/// A saved hit is an ordinary record, in which an export's comment marks the position.
void move_to_mark(Hit& hit) {
  RecordReader records;
  for (const GamePlace copy : hit.place.copies()) {
    const Game game = copy.game();
    const std::string text = pgn_of(records.read(copy.segment(), copy.slot), game);
    const std::optional<LinePlace> mark =
        contains(text, trim(own_mark)) ? marked_place(tidy_pgn(text, game), game) : std::nullopt;
    // A record may have more variations than are stored.
    if (mark &&
        (mark->line == 0 || mark->line <= annotations_of(copy.segment(), copy.slot).variations.size())) {
      const CopyLine line{copy, static_cast<LineNumber>(mark->line)};
      const Lane lane = line.lane();
      if (mark->ply <= lane.segment->game(lane.slot).plies) return move_hit(hit, line, mark->ply);
    }
  }
}

}  // namespace

Hit hit_in_variation(GamePlace place, std::size_t ply, std::span<const std::string> line,
                     std::string_view next_move) {
  Hit hit = Hit::at(place, 0);
  const std::vector<GamePlace> copies = place.copies();
  const auto steps = steps_through(hit.game, ply, line, next_move);
  const std::optional<CopyLine> found = steps ? line_with(copies, *steps) : std::nullopt;
  if (!found) {
    throw InputError(fmt::format("the game has no variation '{}' that ends at ply {}",
                                 excerpt(fmt::to_string(fmt::join(line, " "))), ply));
  }
  move_hit(hit, *found, ply);
  return hit;
}

Hit before_its_move(Hit hit) {
  if (hit.ply > 0) move_hit(hit, line_of(hit), hit.ply - 1);
  return hit;
}

std::string moves_after(const Hit& hit, std::size_t count) {
  const Lane lane = line_of(hit).lane();
  const Game line = lane.segment->game(lane.slot);
  std::span<const Step> steps = std::span(line.steps).subspan(first_plies(line.steps, hit.ply).size());
  Position position = hit.position;
  std::string text;
  for (std::size_t played = 0; played < count; ++played) {
    const std::optional<Move> move = take_move(position, steps);
    if (!move) break;
    if (played > 0) text += ' ';
    if (played == 0 || position.turn() == Color::white) text += move_number_label(position);
    text += to_san(position, *move);
    position.play(*move);
  }
  return text;
}

HitReader::HitReader(const Search& search, const SearchSpec& spec)
    : search_(search),
      reads_marks_(spec.saved && !spec.describes_position() && spec.find<clue::Anytime>() == nullptr),
      is_before_(spec.before),
      start_(pgn_start(spec.from_match, spec.before)) {}

Hit HitReader::found(GamePlace place, const Stop& stop) const {
  Hit hit = Hit::found(search_, place, stop);
  if (reads_marks_) move_to_mark(hit);
  return hit;
}

Hit HitReader::shown(GamePlace place, const Stop& stop) const {
  return is_before_ ? before_its_move(found(place, stop)) : found(place, stop);
}

}  // namespace dejaboard::engine
