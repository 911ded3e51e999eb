#include "search/block_facts.hpp"

#include <algorithm>

namespace dejaboard {
namespace {

/// A count for each piece of one colour, a byte each, so that one addition updates them all.
using Counts = std::uint64_t;
constexpr Counts top_bits = 0x808080808080;

/// Tests the material of a game as it goes, without branches.
class MaterialWatch {
 public:
  explicit MaterialWatch(const Material& material) {
    for (const Piece piece : all_pieces) {
      const std::size_t color = index(color_of(piece));
      const Counts one = Counts{1} << (8 * index(role_of(piece)));
      ones_[color][index(piece)] = one;
      // A byte's top bit stays set exactly while its count is within the bound.
      below_[color] += (128 - Counts{material.least[index(piece)]}) * one;
      above_[color] += (128 + Counts{material.most[index(piece)]}) * one;
    }
    usual_counts_ = counts_of(standard_board);
  }

  void trace(const BlockView& view, std::size_t lane, bool usual_start, Trace& trace) const {
    Board board = usual_start ? standard_board : view.segment.start(view.slot(lane)).board;
    auto [white, black] = usual_start ? usual_counts_ : counts_of(board);
    LaneMask* out = trace.data();
    *out |= holds(white, black) << lane;
    for (const StepRow& row : view.rows()) {
      const Step step = row[lane];
      const std::size_t lifted = index(board[step.from()]);
      board[step.from()] = Piece::none;
      const std::size_t taken = index(board[step.to()]);
      const Piece placed = piece_of_code_[step.code()];
      board[step.to()] = placed;
      white += ones_[0][index(placed)] - ones_[0][lifted] - ones_[0][taken];
      black += ones_[1][index(placed)] - ones_[1][lifted] - ones_[1][taken];
      *++out |= holds(white, black) << lane;
    }
  }

 private:
  static constexpr auto piece_of_code_ = [] {
    std::array<Piece, 16> pieces{};
    for (std::size_t code = 0; code < pieces.size(); ++code) pieces[code] = Step::piece_of_code(code);
    return pieces;
  }();

  std::array<Counts, 2> counts_of(const Board& board) const {
    std::array<Counts, 2> counts{};
    for (const Square square : all_squares) {
      for (std::size_t color = 0; color < 2; ++color) counts[color] += ones_[color][index(board[square])];
    }
    return counts;
  }

  LaneMask holds(Counts white, Counts black) const {
    const Counts within =
        (white + below_[0]) & (above_[0] - white) & (black + below_[1]) & (above_[1] - black);
    return static_cast<LaneMask>((within & top_bits) == top_bits);
  }

