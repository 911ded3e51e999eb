#include "reference/reference.hpp"

#include <algorithm>
#include <array>
#include <variant>

#include "base/unicode.hpp"
#include "reference/terms.hpp"

namespace dejaboard::engine::reference {
namespace {

using Played = const ReplayedGame&;

/// Turns a node of the query's tree into a test of a position, under a transform.
struct Layer : Laying {
  std::function<bool(const GameHeader&, Color)> is_seated{};

  PlyTest operator()(const Squares& node) {
    // Each clue is some pieces and the squares of which one must hold one.
    std::vector<std::pair<PieceSet, std::vector<Square>>> clues;
    for (const Square square : node.pattern.constrained())
      clues.push_back({node.pattern[square], {lay(square)}});
    for (const Zone& zone : node.zones) {
      clues.push_back({zone.pieces, {}});
      for (const Square square : zone.squares) clues.back().second.push_back(lay(square));
    }
    return [clues, swap = transform.swap_colors](Played game, std::size_t ply) {
      for (const auto& [pieces, squares] : clues) {
        bool met = false;
        for (const Square square : squares) {
          const Piece piece = game.positions[ply].board()[square];
          met = met || pieces.contains(swap ? with_other_color(piece) : piece);
        }
        if (!met) return false;
      }
      return true;
    };
  }

  PlyTest operator()(const ToMove& node) const {
    return [node, swap = transform.swap_colors](Played game, std::size_t ply) {
      return (game.positions[ply].turn() == node.color) != swap;
    };
  }

  PlyTest operator()(const HasMaterial& node) const {
    return [node, swap = transform.swap_colors](Played game, std::size_t ply) {
      return std::all_of(all_pieces.begin(), all_pieces.end(), [&](Piece piece) {
        const int count = game.positions[ply]
                              .pieces(swap ? opposite(color_of(piece)) : color_of(piece), role_of(piece))
                              .count();
        return count >= node.material.least[index(piece)] && count <= node.material.most[index(piece)];
      });
    };
  }

  PlyTest operator()(const MoveNumber& node) const {
    return [node](Played game, std::size_t ply) {
      const int number =
          game.positions[ply].setup().move_number - (game.positions[ply].turn() == Color::white ? 1 : 0);
      return number >= node.numbers.least && number <= node.numbers.most;
    };
  }

  PlyTest operator()(const Mate& /*node*/) const {
    return [](Played game, std::size_t ply) {
      return ply + 1 == game.positions.size() && game.positions[ply].is_checkmate();
    };
  }

  PlyTest operator()(const Final& /*node*/) const {
    return [](Played game, std::size_t ply) { return ply + 1 == game.positions.size(); };
  }

  PlyTest operator()(const Stalemate& /*node*/) const {
    return [](Played game, std::size_t ply) {
      return ply + 1 == game.positions.size() && game.positions[ply].is_stalemate();
    };
  }

  PlyTest operator()(const Check& /*node*/) const {
    return [](Played game, std::size_t ply) { return game.positions[ply].in_check(); };
  }

  PlyTest operator()(const Moved& node) {
    using Kind = MovePattern::Kind;
    const MovePattern wanted = node.pattern;
    const bool castles = wanted.kind == Kind::castling;
    const Bitboard from = castles ? wanted.from : lay(wanted.from);
    const Bitboard to = castles ? wanted.to : lay(wanted.to);
    return [=, laid = transform](Played game, std::size_t ply) {
      const PlayedMove& move = game.moves[ply];
      const auto drawn = [&](Piece piece) { return laid.swap_colors ? with_other_color(piece) : piece; };
      if (!wanted.movers.contains(drawn(move.mover))) return false;
      if (castles) return move.castles && to.contains(move.to) != laid.reverse_files;
      for (const Square king : move.castles ? wanted.castlings : Bitboard()) {
        if ((king.file() == move.to.file()) != laid.reverse_files &&
            (king.rank() == move.to.rank()) != laid.reverse_ranks)
          return true;
      }
      if (move.castles && wanted.kind != Kind::any) return false;
      const bool drops = !move.castles && move.from == move.to;
      if (wanted.kind == Kind::drop && !drops) return false;
      if (wanted.kind == Kind::en_passant && move.taken.value_or(move.to) == move.to) return false;
      if (!wanted.promotions.empty() && !wanted.promotions.contains(drawn(move.promotion))) return false;
      return to.contains(move.to) && (from == Bitboard::all() || (!drops && from.contains(move.from))) &&
             (move.taken || !wanted.captures);
    };
  }

