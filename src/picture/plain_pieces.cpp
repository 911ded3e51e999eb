// Simple silhouettes, for a build without the web app and so without its pieces.
#include <array>
#include <span>
#include <string_view>

#include "picture/piece_art.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view plinth = "M 10 39 L 35 39 L 35 36 L 33 34 L 12 34 L 10 36 Z";

/// By `Role`.
constexpr std::array<std::string_view, 6> silhouettes{
    "M 15 34 C 18 30 19.5 26 19.5 22 L 17 22 L 19.5 19 C 13 8 32 8 25.5 19 L 28 22 L 25.5 22 C 25.5 26 27 30 "
    "30 34 Z",
    "M 14 34 C 15 28 21 26 22 20 L 17 22 L 13 26 L 9 23 L 14 14 L 18 10.5 L 18 6.5 L 22 9.5 C 32 11 34 23 32 "
    "34 Z",
    "M 15 34 L 18 28 C 11 22 17 14 21 10.5 C 17 4 28 4 24 10.5 L 26 12.5 L 22.5 19 L 24 20 L 27.5 14.5 C 31 "
    "19 32 24 27 28 L 30 34 Z",
    "M 14 34 L 16 18 L 12 15 L 12 8.5 L 16.5 8.5 L 16.5 12 L 20.5 12 L 20.5 8.5 L 24.5 8.5 L 24.5 12 L 28.5 "
    "12 L 28.5 8.5 L 33 8.5 L 33 15 L 29 18 L 31 34 Z",
    "M 13 34 L 6.5 13 L 14.5 24 L 14 8.5 L 19.5 22.5 L 22.5 6.5 L 25.5 22.5 L 31 8.5 L 30.5 24 L 38.5 13 L "
    "32 34 Z",
    "M 14 34 C 3 22 12 13 21 19 L 21 12 L 17.5 12 L 17.5 9 L 21 9 L 21 5.5 L 24 5.5 L 24 9 L 27.5 9 L 27.5 "
    "12 L 24 12 L 24 19 C 33 13 42 22 31 34 Z"};

constexpr auto plain_outlines = [] {
  std::array<std::array<Outline, 2>, content_count> outlines{};
  for (const Piece piece : all_pieces) {
    const Paint fill = solid(color_of(piece) == Color::white ? 0xffffff : 0x2b2b2b);
    outlines[index(piece)] = {{{silhouettes[index(role_of(piece))], fill, solid(0), 1.5, true, false},
                               {plinth, fill, solid(0), 1.5, true, false}}};
  }
  return outlines;
}();

}  // namespace

std::span<const Outline> outlines_of(Piece piece) { return plain_outlines[index(piece)]; }

std::string_view piece_credit() { return "Pieces by the Dejaboard project"; }

}  // namespace dejaboard::engine
