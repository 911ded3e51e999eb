#pragma once

#include <initializer_list>
#include <map>
#include <utility>

#include "vision/lattice.hpp"

namespace dejaboard::engine {

/// Tests whether a picture is really chequered where a lattice says. A board is given by the place of its top
/// left corner in the lattice. The lattice and the picture must outlive this.
class Chequers {
 public:
  Chequers(const Lattice& lattice, const GreyImage& smooth);

  /// Lines of text and coarse hatching also make a lattice, at 45° to them. But its corners are light and
  /// dark in turn, where a board's are all half way between.
  bool is_striped() const;
  /// How clear the board's inner corners are, up to 1 if all are as clear as the lattice's usual corner.
  double clearness(int left, int top);
  /// Whether the squares reach all four edges and stop there. They fall short if a rank is cropped or
  /// covered, and go on in a larger pattern, such as the one that stands for a transparent background.
  bool ends_at(int left, int top);
  /// Whether each square keeps its tone along its sides. Every third corner of a finer pattern makes a
  /// lattice too.
  bool has_plain_squares(int left, int top) const;

 private:
  double contrast_at(int x, int y) const;
  double score_at(int x, int y);
  double alternation(int x, int y, bool is_across, std::initializer_list<double> places) const;
  /// Whether the square that has that top left corner is light.
  bool is_light(int x, int y) const { return lattice_.starts_light == ((x + y) % 2 == 0); }
  double tone_at(double x, double y) const { return smooth_.at(lattice_.view({x, y})); }

  const Lattice& lattice_;
  const GreyImage& smooth_;
  double usual_contrast_ = 0;
  std::map<std::pair<int, int>, double> scores_;
};

}  // namespace dejaboard::engine
