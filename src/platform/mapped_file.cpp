#include "platform/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <mutex>

#include "platform/files.hpp"

namespace dejaboard {

/// These are reused and never freed, so that a signal handler can walk them without a lock.
struct WatchedMapping {
  std::atomic<char*> begin = nullptr;
  std::atomic<char*> end = nullptr;
  std::atomic<bool> has_lost_pages = false;
  WatchedMapping* next = nullptr;
  WatchedMapping* next_unused = nullptr;
};

namespace {

std::atomic<WatchedMapping*> all_mappings = nullptr;
std::mutex unused_mutex;
WatchedMapping* unused_mappings = nullptr;
/// Zero until the handler is installed.
std::atomic<std::ptrdiff_t> page_size = 0;

void on_bus_error(int /*signal*/, siginfo_t* fault, void* /*context*/) {
  char* const address = static_cast<char*>(fault->si_addr);
  for (WatchedMapping* mapping = all_mappings; mapping != nullptr; mapping = mapping->next) {
    char* const begin = mapping->begin;
    char* const end = mapping->end;
    if (begin == nullptr || address < begin || address >= end || begin != mapping->begin) continue;
    mapping->has_lost_pages = true;
    char* const page = address - (address - begin) % page_size;
    const auto size = static_cast<std::size_t>(end - page);
    if (::mmap(page, size, PROT_READ, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == page) return;
  }
  std::signal(SIGBUS, SIG_DFL);
  std::raise(SIGBUS);
}

WatchedMapping* watch(char* begin, char* end) {
  const std::scoped_lock lock(unused_mutex);

  if (unused_mappings == nullptr) all_mappings = unused_mappings = new WatchedMapping{.next = all_mappings};
  WatchedMapping* const mapping = std::exchange(unused_mappings, unused_mappings->next_unused);
  mapping->has_lost_pages = false;
  mapping->end = end;
  mapping->begin = begin;
  return mapping;
}

void stop_watching(WatchedMapping* mapping) {
  const std::scoped_lock lock(unused_mutex);
  mapping->begin = nullptr;
  mapping->next_unused = std::exchange(unused_mappings, mapping);
}

}  // namespace

void survive_truncated_mappings() {
  page_size = ::sysconf(_SC_PAGESIZE);
  struct sigaction action {};
  action.sa_sigaction = on_bus_error;
  action.sa_flags = SA_SIGINFO;
  ::sigaction(SIGBUS, &action, nullptr);
}

MappedFile::MappedFile(const std::filesystem::path& path) : MappedFile(File(path, File::Mode::read)) {}

MappedFile::MappedFile(const File& file) : bytes_(file.map()) {
  if (!bytes_.empty()) watched_ = watch(bytes_.data(), bytes_.data() + bytes_.size());
}

MappedFile::~MappedFile() {
  if (bytes_.empty()) return;
  stop_watching(watched_);
  ::munmap(bytes_.data(), bytes_.size());
}

bool MappedFile::is_truncated() const {
  if (bytes_.empty() || page_size == 0) return false;
  // Truncation is noticed only when a lost page is read.
  [[maybe_unused]] const char last = *static_cast<const volatile char*>(&bytes_.back());
  return watched_->has_lost_pages;
}

void MappedFile::release_pages() const {
  if (!bytes_.empty()) ::madvise(bytes_.data(), bytes_.size(), MADV_DONTNEED);
}

}  // namespace dejaboard
