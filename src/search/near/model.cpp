#include "search/near/model.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>
#include <variant>

namespace dejaboard::engine {
namespace {

/// So many nats, and so many more for each nat of the piece's rarity.
struct Tariff {
  double base;
  double by_rarity;
};

/// One kind of memory.
struct Manner {
  Tariff slipped, confused, mistimed, invented;
  /// For a man on a square that was drawn empty.
  double left_out;
  double flipped;
  double turned;
};

/// About one clue in seven is wrong.
constexpr Manner careful_sketch{{4.5, 0.4}, {5, 0.3}, {4, 0.15}, {7.25, 0.75}, 2, 3, 4};
/// About two in five are, and the pieces come from several moments.
constexpr Manner told_story{{1.625, 0.125}, {1.5, 0.09}, {0, 0.045}, {2.125, 0.38}, 0.625, 4.5, 6};
/// In nats: 0 for a piece that is on the square in every game at some time.
double rarity_of(PieceSet pieces, Square square, const CorpusStatistics& statistics) {
  constexpr double rarest = 7;
  const auto visitors = static_cast<double>(statistics.games_with(pieces, square) + 1);
  return std::clamp(std::log(static_cast<double>(statistics.games + 1) / visitors), 0.0, rarest);
}

PieceSet confusable_with(PieceSet pieces) {
  PieceSet others;
  for (const Color color : both_colors) {
    for (const auto& [one, other] :
         {std::pair(Role::bishop, Role::knight), std::pair(Role::rook, Role::queen)}) {
      if (pieces.contains(make_piece(color, one))) others = others | PieceSet(make_piece(color, other));
      if (pieces.contains(make_piece(color, other))) others = others | PieceSet(make_piece(color, one));
    }
  }
  return others;
}

/// The rook, pawns and bishop that everyone draws around a castled king.
Bitboard stock_shelter(const Pattern& pattern, Color color) {
  const int home = home_rank(color);
  const auto has = [&](Role role, int file, int ahead) {
    return pattern[Square(file, home + ahead * forward(color))] == PieceSet(make_piece(color, role));
  };
  Bitboard shelter;
  for (const auto& [king, rook, first_pawn, bishop] :
       {std::array{6, 5, 5, 6}, {7, 5, 5, 6}, {2, 3, 0, 1}, {1, 3, 0, 1}}) {
    if (!has(Role::king, king, 0)) continue;
    if (has(Role::rook, rook, 0)) shelter |= Bitboard(Square(rook, home));
    if (has(Role::bishop, bishop, 1)) shelter |= Bitboard(Square(bishop, home + forward(color)));
    for (int place = 0; place < 6; ++place) {
      const Square square(first_pawn + place % 3, home + (1 + place / 3) * forward(color));
      if (has(Role::pawn, square.file(), 1 + place / 3)) shelter |= Bitboard(square);
    }
  }
  return shelter;
}

std::vector<Clue> clues_of(const Pattern& pattern, const Manner& manner, const CorpusStatistics& statistics) {
  const std::array shelters{stock_shelter(pattern, Color::white), stock_shelter(pattern, Color::black)};
  std::vector<Clue> clues;
  for (const Square square : pattern.constrained()) {
    const PieceSet allowed = pattern[square];
    if (allowed.contains(Piece::none)) {
      clues.push_back({.square = square, .allowed = allowed, .invented = cost_of(manner.left_out)});
      continue;
    }
    double share = 1;
    for (const Bitboard shelter : shelters) {
      // In a story, a whole shelter says less than one other piece.
      if (shelter.contains(square)) share = &manner == &told_story ? 0.8 / shelter.count() : 0.85;
    }
    const double rarity = rarity_of(allowed, square, statistics);
    const auto priced = [&](Tariff tariff) {
      return cost_of(share * (tariff.base + tariff.by_rarity * rarity));
    };
    clues.push_back({square, allowed, confusable_with(allowed), reach(Role::king, square),
                     priced(manner.slipped), priced(manner.confused), priced(manner.mistimed),
                     priced(manner.invented)});
  }
  return clues;
}

/// As the query draws it. Nothing for a query that is no story.
std::optional<Anchor> anchor_of(const Query& query) {
  const Pattern pattern = query.pattern();
  Anchor anchor;
  if (query.stated("move") != nullptr) {
    anchor.moves = query.recollection.moves;
    const MovePattern& written = anchor.moves.front().pattern;
    anchor.skeleton = {.kind = written.kind,
                       .movers = written.movers,
                       .to = written.to,
                       .promotions = written.to.several() ? written.promotions : PieceSet()};
    if (const PieceSet drawn =
            written.to.several() ? PieceSet() : pattern[written.to.first()] & written.movers;
        drawn.single())
      anchor.skeleton.movers = drawn;
    anchor.favours_named_player =
        query.stated("side") == nullptr &&
        std::any_of(query.filter.begin(), query.filter.end(), [](const GameTest& test) {
          const auto* played_by = std::get_if<PlayedBy>(&test);
          return played_by != nullptr && !played_by->player.empty() && !played_by->outcome;
        });
  } else if (const std::optional<Square> first = query.recollection.first_listed;
             first && pattern[*first].single()) {
    anchor.skeleton = {.movers = pattern[*first], .to = Bitboard(*first)};
  } else {
    return std::nullopt;
  }
  anchor.side = (anchor.skeleton.movers & PieceSet::of(Color::white)).empty() ? Color::black : Color::white;
  return anchor;
}

Anchor laid_anchor(Anchor anchor, const Transform& transform, const CorpusStatistics& statistics) {
  anchor.skeleton = anchor.skeleton.transformed(transform);
  for (RecalledMove& move : anchor.moves) move.pattern = move.pattern.transformed(transform);
  anchor.side = transform.apply(anchor.side);
  const MovePattern& move = anchor.skeleton;
  const double rarity =
      move.to.several() ? 0 : rarity_of(move.movers & PieceSet::of(anchor.side), move.to.first(), statistics);
  anchor.absent = cost_of((anchor.moves.empty() ? 3.5 : 5.5) + 0.25 * rarity);
  return anchor;
}

/// What must hold exactly: all but the squares and the move.
AllOf conditions_of(const Query& query) {
  AllOf conditions;
  for (Condition part : query.position.parts) {
    if (auto* squares = std::get_if<Squares>(&part.node)) {
      squares->pattern = Pattern();
      if (squares->zones.empty()) continue;
    }
    if (const auto* stated = std::get_if<Stated>(&part.node); stated == nullptr || stated->field != "move")
      conditions.add(std::move(part));
  }
  AnyOf forms;
  for (const Alternative& form : query.motif) forms.parts.push_back({form.condition});
  if (!forms.parts.empty()) conditions.add({std::move(forms)});
  return conditions;
}

void add_readings(const Query& query, const std::optional<Anchor>& anchor, double doubt,
                  const CorpusStatistics& statistics, std::vector<Reading>& readings) {
  const Manner& manner = anchor ? told_story : careful_sketch;
  const double flip = query.flip ? 0 : manner.flipped;
  const double mirror = query.mirror ? 0 : manner.turned;
  const AllOf conditions = conditions_of(query);
  for (const auto& [turning, transform] :
       {std::pair{0.0, Transform()},
        {flip, Transform::flip()},
        {mirror, Transform::mirror()},
        {manner.turned, Transform::rotate()},
        // One mistake, not two: the board seen from the other chair.
        {std::min(flip + mirror, manner.turned), Transform::flip_and_mirror()}}) {
    // On a board that was turned half round the pawns still went their own way, so only what is drawn is
    // turned.
    AllOf laid = conditions;
    for (Condition& part : laid.parts) {
      const bool is_drawn =
          std::holds_alternative<Squares>(part.node) || std::holds_alternative<Then>(part.node);
      if (is_drawn || transform != Transform::rotate()) part = transformed({{part}}, transform).parts.front();
    }
    readings.push_back(
        {transform, cost_of(turning), cost_of(doubt),
         clues_of(transform.apply(Sketch{query.pattern(), {}, {}}).pattern, manner, statistics),
         anchor ? std::optional(laid_anchor(*anchor, transform, statistics)) : std::nullopt,
         query.recollection.year, std::move(laid)});
    // Without its move, a game has nothing of a story that is only a move.
    if (Reading& reading = readings.back();
        reading.anchor && reading.clues.empty() && conditions.parts.empty())
      reading.conditions.add({Moved{reading.anchor->skeleton}});
  }
}

}  // namespace

double score_of(Cost cost) {
  constexpr double nats_per_e = 30;
  constexpr double places = 1e6;
  if (cost < cost_of_a_miss) return 1;
  return std::ceil(std::exp(-static_cast<double>(cost - cost_of_a_miss + 1) / cost_of_one_nat / nats_per_e) *
                   places) /
         places;
}

std::vector<Reading> readings_of(const Query& query, const CorpusStatistics& statistics) {
  std::vector<Reading> readings;
  const std::optional<Anchor> anchor = anchor_of(query);
  // A piece list may be either kind. The more pieces it has, the less likely it is a story.
  const bool may_be_careful = anchor && anchor->moves.empty();
  const double pieces = query.pattern().constrained().count();
  add_readings(query, anchor, may_be_careful ? std::max(0.0, 2.5 * pieces - 11) : 0, statistics, readings);
  if (may_be_careful) add_readings(query, std::nullopt, 0, statistics, readings);
  if (may_be_careful) {
    // Exact matches are ordered by the story.
    for (Reading& reading : readings) reading.price += reading.anchor ? 0 : cost_step;
  }
  std::stable_sort(readings.begin(), readings.end(),
                   [](const Reading& a, const Reading& b) { return a.price < b.price; });
  return readings;
}

}  // namespace dejaboard::engine
