// What a program has chosen for all the searches of its process, through dejaboard/program.hpp.
#pragma once

#include <string_view>

#include "query/motifs.hpp"
#include "search/search.hpp"

namespace dejaboard::engine {

ExecutionOptions chosen_execution();

/// The built-in motifs and those that the program has added. Each set lives as long as the process.
const Motifs& process_motifs();
/// Throws `InputError`, naming the line.
void add_process_motifs(const MotifFile& file);

}  // namespace dejaboard::engine
