#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dejaboard/error.hpp"
#include "library/library_writer.hpp"
#include "support/random.hpp"

namespace dejaboard::engine {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A legal game of at most `plies`, in any variant, with random tags. It prefers to castle, to capture
/// en passant and to promote, and sometimes starts with Black to move.
std::string random_pgn(Random& random, int plies);

/// `count` games of mixed lengths: some with no moves, and one of up to 600 plies in each fifty.
std::string random_pgns(Random& random, int count);

/// A chess.com game whose id depends only on `number`. With more plies, it continues the same moves.
std::string online_game(int number, int plies);

class TemporaryLibrary {
 public:
  TemporaryLibrary();
  ~TemporaryLibrary();

  ImportReport add(const std::string& collection, const std::string& text, const ImportOptions& options = {});
  /// In the order of import.
  std::vector<Game> games(const std::vector<std::string>& collections = {});

  LibraryReader library;
};

/// Parses a game, which must be readable at least in part.
Game game_of(std::string_view pgn);
std::string read_file(const std::filesystem::path& path);

/// The message of the `std::exception` that `work` throws, or a text saying that it threw none.
std::string error_of(const std::function<void()>& work);

/// The code of the `Error` that `work` throws, if it throws one.
std::optional<ErrorCode> code_of(const std::function<void()>& work);

inline const std::filesystem::path source_directory = DEJABOARD_SOURCE_DIR;
inline const std::filesystem::path shared_data = source_directory / "../shared/data";

}  // namespace dejaboard::engine
