#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "chess/pattern.hpp"
#include "search/kernels/board_kernel.hpp"
#include "segment/stays.hpp"

// The vector loops. They follow 64 games at once without a board: a game's whole state is one bit
// for each square of interest, set while that square is wrong.
namespace dejaboard::engine {

constexpr bool needs_home_pawn(Square square, PieceSet allowed) {
  return (square.rank() == 1 && allowed == PieceSet(Piece::white_pawn)) ||
         (square.rank() == 6 && allowed == PieceSet(Piece::black_pawn));
}

/// Up to eight constrained squares, as tables that the nibbles of a `Step` index.
struct alignas(16) Probe {
  static constexpr std::size_t capacity = 8;
  static constexpr std::size_t half = capacity / 2;
  using Table = std::array<std::uint8_t, 16>;

  /// The squares whose low four bits are the index.
  Table by_low_bits{};
  /// The squares whose high two bits are those of the origin, or of the destination.
  Table by_origin_bits{};
  Table by_destination_bits{};
  /// By a step's code, the squares that are wrong if they get that content.
  Table wrong_by_code{};
  std::uint8_t usual_start = 0;
  /// The squares that need a pawn on its starting square. Once wrong they stay wrong, except in variants
  /// where pawns are dropped or start further back.
  std::uint8_t lasting = 0;
  std::uint8_t size = 0;
  std::array<Square, capacity> squares{};

  /// A probe whose state is the `Piece` that stands on the square, not bits for wrong squares.
  static Probe of_content(Square square);

  /// Gives the square the next bit. The probe must have room.
  void add(Square square, PieceSet allowed);
  /// Adds the squares of `other` as bits 4 to 7 of the state. Neither probe may have more than four squares.
  void add_upper_half(const Probe& other);
  std::uint8_t state_of(const Board& board) const;
};

/// What a probe's wrong squares cost, by each nibble of its state.
struct alignas(16) ProbeWeights {
  Probe::Table low{};
  Probe::Table high{};

  /// A weight of up to 63, so that four fit in a byte.
  void set(std::size_t bit, unsigned weight);
};

/// What a wrong square costs beyond its weight: the least of three amounts, each by the `Piece` that
/// stands on it.
struct alignas(16) Surcharge {
  /// Two probes: the square's neighbours, then `Probe::of_content` for the square itself.
  std::array<Probe, 2> probes;
  Probe::Table always{};
  /// Applies while any neighbour is right.
  Probe::Table beside{};
  /// Applies if the square has that content at some other moment, plus `aging` for each ply in between.
  Probe::Table renewal{};
  std::uint8_t aging = 0;
};

/// A condition on a step, as tables that its nibbles index.
struct alignas(16) StepTest {
  /// `codes` has a bit for each code that the step may have, and `earlier_codes` for that of the step before.
  StepTest(Bitboard from, Bitboard to, unsigned codes, unsigned earlier_codes);

  /// Indexed by a square's low four bits: a bit for each allowed value of its high two. `origins` uses bits 0
  /// to 3, and `destinations` bits 4 to 7.
  Probe::Table origins{};
  Probe::Table destinations{};
  /// Not zero for a code that is not allowed.
  Probe::Table wrong_code{};
  Probe::Table wrong_earlier_code{};
};

/// What one pass of `Kernel::trace` reads.
struct Pass {
  std::span<const StepRow> rows;
  /// The rows that will be read next, to be fetched meanwhile.
  const StepRow* next = nullptr;
  /// If set, the pass may end once each of these lanes has a wrong square among `Probe::lasting`.
  std::optional<LaneMask> stop_when_ruled_out;
  /// Only these lanes of the trace mean anything.
  LaneMask wanted = ~LaneMask{0};
};

/// A trace has a mask for the start positions, then one for each row. Lanes whose step in that row
/// completes no ply are always clear.
struct Kernel {
  static constexpr std::size_t most_probes = 3;
  static constexpr std::size_t most_weighed_probes = 2;
  static constexpr std::size_t most_stays = 20;

  std::string_view name;
  /// How many probes it follows in about the time that reading the rows takes.
  std::size_t cheap_probes;

  /// Marks where every square of up to `most_probes` probes is right. `seeds` are the probes' states
  /// in the start positions. Returns the union of the trace, and shortens the pass to the rows that it read.
  LaneMask (*trace)(Pass& pass, std::span<const Probe> probes, const LaneBytes* seeds, LaneMask* trace);

  /// Follows `most_probes` probes, each with two patterns in the halves of its state. Writes two masks a
  /// probe to `ever`, the low half's first: the lanes in which that pattern ever holds. It is far quicker
  /// than a `trace` for each.
  void (*prefilter)(std::span<const StepRow> rows, const Probe* probes, const LaneBytes* seeds,
                    LaneMask* ever);
  /// Writes to `costs`, or with `add` adds to them, the weight of the wrong squares at each moment, for one
  /// to `most_weighed_probes` probes. Sums stop at 255, which half-built positions get. `least` gets the
  /// lowest cost in each lane.
  void (*weigh)(std::span<const StepRow> rows, std::span<const Probe> probes, const ProbeWeights* weights,
                const LaneBytes* seeds, bool add, LaneBytes* costs, LaneBytes& least);

  /// Adds a surcharge, shifted right by `scale`, to `costs`. Returns the `wanted` lanes that still cost at
  /// most their limit at some moment. `spare` has room for twice the moments.
  LaneMask (*surcharge)(std::span<const StepRow> rows, const Surcharge& surcharge, const LaneBytes* seeds,
                        int scale, LaneMask wanted, const LaneBytes& limits, LaneBytes* costs,
                        LaneBytes* spare, LaneBytes& least);

  /// Adds to each lane of `sums` the weights of the masks that have it, up to 255. Returns the lanes within
  /// `limit`.
  LaneMask (*add_weights)(std::span<const LaneMask> masks, const std::uint8_t* weights, std::uint8_t limit,
                          LaneBytes& sums);

  /// Marks the moments after the steps that pass the test, and returns the union.
  LaneMask (*match_steps)(const Pass& pass, const StepTest& test, LaneMask* trace);

  /// For games of standard chess: the `Trait`s at the moments of a trace, the first eight in `low` and the
  /// rest in `high`. Returns the lanes for which they may be wrong, since a pawn has become a queen.
  LaneMask (*note_traits)(std::span<const StepRow> rows, std::span<const LaneMask> trace, LaneBytes& low,
                          LaneBytes& high);

  /// Keeps the games in which up to `most_stays` pieces all stand on their squares at one moment. `lanes` has
  /// a mask for each block of a stretch, with only games that have every piece's visit and have stays.
  void (*meet)(std::span<const Stays> pieces, std::span<LaneMask> lanes);

  /// Only reads the rows: the speed that `trace` is measured against.
  std::uint8_t (*read)(std::span<const StepRow> rows);

  BoardKernel boards;
};

/// One kernel for each instruction set that this machine runs, the fastest first.
const std::vector<Kernel>& available_kernels();

/// Throws `std::runtime_error` if there is none.
const Kernel& fastest_kernel();

}  // namespace dejaboard::engine
