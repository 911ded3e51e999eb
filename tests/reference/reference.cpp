#include "reference/reference.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <variant>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine::reference {
namespace {

using Check = ExactSearch::Check;
using Positions = std::span<const Position>;

/// Makes a node into a check of the board as a transform lays it.
struct Layer {
  Transform transform;
  bool fits = true;
  bool names_a_square = false;

  Square lay(Square square) {
    const int file = (transform.reverse_files ? 7 - square.file() : square.file()) + transform.files;
    const int rank = (transform.reverse_ranks ? 7 - square.rank() : square.rank()) + transform.ranks;
    names_a_square = true;
    fits = fits && Square::exists(file, rank);
    return fits ? Square(file, rank) : square;
  }

  Check operator()(const Squares& node) {
    // Each clue is some pieces and the squares of which one must hold one.
    std::vector<std::pair<PieceSet, std::vector<Square>>> clues;
    for (const Square square : node.pattern.constrained())
      clues.push_back({node.pattern[square], {lay(square)}});
    for (const Zone& zone : node.zones) {
      clues.push_back({zone.pieces, {}});
      for (const Square square : zone.squares) clues.back().second.push_back(lay(square));
    }
    return [clues, swap = transform.swap_colors](Positions positions, std::size_t ply) {
      for (const auto& [pieces, squares] : clues) {
        bool met = false;
        for (const Square square : squares) {
          const Piece piece = positions[ply].board()[square];
          met = met || pieces.contains(swap ? with_other_color(piece) : piece);
        }
        if (!met) return false;
      }
      return true;
    };
  }

  Check operator()(const ToMove& node) const {
    return [node, swap = transform.swap_colors](Positions positions, std::size_t ply) {
      return (positions[ply].turn() == node.color) != swap;
    };
  }

  Check operator()(const HasMaterial& node) const {
    return [node, swap = transform.swap_colors](Positions positions, std::size_t ply) {
      return std::all_of(all_pieces.begin(), all_pieces.end(), [&](Piece piece) {
        const int count =
            positions[ply].pieces(swap ? opposite(color_of(piece)) : color_of(piece), role_of(piece)).count();
        return count >= node.material.least[index(piece)] && count <= node.material.most[index(piece)];
      });
    };
  }

  Check operator()(const MoveNumber& node) const {
    return [node](Positions positions, std::size_t ply) {
      const int number = positions[ply].setup().move_number - (positions[ply].turn() == Color::white ? 1 : 0);
      return number >= node.numbers.least && number <= node.numbers.most;
    };
  }

  Check operator()(const Mate& /*node*/) const {
    return [](Positions positions, std::size_t ply) {
      return ply + 1 == positions.size() && positions[ply].is_checkmate();
    };
  }

  Check operator()(const Final& /*node*/) const {
    return [](Positions positions, std::size_t ply) { return ply + 1 == positions.size(); };
  }

  Check operator()(const Then& node) {
    return [parts = each(node.parts)](Positions positions, std::size_t ply) {
      std::size_t met = 0;
      while (met < parts.size() && ++ply < positions.size()) met += parts[met](positions, ply) ? 1 : 0;
      return met == parts.size();
    };
  }

  Check operator()(const AllOf& node) {
    return [parts = each(node.parts)](Positions positions, std::size_t ply) {
      return std::all_of(parts.begin(), parts.end(), [&](const Check& part) { return part(positions, ply); });
    };
  }

  std::vector<Check> each(const std::vector<Condition>& parts) {
    std::vector<Check> checks;
    checks.reserve(parts.size());
    for (const Condition& part : parts) checks.push_back(std::visit(*this, part.node));
    return checks;
  }
};

/// The query's own sequence follows the motif's.
AllOf together(const AllOf& form, const AllOf& own) {
  if (form.parts.empty()) return own;
  AllOf whole;
  Then sequence;
  for (const AllOf* side : {&form, &own}) {
    for (const Condition& part : side->parts) {
      const auto* later = std::get_if<Then>(&part.node);
      if (later == nullptr) whole.parts.push_back(part);
      if (later != nullptr)
        sequence.parts.insert(sequence.parts.end(), later->parts.begin(), later->parts.end());
    }
  }
  whole.parts.push_back({sequence});
  return whole;
}

struct HeaderCheck {
  const GameHeader& header;
  const std::vector<Account>& accounts;

  bool operator()(const NameHas& test) const {
    return contains(
        fold(std::array{header.white, header.black, header.event}[static_cast<std::size_t>(test.of)]),
        test.part);
  }
  bool operator()(const ResultIs& test) const { return header.result == test.result; }
  bool operator()(const PlayedIn& test) const {
    return header.time.known() && header.time.latest() >= test.time.least && header.time <= test.time.most;
  }
  bool operator()(const RatedIn& test) const {
    return test.elo.contains(header.white_elo) && test.elo.contains(header.black_elo);
  }
  bool operator()(const EcoIn& test) const {
    return std::any_of(test.ranges.begin(), test.ranges.end(),
                       [&](Range<Eco> range) { return range.contains(header.eco); });
  }
  bool operator()(const SpeedIn& test) const {
    return std::count(test.speeds.begin(), test.speeds.end(), header.speed) > 0;
  }
  bool operator()(const VariantIn& test) const {
    return std::count(test.variants.begin(), test.variants.end(), header.variant) > 0;
  }
  bool operator()(const PlayedBy& test) const {
    return plays(test, Color::white) || plays(test, Color::black);
  }

