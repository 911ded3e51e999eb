#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "collection/store_reader.hpp"
#include "notation/addresses.hpp"
#include "notation/study_address.hpp"

namespace dejaboard::engine {

/// What a sync downloads: an account's games, or studies or a broadcast on Lichess.
class SyncSource {
 public:
  SyncSource() = default;
  SyncSource(Account account) : source_(std::move(account)) {}
  SyncSource(StudyAddress address) : source_(std::move(address)) {}

  /// Reads an address or the name of a collection. Throws `InputError` for the field `account`.
  static SyncSource parse(std::string_view text);
  /// Like `parse`, but the result's collection is not one that `store` has for another id.
  static SyncSource parse_for(const StoreReader& store, std::string_view text);

  /// Exactly one of these two is null.
  const Account* account() const { return std::get_if<Account>(&source_); }
  const StudyAddress* study() const { return std::get_if<StudyAddress>(&source_); }

  Site site() const { return account() != nullptr ? account()->site : Site::lichess; }
  std::string_view site_name() const { return Account{site(), ""}.site_name(); }
  std::string collection() const {
    return std::visit([](const auto& source) { return source.collection(); }, source_);
  }

 private:
  std::variant<Account, StudyAddress> source_;
};

}  // namespace dejaboard::engine
