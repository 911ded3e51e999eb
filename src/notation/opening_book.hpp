// The book of openings.txt as text: its lines, its names, and which opening is part of which.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// A named opening of the book. The numbers change with the book, so they are never stored or sent.
enum class Opening : std::uint16_t { none };

constexpr std::size_t index(Opening opening) { return static_cast<std::size_t>(opening); }

/// Immutable. Reading it plays no move, so it is cheap enough for a search.
class OpeningBook {
 public:
  struct Line {
    /// The moves follow those of the last line of a lower depth.
    std::size_t depth = 0;
    std::string_view moves;
    /// Each is the line's own, or else that of the line that it follows.
    Opening opening = Opening::none;
    Eco eco;
    /// Whether the line has a name or a code of its own.
    bool is_labelled = false;
  };

  /// A game that goes on from within `first` to within `second` is called `both`.
  struct Merger {
    Opening first;
    Opening second;
    Opening both;
  };

  /// `text` must outlive the book. The head of openings.txt describes its format.
  explicit OpeningBook(std::string_view text);
  OpeningBook(const OpeningBook&) = delete;
  OpeningBook& operator=(const OpeningBook&) = delete;

  /// It is read when it is first asked for.
  static const OpeningBook& built_in();

  std::span<const Line> lines() const { return lines_; }
  std::span<const Merger> mergers() const { return mergers_; }
  std::span<const Opening> openings() const { return openings_; }
  /// The size of a table that is indexed by `Opening`.
  std::size_t size() const { return entries_.size(); }

  /// `Sicilian Defense: Dragon Variation, Yugoslav Attack`. It is empty for `Opening::none`.
  std::string_view name(Opening opening) const { return entries_[index(opening)].name; }
  /// `Yugoslav Attack` for that name.
  std::string_view last_name(Opening opening) const;
  /// The opening with exactly that name, or `Opening::none`.
  Opening find(std::string_view full_name) const;

  /// The wider opening that this one is part of: the Open Sicilian for the Najdorf.
  Opening parent(Opening opening) const { return entries_[index(opening)].parent; }
  /// The opening that its name begins with: the Sicilian Defense for the Najdorf.
  Opening family(Opening opening) const { return entries_[index(opening)].family; }
  bool is_family(Opening opening) const { return family(opening) == opening; }
  /// Every opening is within itself, and within `Opening::none`.
  bool is_within(Opening opening, Opening wider) const;

 private:
  struct Entry {
    std::string name;
    Opening family = Opening::none;
    Opening parent = Opening::none;
    /// Whether the book has said what its parent is. Until then, the name says it.
    bool is_placed = false;
  };

  void read_line(std::string_view text, std::vector<Line>& stems);
  Opening read_name(std::string_view text, Opening stem);
  void read_group(std::string_view text);
  void read_merger(std::string_view text);
  Opening find_or_add(std::string_view full_name);
  void place(Opening opening, Opening wider);

  std::vector<Line> lines_;
  std::vector<Merger> mergers_;
  std::vector<Opening> openings_;
  /// A deque, since `by_name_` points into its entries.
  std::deque<Entry> entries_{1};
  std::unordered_map<std::string_view, Opening> by_name_;
};

}  // namespace dejaboard::engine