  bool plays(const PlayedBy& test, Color side) const {
    const std::string ours = fold(side == Color::white ? header.white : header.black);
    const std::string theirs = fold(side == Color::white ? header.black : header.white);
    const bool is_owner = std::any_of(accounts.begin(), accounts.end(), [&](const Account& account) {
      return account.user == ours && (header.site == Site::none || header.site == account.site);
    });
    if (test.player.empty() ? !is_owner : !contains(ours, test.player)) return false;
    const Result win = side == Color::white ? Result::white_wins : Result::black_wins;
    const Result loss = side == Color::white ? Result::black_wins : Result::white_wins;
    if (test.outcome && header.result != (test.outcome == PlayedBy::Outcome::win ? win : loss)) return false;
    return test.color.value_or(side) == side && contains(theirs, test.opponent);
  }
};

Closest price(const Reading& reading, Positions positions, std::size_t ply) {
  const Board& board = positions[ply].board();
  Bitboard spoken_for;
  for (const Clue& clue : reading.clues) {
    if (clue.neighbours.any() && clue.allowed.contains(board[clue.square]))
      spoken_for |= Bitboard(clue.square);
  }
  Closest priced{reading.price, ply, reading.transform, {}};
  for (const Clue& clue : reading.clues) {
    if (clue.allowed.contains(board[clue.square])) continue;
    std::optional<Square> neighbour;
    for (const Square square : clue.neighbours & ~spoken_for) {
      if (clue.allowed.contains(board[square])) neighbour = square;
    }
    std::size_t age = Clue::memory + 1;
    for (std::size_t ago = std::min(ply, Clue::memory); ago > 0; --ago) {
      if (clue.allowed.contains(positions[ply - ago].board()[clue.square])) age = ago;
    }
    const Mistake mistake = cheapest_mistake(clue, board[clue.square], neighbour.has_value(), age);
    priced.cost += mistake.cost;
    priced.mistakes[clue.square] = mistake.kind == Mistake::Kind::slipped ? neighbour : std::nullopt;
  }
  if (priced.cost > 0)
    priced.cost += crowding_cost(static_cast<std::size_t>(positions[ply].occupied().count()));
  return priced;
}

}  // namespace

ExactSearch::ExactSearch(const Query& query) {
  for (const Alternative& form : query.motif.empty() ? std::vector<Alternative>(1) : query.motif) {
    const AllOf whole = together(form.condition, query.position);
    for (int distance = 0; distance <= (query.shift ? 14 : 0); ++distance) {
      for (int way = 0; way < 4 * 15 * 15; ++way) {
        const bool flip = way / 225 % 2 == 1;
        const bool mirror = way / 450 == 1;
        Layer layer{{flip, flip, mirror, way % 15 - 7, way / 15 % 15 - 7}};
        Transform& transform = layer.transform;
        if ((flip && !query.flip) || (mirror && !query.mirror) ||
            std::abs(transform.files) + std::abs(transform.ranks) != distance)
          continue;
        const Check check = layer(whole);
        // A hit names the motif's own turning together with the query's.
        transform.swap_colors = transform.reverse_ranks = flip != form.transform.swap_colors;
        transform.reverse_files = mirror != form.transform.reverse_files;
        if (layer.fits && (distance == 0 || layer.names_a_square)) ways_.emplace_back(transform, check);
      }
    }
  }
}

std::optional<Found> ExactSearch::first_match(Positions positions) const {
  for (std::size_t ply = 0; ply < positions.size(); ++ply) {
    for (const auto& [transform, check] : ways_) {
      if (check(positions, ply)) return Found{ply, transform};
    }
  }
  return std::nullopt;
}

bool passes_filter(const GameHeader& header, const GameFilter& filter, const std::vector<Account>& accounts) {
  return std::all_of(filter.begin(), filter.end(), [&](const GameTest& test) {
    return std::visit(HeaderCheck{header, accounts}, test);
  });
}

std::optional<Closest> closest(Positions positions, const std::vector<Reading>& readings) {
  std::vector<Check> conditions;
  conditions.reserve(readings.size());
  for (const Reading& reading : readings) conditions.push_back(Layer()(reading.conditions));
  std::optional<Closest> best;
  for (std::size_t ply = 0; ply < positions.size(); ++ply) {
    for (std::size_t i = 0; i < readings.size(); ++i) {
      if (!conditions[i](positions, ply)) continue;
      Closest priced = price(readings[i], positions, ply);
      if (!best || priced.cost < best->cost) best = std::move(priced);
    }
  }
  return best;
}

}  // namespace dejaboard::engine::reference
