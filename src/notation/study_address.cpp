#include "notation/study_address.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "notation/addresses.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view lichess_collection_prefix = "lichess/";

/// The steps of a path on Lichess, from `study` or `broadcast` on.
class StudyPath {
 public:
  explicit StudyPath(std::string_view text) {
    text = trim(text);
    is_name_ = to_lower(text).starts_with(lichess_collection_prefix);
    if (is_name_) {
      text.remove_prefix(lichess_collection_prefix.size());
    } else if (!consume_host(text, "lichess.org")) {
      return;
    }
    steps_ = split_words(text.substr(0, text.find_first_of("?#")), "/");
    if (!steps_.empty() && steps_.back().ends_with(".pgn")) steps_.back().remove_suffix(4);
    while (is(0, "api") || is(0, "stream") || is(0, "embed")) steps_.erase(steps_.begin());
    if (is(0, "study") && is(1, "embed")) steps_.erase(steps_.begin() + 1);
  }

  /// `lichess/study` alone is the account of a user with that name.
  bool is_in_section() const {
    return (is(0, "study") || is(0, "broadcast")) && (!is_name_ || steps_.size() > 1);
  }

  std::optional<StudyAddress> address() const {
    if (is(0, "study") && is(1, "by")) {
      const std::optional<Account> account =
          Account::of_collection(fmt::format("{}{}", lichess_collection_prefix, step(2)));
      return account ? std::optional(StudyAddress{StudyAddress::Kind::studies_by_user, account->user})
                     : std::nullopt;
    }
    if (is(0, "study")) return with_id_at(1, StudyAddress::Kind::study);
    if (!is(0, "broadcast") || is(1, "by") || is(1, "calendar")) return std::nullopt;
    if (steps_.size() > 3) return with_id_at(3, StudyAddress::Kind::round);
    if (is(1, "round")) return with_id_at(2, StudyAddress::Kind::round);
    return with_id_at(steps_.size() - 1, StudyAddress::Kind::broadcast);
  }

 private:
  std::string_view step(std::size_t place) const { return place < steps_.size() ? steps_[place] : ""; }
  bool is(std::size_t place, std::string_view word) const { return to_lower(step(place)) == word; }

  std::optional<StudyAddress> with_id_at(std::size_t place, StudyAddress::Kind kind) const {
    std::string_view id = step(place);
    std::optional<unsigned> number = 1;
    if (const std::size_t dash = id.find('-'); is_name_ && dash != std::string_view::npos) {
      number = parse_number<unsigned>(id.substr(dash + 1));
      id = id.substr(0, dash);
    }
    if (!is_study_id(id) || number.value_or(0) == 0) return std::nullopt;
    const std::string_view chapter = is_study_id(step(place + 1)) ? step(place + 1) : "";
    return StudyAddress{kind, std::string(id), std::string(chapter), *number};
  }

  bool is_name_ = false;
  std::vector<std::string_view> steps_;
};

}  // namespace

bool is_study_id(std::string_view text) {
  return text.size() == 8 && std::all_of(text.begin(), text.end(), is_alphanumeric);
}

bool StudyAddress::is_in_section(std::string_view text) { return StudyPath(text).is_in_section(); }

std::optional<StudyAddress> StudyAddress::recognise(std::string_view text) {
  return StudyPath(text).address();
}

std::optional<StudyAddress> StudyAddress::of_collection(std::string_view name) {
  std::optional<StudyAddress> address = recognise(name);
  if (address && to_lower(address->collection()) != to_lower(name)) address.reset();
  return address;
}

std::string StudyAddress::collection() const {
  const std::string_view section = kind == Kind::study             ? "study"
                                   : kind == Kind::studies_by_user ? "study/by"
                                   : kind == Kind::broadcast       ? "broadcast"
                                                                   : "broadcast/round";
  return fmt::format("{}{}/{}{}", lichess_collection_prefix, section, id,
                     number == 1 ? "" : fmt::format("-{}", number));
}

std::string StudyAddress::url() const {
  // Lichess takes a dash in place of a broadcast's or a round's name.
  const std::string_view section = kind == Kind::study             ? "study"
                                   : kind == Kind::studies_by_user ? "study/by"
                                   : kind == Kind::broadcast       ? "broadcast/-"
                                                                   : "broadcast/-/-";
  return fmt::format("https://lichess.org/{}/{}", section, id);
}

}  // namespace dejaboard::engine
