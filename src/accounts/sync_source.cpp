#include "accounts/sync_source.hpp"

#include <fmt/core.h>

#include <map>
#include <optional>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {

SyncSource SyncSource::parse(std::string_view text) {
  try {
    if (!StudyAddress::is_in_section(text)) return Account::parse(text);
    if (std::optional<StudyAddress> address = StudyAddress::recognise(text)) return std::move(*address);
    throw InputError(
        fmt::format("'{}' names no study or broadcast; open one on Lichess and copy its address, such as "
                    "lichess.org/study/AbCd1234 or lichess.org/study/by/USER",
                    excerpt(text, 80)));
  } catch (const InputError& error) {
    throw error.in("account");
  }
}

SyncSource SyncSource::parse_for(const StoreReader& store, std::string_view text) {
  SyncSource source = parse(text);
  if (source.study() == nullptr) return source;
  StudyAddress wanted = *source.study();
  std::map<std::string, StudyAddress> by_name;
  for (const CollectionRow& row : store.contents().collections) {
    const std::optional<StudyAddress> stored = StudyAddress::of_collection(row.name);
    if (!stored) continue;
    if (stored->kind == wanted.kind && stored->id == wanted.id && wanted.number == 1) return *stored;
    by_name.emplace(to_lower(row.name), *stored);
  }
  // A collection's name may be typed in any case, unlike an address.
  if (const auto named = by_name.find(to_lower(trim(text))); named != by_name.end()) return named->second;
  while (by_name.contains(to_lower(wanted.collection()))) ++wanted.number;
  return wanted;
}

}  // namespace dejaboard::engine