  PlyTest operator()(const Marked& node) const {
    return [node](Played game, std::size_t ply) {
      const std::vector<Nag>& nags = game.notes[ply].nags;
      return std::any_of(nags.begin(), nags.end(),
                         [&](Nag nag) { return node.mark == 0 ? nag <= 6 : nag == node.mark; });
    };
  }

  PlyTest operator()(const Commented& node) const {
    return [node](Played game, std::size_t ply) {
      return !game.notes[ply].comment.empty() && node.words.fits(fold(game.notes[ply].comment));
    };
  }

  PlyTest operator()(const Clocked& node) const {
    return [node, swap = transform.swap_colors](Played game, std::size_t ply) {
      std::int64_t sum = node.tenths;
      for (const Clocked::Clock& clock : node.clocks) {
        Tenths left = no_clock;
        for (std::size_t at = 1;
             at < game.positions.size() && static_cast<int>(at) <= static_cast<int>(ply) + clock.plies;
             ++at) {
          if ((game.positions[at - 1].turn() == clock.color) != swap) left = game.notes[at].clock;
        }
        if (left == no_clock) return false;
        sum += clock.is_subtracted ? -left : left;
      }
      return std::array{sum < 0, sum <= 0, sum == 0, sum != 0}.at(static_cast<std::size_t>(node.relation));
    };
  }

  PlyTest operator()(const Holds& node) {
    return [value = value_of(node.term, *this)](Played game, std::size_t ply) {
      return value(game, static_cast<int>(ply)) != 0;
    };
  }

  PlyTest operator()(const HasResult& node) const {
    const bool white_wins = (node.result == Result::white_wins) != transform.swap_colors;
    const Result result = node.result == Result::draw ? Result::draw
                          : white_wins                ? Result::white_wins
                                                      : Result::black_wins;
    return [result](Played game, std::size_t /*ply*/) { return game.header.result == result; };
  }

  PlyTest operator()(const Seated& node) const {
    return [seated = is_seated, color = transform.swap_colors ? opposite(node.color) : node.color](
               Played game, std::size_t /*ply*/) { return seated(game.header, color); };
  }

  PlyTest operator()(const HasMotif& node) {
    return [any = (*this)(AnyOf{node.parts})](Played game, std::size_t /*ply*/) {
      for (std::size_t other = 0; other < game.positions.size(); ++other) {
        if (any(game, other)) return true;
      }
      return false;
    };
  }

  PlyTest operator()(const NamedMotif& node) { return all(node.parts); }
  PlyTest operator()(const Ever& node) { return (*this)(HasMotif{node.parts}); }

  PlyTest operator()(const Within& node) {
    return [node, part = all(node.parts)](Played game, std::size_t ply) {
      for (std::size_t other = 0; other < game.positions.size(); ++other) {
        const bool is_on_that_side = node.direction == Within::Direction::later ? other > ply : other < ply;
        if (is_on_that_side && std::max(other, ply) - std::min(other, ply) <= node.plies && part(game, other))
          return true;
      }
      return false;
    };
  }

  PlyTest operator()(const Lasts& node) {
    return [node, part = all(node.parts)](Played game, std::size_t ply) {
      for (std::size_t other = ply; other < ply + node.positions; ++other) {
        if (other == game.positions.size()) return node.may_end;
        if (!part(game, other)) return false;
      }
      return true;
    };
  }

  PlyTest operator()(const Not& node) { return std::not_fn(all(node.parts)); }
  PlyTest operator()(const Stated& node) { return all(node.parts); }

