// How often --near puts the game meant first, and among the first ten, for simulated faulty memories.
// Usage: recall_bench LIBRARY [MEMORIES.tsv]. The file has the columns errors, pattern and url;
// without one the memories are generated from the library's own games.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "library/library_reader.hpp"
#include "notation/addresses.hpp"
#include "notation/diagram.hpp"
#include "notation/piece_list.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"
#include "query/options.hpp"
#include "search/search.hpp"

namespace {

using namespace dejaboard;
using namespace dejaboard::engine;

constexpr std::string_view as_lists = "all, as piece lists";

struct Memory {
  std::string errors;
  std::string pattern;
  GameId game;
  std::string move{};
};

/// Recalls 6 to 12 men from a position past the opening, then makes the named mistakes.
class Rememberer {
 public:
  explicit Rememberer(const Snapshot& snapshot) : snapshot_(snapshot) {}

  Memory remember(const std::string& errors) {
    while (true) {
      const Game game = pick_game();
      positions_ = game.positions();
      if (positions_.size() < 30) continue;
      ply_ = 16 + below(positions_.size() - 16);
      if (!recall(6 + below(7))) continue;
      bool made_all = true;
      for (const std::string_view error : split(errors, '+')) made_all = made_all && make(error);
      if (made_all) return {errors, to_ppn(sketch_.pattern), game.id};
    }
  }

  /// A story: the winner's capture, then five or six more men, of which three in five are right. The rest
  /// come from up to twelve plies away, are a square off, or were never there.
  Memory tell(bool with_move) {
    while (true) {
      const Game game = pick_game();
      positions_ = game.positions();
      if (positions_.size() < 40) continue;
      ply_ = 28 + below(positions_.size() - 28);
      const Position& before = positions_[ply_ - 1];
      const Bitboard taken = before.pieces(opposite(before.turn())) & positions_[ply_].pieces(before.turn());
      if (taken.empty() || game.header.result != HasResult::win_for(before.turn()).result ||
          !recall(5 + below(2)))
        continue;
      const Square to = taken.first();
      true_clues_ = true_clues_.without(to);
      sketch_.pattern[to] = PieceSet(board()[to]);
      for (const Square square : Bitboard(true_clues_)) {
        if (below(5) >= 3) misplace(square);
      }
      sketch_.pattern[to] = PieceSet::anything();
      const std::string move = fmt::format("{}{}x{}{}", before.turn() == Color::black ? "..." : "",
                                           letter_of(make_piece(Color::white, role_of(board()[to]))),
                                           name_of(to), positions_[ply_].in_check() ? "+" : "");
      return {with_move ? "a story with its move" : "a story",
              to_term(PieceSet(board()[to]), to) + " " + to_piece_list(sketch_), game.id,
              with_move ? move : ""};
    }
  }

 private:
  std::size_t below(std::size_t bound) { return random_() % bound; }
  const Board& board() const { return positions_[ply_].board(); }
  bool is_free(Square square) const { return sketch_.pattern[square] == PieceSet::anything(); }

  Square pick(Bitboard squares) {
    for (std::size_t skip = below(static_cast<std::size_t>(squares.count())); skip > 0; --skip) {
      squares = squares.without(squares.first());
    }
    return squares.first();
  }

  Game pick_game() {
    while (true) {
      const Part& part = snapshot_.parts[below(snapshot_.parts.size())];
      const auto slot = static_cast<Slot>(below(format::max_games));
      if (slot < part.segment->games()) return part.segment->game(slot);
    }
  }

  /// Men that have moved are three times as memorable as those that have not.
  bool recall(std::size_t count) {
    const Bitboard men = positions_[ply_].occupied();
    if (static_cast<std::size_t>(men.count()) < count) return false;
    sketch_ = {};
    for (true_clues_ = {}; static_cast<std::size_t>(true_clues_.count()) < count;) {
      const Square square = pick(men);
      if (board()[square] == standard_board[square] && below(3) != 0) continue;
      sketch_.pattern[square] = PieceSet(board()[square]);
      true_clues_ |= Bitboard(square);
    }
    return true;
  }

  /// Gives false if the chosen piece or square does not lend itself to the mistake.
  bool make(std::string_view error) {
    if (error == "flip" || error == "mirror" || error == "rotate") {
      sketch_ = (error == "flip"     ? Transform::flip()
                 : error == "mirror" ? Transform::mirror()
                                     : Transform::rotate())
                    .apply(sketch_);
      return true;
    }
    if (error == "invent") return place(all_pieces[below(all_pieces.size())], pick(Bitboard::all()));
    const Square square = pick(true_clues_);
    const Piece piece = board()[square];
    true_clues_ = true_clues_.without(square);
    sketch_.pattern[square] = PieceSet::anything();
    if (error == "slip") return place(piece, pick(reach(Role::king, square)));
    if (error == "swap") {
      constexpr std::array twins{Role::pawn, Role::bishop, Role::knight, Role::queen, Role::rook, Role::king};
      return place(make_piece(color_of(piece), twins[index(role_of(piece))]), square);
    }
    const Position& earlier = positions_[ply_ - 2 - below(15)];
    const Bitboard left = earlier.pieces(color_of(piece), role_of(piece)) &
                          ~positions_[ply_].pieces(color_of(piece), role_of(piece));
    return left.any() && earlier.board()[square] != piece && place(piece, pick(left));
  }

