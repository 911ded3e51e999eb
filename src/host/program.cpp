#include <algorithm>

#include "api/process_settings.hpp"
#include "dejaboard/program.hpp"
#include "host/motif_files.hpp"
#include "platform/mapped_file.hpp"
#include "platform/threads.hpp"

namespace dejaboard {

void add_motifs(const std::filesystem::path& file) { add_process_motifs(engine::read_motif_file(file)); }

ThreadLimit::ThreadLimit(std::size_t threads) : limit_(limit_threads(threads)) {}

ThreadShare::ThreadShare(std::size_t threads)
    : former_(set_thread_share(std::max<std::size_t>(threads, 1))) {}

ThreadShare::~ThreadShare() { set_thread_share(former_); }

std::size_t threads() { return thread_count(); }

void survive_cut_files() { survive_truncated_mappings(); }

}  // namespace dejaboard
