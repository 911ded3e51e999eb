#include "notation/json/tcn.hpp"

#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view square_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!?";
/// Three for each of queen, knight, rook and bishop: toward the a-file, straight on, toward the h-file.
constexpr std::string_view promotions = "{~}(^)[_]@#$";
constexpr std::string_view drops = "&-*+=";
constexpr std::string_view roles = "QNRBP";

Square square_at(std::size_t number) { return Square(static_cast<int>(number)); }

}  // namespace

std::string tcn_to_uci(std::string_view code) {
  if (code.size() != 2) return "";
  const std::size_t from = square_letters.find(code[0]);
  const std::size_t to = square_letters.find(code[1]);
  if (const std::size_t drop = drops.find(code[0]);
      drop != std::string_view::npos && to != std::string_view::npos) {
    return std::string{roles[drop], '@'} + name_of(square_at(to));
  }
  if (from == std::string_view::npos) return "";
  const Square origin = square_at(from);
  if (to != std::string_view::npos) return name_of(origin) + name_of(square_at(to));

  const std::size_t promotion = promotions.find(code[1]);
  if (promotion == std::string_view::npos) return "";
  const int file = origin.file() + static_cast<int>(promotion % 3) - 1;
  const int rank = origin.rank() >= 4 ? 7 : 0;
  if (!Square::exists(file, rank)) return "";
  return name_of(origin) + name_of(Square(file, rank)) + roles[promotion / 3];
}

}  // namespace dejaboard::engine