  void misplace(Square square) {
    const Piece piece = board()[square];
    sketch_.pattern[square] = PieceSet::anything();
    const Position& other = positions_[std::min(ply_ - 12 + below(25), positions_.size() - 1)];
    const Bitboard elsewhen = other.occupied() & ~positions_[ply_].occupied();
    const std::size_t kind = below(4);
    if (kind == 0 && elsewhen.any()) {
      const Square then = pick(elsewhen);
      place(other.board()[then], then);
    } else {
      place(piece, pick(kind == 1 ? reach(Role::king, square) : Bitboard::all()));
    }
  }

  bool place(Piece piece, Square square) {
    const bool impossible_pawn = role_of(piece) == Role::pawn && (square.rank() == 0 || square.rank() == 7);
    if (!is_free(square) || board()[square] == piece || impossible_pawn) return false;
    sketch_.pattern[square] = PieceSet(piece);
    return true;
  }

  const Snapshot& snapshot_;
  std::mt19937_64 random_{1};
  std::vector<Position> positions_;
  std::size_t ply_ = 0;
  Sketch sketch_;
  Bitboard true_clues_;
};

std::vector<Memory> generate(const Snapshot& snapshot) {
  constexpr int each = 100;
  Rememberer rememberer(snapshot);
  std::vector<Memory> memories;
  for (const char* errors :
       {"slip", "swap", "stale", "invent", "flip", "mirror", "rotate", "slip+slip", "slip+swap",
        "stale+stale", "stale+invent", "swap+mirror", "slip+rotate", "invent+flip", "slip+swap+stale"}) {
    for (int i = 0; i < each; ++i) memories.push_back(rememberer.remember(errors));
  }
  for (int i = 0; i < 2 * each; ++i) memories.push_back(rememberer.tell(i % 2 == 0));
  return memories;
}

std::vector<Memory> read(const char* path) {
  std::ifstream file(path);
  std::mt19937_64 random(1);
  std::vector<Memory> memories;
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string_view> cells = split(trim(line), '\t');
    const std::optional<SiteGame> game = cells.size() == 3 ? recognise_game_url(cells[2]) : std::nullopt;
    if (!game) continue;
    memories.push_back({std::string(cells[0]), std::string(cells[1]), game->id()});
    // A list is also read as a story, whose first piece has just moved. That must not spoil one that is none.
    const std::string list = to_piece_list(parse_sketch(cells[1]));
    std::vector<std::string_view> terms = split_words(list);
    std::shuffle(terms.begin(), terms.end(), random);
    memories.push_back({std::string(as_lists), fmt::format("{}", fmt::join(terms, " ")), game->id()});
  }
  return memories;
}

struct Tally {
  int memories = 0;
  int first = 0;
  int in_ten = 0;
  std::vector<double> milliseconds;

  void print(const std::string& name) {
    std::sort(milliseconds.begin(), milliseconds.end());
    fmt::print("| {} | {} | {:.1f}% | {:.1f}% | {:.1f} | {:.1f} |\n", name, memories,
               100.0 * first / memories, 100.0 * in_ten / memories, milliseconds[milliseconds.size() / 2],
               milliseconds.back());
  }
};

}  // namespace

int main(int argc, char** argv) {
  LibraryReader library(argc > 1 ? argv[1] : "");
  const Snapshot snapshot = library.snapshot();
  const std::vector<Memory> memories = snapshot.games() == 0 ? std::vector<Memory>()
                                       : argc > 2            ? read(argv[2])
                                                             : generate(snapshot);
  if (memories.empty()) {
    fmt::print(stderr,
               "usage: recall_bench LIBRARY [MEMORIES.tsv], with games in the one and rows in the other\n");
    return 2;
  }
  std::map<std::string, Tally> tallies;
  Tally all;
  for (const Memory& memory : memories) {
    OptionValues options{{"near", {""}}, {"limit", {"20"}}};
    if (!memory.move.empty()) options["move"] = {memory.move};
    const Search search(snapshot.parts, parse_query(memory.pattern, options));
    const auto meant = std::find_if(search.page().begin(), search.page().end(),
                                    [&](const Found& found) { return found.id == memory.game; });
    for (Tally* tally : {&tallies[memory.errors], &all}) {
      if (tally == &all && (memory.errors == as_lists || memory.errors.starts_with("a story"))) continue;
      ++tally->memories;
      tally->first += static_cast<int>(meant == search.page().begin());
      tally->in_ten += static_cast<int>(meant != search.page().end() && meant - search.page().begin() < 10);
      tally->milliseconds.push_back(search.milliseconds());
    }
  }
  fmt::print("| Errors | Memories | First | In ten | Median ms | Most ms |\n|---|---|---|---|---|---|\n");
  for (auto& [errors, tally] : tallies) tally.print(errors);
  all.print("all boards");
  return 0;
}
