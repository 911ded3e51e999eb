#include "search/reference.hpp"

#include <algorithm>

#include "notation/text.hpp"
#include "notation/unicode.hpp"

namespace dejaboard::reference {
namespace {

bool shows(const Position& position, const Sketch& sketch) {
  return sketch.matches(position.board(), position.turn());
}

bool passes_for_side(const GameHeader& header, const GameFilter& filter, const std::vector<Owner>& owners,
                     Color side) {
  const std::string ours = fold(side == Color::white ? header.white : header.black);
  const std::string theirs = fold(side == Color::white ? header.black : header.white);
  const bool is_owner = std::any_of(owners.begin(), owners.end(), [&](const Owner& owner) {
    return owner.name == ours && (header.site == Site::none || header.site == owner.site);
  });
  if (filter.player.empty() ? !is_owner : !contains(ours, filter.player)) return false;
  const Result win = side == Color::white ? Result::white_wins : Result::black_wins;
  const Result loss = side == Color::white ? Result::black_wins : Result::white_wins;
  if (filter.outcome && header.result != (filter.outcome == GameFilter::Outcome::win ? win : loss))
    return false;
  return filter.color.value_or(side) == side && contains(theirs, filter.opponent);
}

}  // namespace

std::vector<Position> positions_of(const Game& game) {
  std::vector<Position> positions{game.start()};
  std::span<const Step> steps = game.steps;
  while (const std::optional<Move> move = take_move(positions.back(), steps)) {
    Position next = positions.back();
    next.play(*move);
    positions.push_back(next);
  }
  return positions;
}

bool meets(const Target& target, const std::vector<Position>& positions, std::size_t ply) {
  const Position& position = positions[ply];
  if (!shows(position, target.sketch)) return false;
  if (target.material && !target.material->matches(position.board())) return false;
  if (target.moves &&
      !target.moves->contains(last_move_number(position.setup().move_number, position.turn()))) {
    return false;
  }
  if ((target.final || target.mate) && ply + 1 != positions.size()) return false;
  if (target.mate && !position.is_checkmate()) return false;
  for (const Sketch& later : target.then) {
    do ++ply;
    while (ply < positions.size() && !shows(positions[ply], later));
  }
  return ply < positions.size();
}

std::optional<Match> first_match(const Game& game, const Query& query) {
  const std::vector<Position> positions = positions_of(game);
  const std::vector<Alternative> alternatives = alternatives_of(query);
  for (std::size_t ply = 0; ply < positions.size(); ++ply) {
    for (const Alternative& alternative : alternatives) {
      if (meets(alternative.target, positions, ply)) return Match{ply, alternative.transform};
    }
  }
  return std::nullopt;
}

bool passes_filter(const GameHeader& header, const GameFilter& filter, const std::vector<Owner>& owners) {
  const auto has = [](const auto& values, auto value) {
    return values.empty() || std::count(values.begin(), values.end(), value) > 0;
  };
  bool passes = contains(fold(header.white), filter.white) && contains(fold(header.black), filter.black) &&
                contains(fold(header.event), filter.event) &&
                filter.result.value_or(header.result) == header.result && has(filter.speeds, header.speed) &&
                has(filter.variants, header.variant);
  if (filter.time) passes = passes && is_within(header.time, *filter.time);
  if (filter.elo)
    passes = passes && filter.elo->contains(header.white_elo) && filter.elo->contains(header.black_elo);
  if (!filter.ecos.empty()) {
    passes = passes && std::any_of(filter.ecos.begin(), filter.ecos.end(),
                                   [&](const Range<Eco>& range) { return range.contains(header.eco); });
  }
  if (filter.player.empty() && !filter.takes_a_side()) return passes;
  return passes && (passes_for_side(header, filter, owners, Color::white) ||
                    passes_for_side(header, filter, owners, Color::black));
}

}  // namespace dejaboard::reference
