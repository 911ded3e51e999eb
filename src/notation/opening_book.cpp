#include "notation/opening_book.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "notation/game_terms.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view openings_text =
#include "openings.inc"
    ;

}  // namespace

OpeningBook::OpeningBook(std::string_view text) {
  const std::vector<std::string_view> rows = table_lines(text);
  lines_.reserve(rows.size());
  by_name_.reserve(rows.size());
  std::vector<Line> stems(1);
  for (const std::string_view row : rows) {
    if (contains(row, '>')) {
      read_group(row);
    } else if (contains(row, " + ")) {
      read_merger(row);
    } else {
      read_line(row, stems);
    }
  }
}

const OpeningBook& OpeningBook::built_in() {
  static const OpeningBook book(openings_text);
  return book;
}

std::string_view OpeningBook::last_name(Opening opening) const {
  const std::string_view whole = name(opening);
  return trim(whole.substr(whole.find_last_of(":,") + 1));
}

Opening OpeningBook::find(std::string_view full_name) const {
  const auto found = by_name_.find(full_name);
  return found == by_name_.end() ? Opening::none : found->second;
}

bool OpeningBook::is_within(Opening opening, Opening wider) const {
  while (opening != wider && opening != Opening::none) opening = parent(opening);
  return opening == wider;
}

void OpeningBook::read_line(std::string_view text, std::vector<Line>& stems) {
  const std::size_t depth = text.find_first_not_of(' ');
  const std::size_t sign = std::min(text.find('='), text.size());
  stems.resize(depth + 1);
  Line line{depth, trim(text.substr(0, sign)), stems.back().opening, stems.back().eco, sign < text.size()};
  std::string_view label = line.is_labelled ? trim(text.substr(sign + 1)) : "";
  if (const Eco eco = parse_eco(label); eco != Eco()) {
    line.eco = eco;
    label = trim(label.substr(3));
  }
  if (!label.empty()) line.opening = read_name(label, line.opening);
  stems.push_back(line);
  lines_.push_back(line);
}

Opening OpeningBook::read_name(std::string_view text, Opening stem) {
  if (!text.starts_with(':') && !text.starts_with(',')) return find_or_add(text);
  const Opening opening =
      find_or_add(std::string(name(text.starts_with(':') ? family(stem) : stem)).append(text));
  // `Open, Dilworth Variation` stays within `Open`, wherever its line stands.
  if (is_within(stem, parent(opening))) place(opening, stem);
  return opening;
}

void OpeningBook::read_group(std::string_view text) {
  const std::size_t sign = text.find('>');
  const Opening wider = find_or_add(trim(text.substr(0, sign)));
  for (const std::string_view part : split(text.substr(sign + 1), ';')) place(find_or_add(trim(part)), wider);
}

void OpeningBook::read_merger(std::string_view text) {
  const std::vector<std::string_view> names = split_words(text, "+=");
  mergers_.push_back(
      {find_or_add(trim(names.at(0))), find_or_add(trim(names.at(1))), find_or_add(trim(names.at(2)))});
}

Opening OpeningBook::find_or_add(std::string_view full_name) {
  if (const Opening known = find(full_name); known != Opening::none) return known;
  const std::size_t last_part = full_name.find_last_of(":,");
  const Opening wider =
      last_part == std::string_view::npos ? Opening::none : find_or_add(full_name.substr(0, last_part));
  const auto opening = static_cast<Opening>(entries_.size());
  entries_.push_back({std::string(full_name), wider == Opening::none ? opening : family(wider), wider});
  by_name_.emplace(entries_.back().name, opening);
  return openings_.emplace_back(opening);
}

void OpeningBook::place(Opening opening, Opening wider) {
  Entry& entry = entries_[index(opening)];
  if (entry.is_placed || is_within(wider, opening)) return;
  entry.parent = wider;
  entry.is_placed = true;
}

}  // namespace dejaboard::engine
