// One visitor's account on disk: a small library of its own.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "collection/snapshot.hpp"
#include "notation/addresses.hpp"

namespace dejaboard::engine {

/// Maps the account's segments. Its catalogue is not kept open, since there may be thousands of accounts.
/// Returns null if there is no such directory. Throws `LibraryError`.
std::shared_ptr<Snapshot> read_account(const std::filesystem::path& directory, const Account& account);

/// Returns the bytes of disk that `directory` uses. Files that are deleted meanwhile are not counted.
std::uint64_t disk_use(const std::filesystem::path& directory);

}  // namespace dejaboard::engine
