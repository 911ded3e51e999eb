#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/remote_games.hpp"

namespace dejaboard {

/// An empty `scheduler` asks for a cluster on this machine. It must start no thread until the games are first
/// used. `on_migration` is told the progress if the data set must be brought up to the current format.
using Connect = std::function<std::shared_ptr<const RemoteGames>(
    const std::string& dataset, const std::string& scheduler, const ProgressListener& on_migration)>;

/// Runs `dejaboard`, or with `connect` `dejaboard-cluster`, and returns the exit status. `words` are without
/// the program's name.
int run_program(std::vector<std::string> words, const Connect& connect = nullptr);

}  // namespace dejaboard
