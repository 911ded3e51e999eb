// One visitor's account on disk: a small library of its own.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "collection/snapshot.hpp"
#include "notation/addresses.hpp"

namespace dejaboard::engine {

/// Maps every segment file of the account, since a segment is complete once it has its final name. Only
/// whether the account is partial comes from its catalogue, which is not kept open. Returns null if there is
/// no such directory. Throws `LibraryError`.
std::shared_ptr<Snapshot> read_account(const std::filesystem::path& directory, const Account& account);

/// Returns the bytes of disk that `directory` uses. Files that are deleted meanwhile are not counted.
std::uint64_t disk_use(const std::filesystem::path& directory);

/// The file whose time says when a download last ended without an error.
inline std::filesystem::path completion_mark(const std::filesystem::path& directory) {
  return directory / "fetched";
}
/// Records that a download has just fetched every game.
void mark_as_complete(const std::filesystem::path& directory);
/// Returns the time since `mark_as_complete`, or nothing if the account has never been complete.
std::optional<std::chrono::seconds> time_since_complete(const std::filesystem::path& directory);

}  // namespace dejaboard::engine
