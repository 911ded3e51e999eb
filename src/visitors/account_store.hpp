// One visitor's account on disk: a small library of its own, which is read without its catalogue.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "library/snapshot.hpp"
#include "notation/addresses.hpp"

namespace dejaboard::engine {

/// Null if there is no such directory. It maps every segment that lies there, since each is sound once it has
/// its name, and copies of a game are told by their ids. Throws `LibraryError`.
std::shared_ptr<Snapshot> read_account(const std::filesystem::path& directory, const Account& account);

/// What it takes of the disk. Files that go meanwhile count as nothing.
std::uint64_t disk_use(const std::filesystem::path& directory);

inline std::filesystem::path whole_mark(const std::filesystem::path& directory) {
  return directory / "whole";
}
/// Records that a download has just fetched every game.
void mark_as_whole(const std::filesystem::path& directory);
/// How long ago that was, if ever.
std::optional<std::chrono::seconds> time_since_whole(const std::filesystem::path& directory);

}  // namespace dejaboard::engine
