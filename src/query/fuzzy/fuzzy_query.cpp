#include "query/fuzzy/fuzzy_query.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "notation/piece_list.hpp"
#include "query/fuzzy/header_clues.hpp"
#include "query/fuzzy/moment_clues.hpp"
#include "query/fuzzy/note_clues.hpp"
#include "query/spec/english.hpp"

namespace dejaboard::engine {
namespace {

/// Whether the pattern is a drawing in which a piece or two may be misplaced. A few pieces are simply clues
/// of their own, and a full board is the name of an opening.
bool is_drawing(const SearchSpec& spec) {
  constexpr int fewest_pieces = 4;
  constexpr int most_pieces = 29;
  if (spec.is_pictured && !spec.shift) return true;
  const std::optional<Board> board = spec.whole_board();
  const auto is_filled = [&](Square square) { return (*board)[square] != Piece::none; };
  const auto has_a_piece = [](const SearchClue& each) {
    const auto* on = std::get_if<clue::OnSquare>(&each);
    return on != nullptr && !on->pieces.contains(Piece::none);
  };
  return (board || std::count_if(spec.clues.begin(), spec.clues.end(), has_a_piece) >= fewest_pieces) &&
         !spec.shift &&
         (!board || std::count_if(all_squares.begin(), all_squares.end(), is_filled) <= most_pieces);
}

/// Moves the squares and the move to a request for near misses.
SearchSpec take_drawing(SearchSpec& spec) {
  SearchSpec drawing{.first_listed = std::exchange(spec.first_listed, std::nullopt),
                     .flip = spec.flip || spec.find<clue::Side>() != nullptr,
                     .mirror = spec.mirror,
                     .near = true};
  for (const SearchClue& each : spec.clues) {
    if (is_one_of<clue::OnSquare, clue::Moves>(each)) drawing.add(each);
  }
  std::erase_if(spec.clues, is_one_of<clue::OnSquare, clue::Moves>);
  return drawing;
}

Actor actor_of(const Doer& doer, bool is_flipped) {
  if (doer.is_subject) return *doer.is_subject ? Actor::mine : Actor::theirs;
  if (!doer.color || is_flipped || (!doer.has_play && !doer.is_drawn)) return Actor::either;
  return doer.color == Color::white ? Actor::white : Actor::black;
}

/// The clues about the position as one moment, if a moment can say the same.
std::optional<Moment> moment_of(const SearchSpec& spec, const Query& query, const Motifs& motifs) {
  const Sketch sketch = spec.pattern();
  const bool has_squares = sketch.constrained().any();
  const bool has_colours =
      has_squares || spec.find<clue::WithMaterial>() != nullptr || spec.find<clue::Where>() != nullptr;
  const bool is_turned = spec.mirror || spec.shift || (has_squares && query.flip) ||
                         (spec.flip && spec.find<clue::Moves>() != nullptr);
  if (is_turned || spec.whole_board() || spec.find<clue::Turn>() != nullptr ||
      spec.find<clue::FollowedBy>() != nullptr || (has_colours && query.doer.color == Color::black))
    return std::nullopt;
  Moment moment{.actor = actor_of(query.doer, query.flip), .pieces = to_piece_list(sketch)};
  for (const SearchClue& each : spec.clues) {
    if (is_about_position(each) && spec.is_unsure(option_of(each))) moment.is_unsure = true;
    if (const auto* where = std::get_if<clue::Where>(&each);
        where != nullptr && !take_as_clock(where->condition, motifs, moment))
      moment.where += (moment.where.empty() ? "(" : " and (") + where->condition + ")";
  }
  if (const auto* motif = spec.find<clue::AtMotif>()) moment.motif = motifs.find(motif->name).name;
  if (const auto* moves = spec.find<clue::Moves>()) moment.move = moves->text;
  if (const auto* comment = spec.find<clue::Comment>()) moment.comment = comment->text;
  if (const auto* material = spec.find<clue::WithMaterial>()) moment.material = material->text;
  if (const auto* numbers = spec.find<clue::MoveNumbers>()) moment.moves = numbers->numbers;
  moment.mate = spec.find<clue::IsMate>() != nullptr;
  moment.final = spec.find<clue::IsFinal>() != nullptr;
  // A request draws White unless it says otherwise, but `23...Qg3` can only be Black's.
  const auto* played = spec.find<clue::Moves>();
  const bool is_blacks =
      played != nullptr && (played->moves.front().pattern.movers & PieceSet::of(Color::white)).empty();
  if (is_blacks && moment.actor == Actor::white && !has_squares && moment.material.empty() &&
      moment.where.empty()) {
    moment.actor = Actor::black;
    std::swap(moment.clock, moment.other_clock);
  }
  return moment;
}

/// Adds the clues about the position as one that is either right or wrong.
void add_whole_position(SearchSpec spec, const ExactCompiler& compile_exactly, FuzzyClueList& list) {
  constexpr double guessed_share = 0.02;
  std::erase_if(spec.clues, [](const SearchClue& each) {
    return !is_about_position(each) && !is_one_of<clue::By, clue::WonBy>(each);
  });
  const ChecksByColor checks = list.for_both("position", [&] {
    GameCheck check{.positions = alternatives_of(compile_exactly(spec))};
    Ever ever;
    for (const Alternative& position : check.positions) ever.parts.push_back({position.condition});
    check.condition.add({std::move(ever)});
    return check;
  });
  list.add({"pattern", {{checks, 0.8, guessed_share}}, 0.2, {"that position did not arise"}, true},
           spec.is_unsure("pattern"));
}

void add_play_clues(const SearchSpec& spec, const Query& query, const Motifs& motifs,
                    const ExactCompiler& compile_exactly, FuzzyClueList& list) {
  MomentClues clues(motifs, spec.subject(), list);
  if (spec.asks_about_position()) {
    const std::optional<Moment> moment = moment_of(spec, query, motifs);
    if (moment && moment->parts() > 0) {
      clues.add(*moment, option_of(spec.clues.front()));
    } else {
      SearchSpec position = spec;
      position.flip = query.flip;
      position.fuzzy = false;
      add_whole_position(std::move(position), compile_exactly, list);
    }
  }
  const Moment* previous = nullptr;
  for (const SearchClue& each : spec.clues) {
    if (const auto* with = std::get_if<clue::WithMotif>(&each)) {
      clues.add({.actor = actor_of(query.doer, query.flip),
                 .is_unsure = spec.is_unsure("with"),
                 .motif = motifs.find(with->name).name},
                "with");
    } else if (const auto* never = std::get_if<clue::Never>(&each)) {
      clues.add_absent(never->moment);
    } else if (const auto* anytime = std::get_if<clue::Anytime>(&each)) {
      clues.add(anytime->moment, "anytime");
      if (anytime->moment.is_later && previous != nullptr) clues.add_order(*previous, anytime->moment);
      previous = &anytime->moment;
    }
  }
}

}  // namespace

void add_fuzzy_clues(const SearchSpec& spec, const Motifs& motifs, const ExactCompiler& compile_exactly,
                     Query& query) {
  SearchSpec rest = spec;
  if (is_drawing(spec)) query.drawing = std::make_shared<const Query>(compile_exactly(take_drawing(rest)));
  const bool has_subject = std::any_of(query.filter.begin(), query.filter.end(), [](const GameTest& test) {
    return std::holds_alternative<PlayedBy>(test);
  });
  FuzzyClueList list(has_subject);
  add_header_clues(
      rest, has_subject, [&](const SearchSpec& part) { return compile_exactly(part).filter; }, list);
  add_play_clues(rest, query, motifs, compile_exactly, list);
  query.fuzzy = std::move(list).take();
}

}  // namespace dejaboard::engine
