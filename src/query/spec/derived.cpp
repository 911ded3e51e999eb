#include "query/spec/derived.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "notation/symbols.hpp"

namespace dejaboard::engine {

SearchSpec without_clue(SearchSpec spec, std::size_t number) {
  std::erase(spec.unsure, option_of(spec.clues.at(number)));
  spec.clues.erase(spec.clues.begin() + static_cast<std::ptrdiff_t>(number));
  const Pattern left = spec.pattern().pattern;
  if (spec.first_listed && left[*spec.first_listed] == PieceSet::anything()) {
    // The pattern stays a piece list, so another piece comes first.
    spec.first_listed.reset();
    for (const Square square : left.constrained()) {
      if (left[square].single().value_or(Piece::none) != Piece::none) spec.first_listed = square;
    }
  }
  return spec;
}

std::vector<Loosened> loosenings_of(const SearchSpec& spec) {
  std::vector<Loosened> all;
  for (std::size_t number = 0; number < spec.clues.size(); ++number) {
    const SearchClue& each = spec.clues[number];
    if (is_one_of<clue::Around>(each)) continue;  // it only ranks
    const bool stands_alone = is_on_board(each) || is_one_of<clue::Anytime, clue::Never, clue::Except>(each);
    if (number > 0 && !stands_alone && spec.clues[number - 1].index() == each.index()) {
      Loosened& same_option = all.back();
      same_option.spec = without_clue(std::move(same_option.spec), number - same_option.dropped.size());
      same_option.dropped.push_back(each);
    } else {
      all.push_back({{each}, without_clue(spec, number)});
    }
  }
  return all;
}

std::optional<SearchSpec> by_either_side(SearchSpec spec, const Doer& doer) {
  if (!doer.has_play || !doer.is_drawn || doer.is_subject || spec.find<clue::By>() != nullptr)
    return std::nullopt;
  spec.add(clue::By{std::nullopt});
  return spec;
}

std::vector<SearchClue> clues_for_own_play(const SearchSpec& spec, const Query& query) {
  const Doer& doer = query.doer;
  if (spec.find<clue::Name<clue::NameOf::player>>() == nullptr || !doer.has_play || doer.is_subject ||
      spec.near)
    return {};
  // `side` would also find the other colour's games, which are not among these.
  if (doer.color && !query.flip) {
    if (spec.find<clue::PlayedAs>() != nullptr) return {};
    return {clue::PlayedAs{*doer.color}};
  }
  if (doer.color == Color::black && spec.find<clue::By>() == nullptr)
    return {clue::Side{true}, clue::By{doer.color}};
  return {clue::Side{true}};
}

SearchSpec keeping_doer(SearchSpec spec, const Doer& doer) {
  if (doer.color != Color::white) spec.add(clue::By{doer.color});
  // `side` flips a drawing by itself.
  if (doer.is_flipped && !doer.is_subject) spec.flip = true;
  return spec;
}

SearchSpec narrowed(SearchSpec spec, SearchClue added) {
  // Without a clue about the position, hits were shown at their first motif. That has to be said from now on.
  if (is_about_position(added) && !spec.asks_about_position()) {
    const auto first = std::find_if(spec.clues.begin(), spec.clues.end(), is_one_of<clue::WithMotif>);
    if (first != spec.clues.end()) {
      clue::AtMotif shown{std::move(std::get<clue::WithMotif>(*first).name)};
      spec.clues.erase(first);
      spec.add(std::move(shown));
    }
  }
  spec.add(std::move(added));
  return spec;
}

SearchSpec with_next_move(SearchSpec spec, Color mover, std::string_view condition) {
  const std::string first =
      spec.is_at_start() ? fmt::format(" and not previous(turn({}))", name_of(opposite(mover))) : "";
  clue::Where next{fmt::format("turn({}){} and next({})", name_of(mover), first, condition)};
  const bool is_asked = std::any_of(spec.clues.begin(), spec.clues.end(), [&](const SearchClue& each) {
    const auto* where = std::get_if<clue::Where>(&each);
    return where != nullptr && where->condition == next.condition;
  });
  if (is_asked) return spec;
  return narrowed(std::move(spec), std::move(next));
}

SearchSpec moved_to(SearchSpec spec, const Board& board, Color turn) {
  if (const auto* motif = spec.find<clue::AtMotif>()) spec.add(clue::WithMotif{motif->name});
  std::erase_if(spec.clues, [](const SearchClue& each) {
    return is_about_position(each) && !is_one_of<clue::FollowedBy>(each);
  });
  spec.first_listed.reset();
  spec.add_pattern({Pattern(board), {}, turn});
  return spec;
}

std::optional<SearchSpec> nearest_instead(SearchSpec spec, std::size_t count) {
  if (spec.fuzzy) return std::nullopt;
  if (spec.find<clue::OnSquare>() == nullptr && spec.find<clue::Moves>() == nullptr) return std::nullopt;
  spec.near = true;
  spec.shift = spec.summary = false;
  spec.order.reset();
  spec.offset.reset();
  spec.limit = count;
  return spec;
}

}  // namespace dejaboard::engine