  PlyTest operator()(const AnyOf& node) {
    return [parts = each(node.parts)](Played game, std::size_t ply) {
      return std::any_of(parts.begin(), parts.end(), [&](const PlyTest& part) { return part(game, ply); });
    };
  }

  PlyTest operator()(const Unshifted& node) const {
    Layer in_place = *this;
    in_place.transform.files = in_place.transform.ranks = 0;
    return in_place.all(node.parts);
  }

  PlyTest operator()(const Then& node) {
    return [parts = each(node.parts)](Played game, std::size_t ply) {
      std::size_t met = 0;
      while (met < parts.size() && ++ply < game.positions.size()) met += parts[met](game, ply) ? 1 : 0;
      return met == parts.size();
    };
  }

  PlyTest operator()(const AllOf& node) { return all(node.parts); }

  PlyTest all(const std::vector<Condition>& conditions) {
    return [parts = each(conditions)](Played game, std::size_t ply) {
      return std::all_of(parts.begin(), parts.end(), [&](const PlyTest& part) { return part(game, ply); });
    };
  }

  std::vector<PlyTest> each(const std::vector<Condition>& parts) {
    std::vector<PlyTest> checks;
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

}  // namespace

ExactSearch::ExactSearch(const Query& query, const std::vector<Account>& accounts) {
  const auto seated = [filter = query.filter, accounts](const GameHeader& header, Color color) {
    return is_seated(header, filter, accounts, color);
  };
  for (const Alternative& form : query.motif.empty() ? std::vector<Alternative>(1) : query.motif) {
    const AllOf whole = together(form.condition, query.position);
    for (int distance = 0; distance <= (query.shift ? 14 : 0); ++distance) {
      for (int way = 0; way < 4 * 15 * 15; ++way) {
        const bool flip = way / 225 % 2 == 1;
        const bool mirror = way / 450 == 1;
        Layer layer{{{flip, flip, mirror, way % 15 - 7, way / 15 % 15 - 7}}, seated};
        Transform& transform = layer.transform;
        if ((flip && !query.flip) || (mirror && !query.mirror) ||
            std::abs(transform.files) + std::abs(transform.ranks) != distance)
          continue;
        const PlyTest check = layer(whole);
        // A hit reports the motif's own transform combined with the query's.
        transform.swap_colors = transform.reverse_ranks = flip != form.transform.swap_colors;
        transform.reverse_files = mirror != form.transform.reverse_files;
        if (layer.fits && (distance == 0 || layer.names_a_square)) ways_.emplace_back(transform, check);
      }
    }
  }
}

std::optional<Found> ExactSearch::first_match(Played game) const {
  for (std::size_t ply = 0; ply < game.positions.size(); ++ply) {
    for (const auto& [transform, check] : ways_) {
      if (check(game, ply)) return Found{ply, transform};
    }
  }
  return std::nullopt;
}

PlyTest check_of(const Condition& condition, const Transform& transform, const GameFilter& filter) {
  const auto seated = [filter](const GameHeader& header, Color color) {
    return is_seated(header, filter, {}, color);
  };
  return Layer{{transform}, seated}.all({condition});
}

ReplayedGame::ReplayedGame(const Game& game)
    : id(game.id), header(game.header), positions(game.positions()), moves(1), notes(positions.size()) {
  std::span<const Step> steps = game.steps;
  for (std::size_t ply = 0; ply + 1 < positions.size(); ++ply) {
    const Position& before = positions[ply];
    const Move move = take_move(before, steps).value();
    PlayedMove& played = moves.emplace_back();
    if (move.kind == Move::Kind::null) continue;
    played.castles = move.kind == Move::Kind::castle;
    played.from = move.from;
    played.to = played.castles ? move.castled_king() : move.to;
    const Piece landed = positions[ply + 1].board()[played.to];
    played.mover = move.kind == Move::Kind::drop ? landed : before.board()[move.from];
    if (landed != played.mover) played.promotion = landed;
    if (before.is_capture(move))
      played.taken = move.kind == Move::Kind::en_passant ? move.en_passant_victim() : move.to;
  }
}

}  // namespace dejaboard::engine::reference
