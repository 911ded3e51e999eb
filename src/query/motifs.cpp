#include "query/motifs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view built_in_text =
#include "motifs.inc"
    ;

std::string letters_of(std::string_view text) {
  std::string kept = fold(text);
  std::erase_if(kept, [](char c) { return !is_alphanumeric(c); });
  return kept == "iqp" ? "isolatedqueenspawn" : kept;
}

/// `name: description`, `name (one wing): description` or `word = meaning`.
Motif read_heading(std::string_view line) {
  const std::size_t sign = line.find_first_of(":=");
  if (sign == std::string_view::npos)
    throw InputError("a line is 'name: description', 'word = meaning', '[group]', or else indented");
  std::string_view name = trim(line.substr(0, sign));
  constexpr std::string_view one_wing = "(one wing)";
  const bool either_wing = !name.ends_with(one_wing);
  if (!either_wing) name = trim(name.substr(0, name.size() - one_wing.size()));
  Motif motif{.name = std::string(name), .either_wing = either_wing, .is_word = line[sign] == '='};
  const char joiner = motif.is_word ? '_' : '-';
  if (name.size() < 3 ||
      !std::all_of(name.begin(), name.end(), [&](char c) { return is_alphanumeric(c) || c == joiner; }))
    throw InputError(
        fmt::format("'{}' should be three or more letters, digits and {}", excerpt(name), joiner));
  (motif.is_word ? motif.condition : motif.description) = trim(line.substr(sign + 1));
  return motif;
}

}  // namespace

std::string Motif::definition() const {
  return fmt::format("--where '{}' --flip{}", condition, either_wing ? " --mirror" : "");
}

const Motifs& Motifs::built_in() {
  static const Motifs motifs = [] {
    Motifs read;
    read.add(built_in_text, "motifs.txt");
    for (Motif& motif : read.definitions_) motif.is_built_in = true;
    return read;
  }();
  return motifs;
}

Motif& Motifs::define(Motif motif) {
  for (Motif& known : definitions_) {
    if (known.is_word == motif.is_word && known.name == motif.name) return known = std::move(motif);
  }
  return definitions_.emplace_back(std::move(motif));
}

void Motifs::add(std::string_view text, std::string_view file_name) {
  std::string group = "Your own";
  Motif* open = nullptr;
  std::size_t number = 0;
  for (const std::string_view whole : split(text, '\n')) {
    ++number;
    const std::string_view line = trim(whole);
    if (line.empty() || line.starts_with('#')) continue;
    if (open != nullptr && is_space(whole.front())) {
      open->condition.append(open->condition.empty() ? "" : " ").append(line);
    } else if (line.starts_with('[') && line.ends_with(']')) {
      group = line.substr(1, line.size() - 2);
    } else {
      const std::string source = fmt::format("{}:{}", file_name, number);
      try {
        open = &define(read_heading(line));
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", source, error.what()));
      }
      open->group = group;
      open->source = source;
    }
  }
}

const Motif* Motifs::word(std::string_view name) const {
  const auto found = std::find_if(definitions_.begin(), definitions_.end(),
                                  [&](const Motif& each) { return each.is_word && each.name == name; });
  return found == definitions_.end() ? nullptr : &*found;
}

const Motif& Motifs::find(std::string_view name) const {
  const std::string wanted = letters_of(name);
  std::vector<const Motif*> fitting;
  std::vector<std::string_view> similar;
  std::vector<std::string_view> others;
  for (const Motif& motif : definitions_) {
    if (motif.is_word) continue;
    const std::string letters = letters_of(motif.name);
    if (letters == wanted) return motif;
    if (letters.starts_with(wanted)) fitting.push_back(&motif);
    (contains(letters, std::string_view(wanted).substr(0, 4)) ? similar : others).push_back(motif.name);
  }
  if (fitting.size() == 1) return *fitting.front();
  if (fitting.empty()) {
    similar.insert(similar.end(), others.begin(), others.end());
    throw InputError(fmt::format("'{}' is not one of {}", excerpt(name), fmt::join(similar, ", ")));
  }
  std::vector<std::string_view> names;
  names.reserve(fitting.size());
  for (const Motif* motif : fitting) names.push_back(motif->name);
  throw InputError(
      fmt::format("'{}' could be {}; write more of the name", excerpt(name), fmt::join(names, ", ")));
}

}  // namespace dejaboard::engine