  std::array<std::array<Counts, content_count>, 2> ones_{};
  std::array<Counts, 2> below_{};
  std::array<Counts, 2> above_{};
  std::array<Counts, 2> usual_counts_{};
};

LaneMask black_starts(const BlockView& view) {
  LaneMask lanes = 0;
  for_each_lane(view.segment.custom_starts(view.block), [&](std::size_t lane) {
    if (view.segment.start(view.slot(lane)).black_to_move != 0) lanes |= lane_bit(lane);
  });
  return lanes;
}

}  // namespace

void BlockFacts::reset() {
  positions_.clear();
  white_to_move_.clear();
  within_moves_.clear();
  materials_.clear();
  remains_.clear();
}

const Trace& BlockFacts::positions(const BlockView& view) {
  if (positions_.empty()) {
    const Probe nothing;
    const LaneBytes right{};
    positions_.resize(view.rows().size() + 1);
    Pass pass{view.rows(), view.next_rows()};
    view.kernel.trace(pass, {&nothing, 1}, &right, positions_.data());
  }
  return positions_;
}

const Trace& BlockFacts::white_to_move(const BlockView& view) {
  if (white_to_move_.empty()) {
    // Moment 0 is a position too, so it toggles the turn like any other.
    LaneMask white = black_starts(view);
    for (const LaneMask complete : positions(view)) white_to_move_.push_back(white ^= complete);
  }
  return white_to_move_;
}

const Trace& BlockFacts::within_moves(const BlockView& view, Range<int> moves) {
  if (!within_moves_.empty()) return within_moves_;
  const Trace& complete = positions(view);
  within_moves_.resize(complete.size());
  for_each_lane(view.segment.lanes(view.block), [&](std::size_t lane) {
    const StartPosition& start = view.segment.start(view.slot(lane));
    // Counting plies from before move 1, move n leads to plies 2n - 1 and 2n.
    std::int64_t ply = 2 * (std::int64_t{start.move_number} - 1) + start.black_to_move - 1;
    for (std::size_t moment = 0; moment < complete.size(); ++moment) {
      ply += static_cast<std::int64_t>((complete[moment] >> lane) & 1U);
      if (ply > 2 * std::int64_t{moves.most}) break;
      within_moves_[moment] |= static_cast<LaneMask>(ply >= 2 * std::int64_t{moves.least} - 1) << lane;
    }
  });
  return within_moves_;
}

void BlockFacts::count_remains(const BlockView& view) {
  // Padding empties a1, which can only make a count too low.
  std::array<Board, block_lanes> boards;
  boards.fill(standard_board);
  for (const StepRow& row : view.rows()) {
    // Apart from the stores, so that the compiler decodes all lanes at once.
    std::array<Square, block_lanes> from;
    std::array<Square, block_lanes> to;
    std::array<Piece, block_lanes> piece;
    for (std::size_t lane = 0; lane < block_lanes; ++lane) {
      from[lane] = row[lane].from();
      to[lane] = row[lane].to();
      piece[lane] = row[lane].piece();
    }
    for (std::size_t lane = 0; lane < block_lanes; ++lane) {
      boards[lane][from[lane]] = Piece::none;
      boards[lane][to[lane]] = piece[lane];
    }
  }
  for (const Board& board : boards) {
    const auto count = [&](Piece first, Piece last) {
      std::uint8_t sum = 0;
      for (int square = 0; square < 64; ++square)
        sum +=
            static_cast<std::uint8_t>(static_cast<std::uint8_t>(index(board[Square(square)]) -
                                                                index(first)) <= index(last) - index(first));
      return sum;
    };
    remains_.push_back(
        {{count(Piece::white_pawn, Piece::white_king), count(Piece::black_pawn, Piece::black_king)},
         {count(Piece::white_pawn, Piece::white_pawn), count(Piece::black_pawn, Piece::black_pawn)}});
  }
}

LaneMask BlockFacts::may_come_down_to(const BlockView& view, const Material& material, LaneMask lanes) {
  if (remains_.empty() && std::popcount(lanes) <= 16) return lanes;
  if (remains_.empty()) count_remains(view);
  for (const Color color : both_colors) {
    int most_men = 0;
    for (const Role role : all_roles) most_men += material.most[index(make_piece(color, role))];
    const int most_pawns = material.most[index(make_piece(color, Role::pawn))];
    for_each_lane(lanes, [&](std::size_t lane) {
      // In standard chess neither count ever rises.
      const bool too_many =
          remains_[lane].men[index(color)] > most_men || remains_[lane].pawns[index(color)] > most_pawns;
      if (too_many && view.segment[format::variants][view.slot(lane)] == Variant::standard)
        lanes &= ~lane_bit(lane);
    });
  }
  return lanes;
}

const Trace& BlockFacts::with_material(const BlockView& view, const Material& material, LaneMask lanes) {
  auto entry = std::find_if(materials_.begin(), materials_.end(),
                            [&](const MaterialTrace& known) { return known.material == material; });
  if (entry == materials_.end())
    entry = materials_.insert(entry, {material, 0, Trace(view.rows().size() + 1)});
  if (const LaneMask missing = lanes & ~entry->known; missing != 0) {
    const MaterialWatch watch(material);
    const LaneMask custom = view.segment.custom_starts(view.block);
    for_each_lane(may_come_down_to(view, material, missing), [&](std::size_t lane) {
      watch.trace(view, lane, (custom & lane_bit(lane)) == 0, entry->trace);
    });
    entry->known |= missing;
  }
  return entry->trace;
}

}  // namespace dejaboard
