#include "support/support.hpp"

#include <array>
#include <fstream>
#include <sstream>

#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/pgn/lexer.hpp"
#include "notation/pgn/reader.hpp"
#include "notation/san.hpp"
#include "platform/files.hpp"

namespace dejaboard::engine {
namespace {

std::string random_start(Random& random, Variant variant) {
  if (variant == Variant::chess960) {
    return random.pick({"rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w GAga - 0 1",
                        "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 b KQkq - 0 1",
                        "2rk1r2/pppppppp/8/8/8/8/PPPPPPPP/2RK1R2 w KQkq - 0 1",
                        "nbbrknrq/pppppppp/8/8/8/8/PPPPPPPP/NBBRKNRQ w KQkq - 0 1",
                        "r5kr/pppppppp/8/8/8/8/PPPPPPPP/R5KR w HAha - 0 1"});
  }
  if (variant != Variant::from_position) return "";
  return random.pick({"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq - 0 12",
                      "4k3/PP4P1/8/2pP4/8/8/1p4pp/4K3 w - c6 0 40", "6k1/5ppp/8/8/8/8/8/QQ1RR1KP w - - 0 1",
                      "rnbqkbnr/pppppppp/nnnnnnnn/8/8/QQQ5/PPPPPPPP/PNBQKBNR b Kkq - 0 1"});
}

Move random_move(Random& random, const Position& position, const std::vector<Move>& moves) {
  if (random.one_in(200) && !position.in_check()) return Move::null();
  for (const Move move : moves) {
    const bool special = move.kind == Move::Kind::castle || move.kind == Move::Kind::en_passant ||
                         (move.kind == Move::Kind::normal && move.new_role);
    if (special && random.one_in(3)) return move;
  }
  return random.pick(moves);
}

}  // namespace

std::string random_pgn(Random& random, int plies) {
  const Variant variant = random.one_in(2)
                              ? random.pick({Variant::standard, Variant::chess960, Variant::from_position})
                              : static_cast<Variant>(random.below(variant_count));
  const std::initializer_list<const char*> names{"Réti, Richard", "anna", "Annabel", "BOB", "Ståhlberg", "?"};
  const char* result = random.pick({"1-0", "0-1", "1/2-1/2", "*"});
  std::string pgn;
  append_tag(pgn, "Event", random.pick({"Open", "Zürich", "?"}));
  append_tag(pgn, "Date",
             random.pick({"1985.06.15", "1985.??.??", "1985.06.??", "2001.01.01", "????.??.??"}));
  append_tag(pgn, "Site", pgn.size() % 3 == 0 ? "Zuerich" : "Vienna");
  append_tag(pgn, "Round", std::to_string(random.below(1'000'000'000)));
  append_tag(pgn, "White", random.pick(names));
  append_tag(pgn, "Black", random.pick(names));
  append_tag(pgn, "Result", result);
  append_tag(pgn, "WhiteElo", random.pick({"1500", "2000", "2500", "?"}));
  append_tag(pgn, "BlackElo", random.pick({"1500", "2000", "2500", ""}));
  append_tag(pgn, "ECO", random.pick({"A00", "B90", "B99", "E99", "?"}));
  append_tag(pgn, "TimeControl", random.pick({"60", "180+2", "900", "1/86400", "?"}));
  append_tag(pgn, "Variant", tag_value(variant));
  const std::string fen = random_start(random, variant);
  if (!fen.empty()) append_tag(pgn, "FEN", fen);

  Position position(fen.empty() ? Setup::initial(variant) : parse_fen(fen), variant);
  for (int ply = 0; ply < plies; ++ply) {
    const std::vector<Move> moves = position.legal_moves();
    if (moves.empty()) break;
    const Move move = random_move(random, position, moves);
    if (ply == 0 || position.turn() == Color::white)
      pgn += (ply % 12 == 0 ? "\n" : "") + move_number_label(position) + " ";
    pgn += to_san(position, move) + " ";
    position.play(move);
  }
  return pgn + result + "\n\n";
}

std::string random_pgns(Random& random, int count) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text += random_pgn(random, i % 50 == 7 ? 600 : i % 20 == 3 ? 0 : random.below(90));
  return text;
}

std::string online_game(int number, int plies) {
  std::string pgn = "[Link \"https://www.chess.com/game/live/" + std::to_string(number) + "\"]\n";
  for (int ply = 0; ply < plies; ++ply) pgn += std::array{"Nf3 ", "Nf6 ", "Ng1 ", "Ng8 "}[ply % 4];
  return pgn + "*\n\n";
}

TemporaryLibrary::TemporaryLibrary()
    : library(std::filesystem::temp_directory_path() / ("dejaboard-" + random_name())) {}

TemporaryLibrary::~TemporaryLibrary() { std::filesystem::remove_all(library.directory()); }

ImportReport TemporaryLibrary::add(const std::string& collection, const std::string& text,
                                   const ImportOptions& options) {
  return import_games(library, collection, {{"games.pgn", {}, text}}, options);
}

std::vector<Game> TemporaryLibrary::games(const std::vector<std::string>& collections) {
  std::vector<Game> found;
  for (const Snapshot snapshot = library.snapshot(collections); const Part& part : snapshot.parts) {
    for (const Slot slot : part.segment->slots_in_record_order(part.hidden))
      found.push_back(part.segment->game(slot));
  }
  return found;
}

Game game_of(std::string_view pgn) { return read_pgn_game(pgn).game.value(); }

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::optional<ErrorCode> code_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.code();
  }
  return std::nullopt;
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace dejaboard::engine
