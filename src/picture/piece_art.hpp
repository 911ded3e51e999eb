#pragma once

#include <span>
#include <string_view>

#include "picture/drawing.hpp"

namespace dejaboard::engine {

/// One shape of a piece, in a box of `piece_art_size`.
struct Outline {
  /// SVG's absolute M, L, C and Z, with a space between all words.
  std::string_view path;
  Paint fill;
  Paint stroke;
  double stroke_width;
  bool round_ends;
  bool even_odd;
};

inline constexpr double piece_art_size = 45;

/// A piece's shapes, in painting order. With the web app, web/tools/piece-art.js generates them from its
/// board library. Without it, they are in plain_pieces.cpp.
std::span<const Outline> outlines_of(Piece piece);

/// The credit for the artwork.
std::string_view piece_credit();

}  // namespace dejaboard::engine
