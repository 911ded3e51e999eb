#include "ingest/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "notation/unicode.hpp"
#include "system/lazy_library.hpp"

namespace dejaboard {
namespace {

struct Libarchive : LazyLibrary {
  Libarchive() : LazyLibrary("libarchive.so.13") {}
  DEJABOARD_LAZY_FUNCTION(archive_read_new);
  DEJABOARD_LAZY_FUNCTION(archive_read_free);
  DEJABOARD_LAZY_FUNCTION(archive_read_support_format_zip_streamable);
  DEJABOARD_LAZY_FUNCTION(archive_read_support_format_tar);
  DEJABOARD_LAZY_FUNCTION(archive_read_open);
  DEJABOARD_LAZY_FUNCTION(archive_read_next_header);
  DEJABOARD_LAZY_FUNCTION(archive_read_data_block);
  DEJABOARD_LAZY_FUNCTION(archive_error_string);
  DEJABOARD_LAZY_FUNCTION(archive_entry_pathname);
  DEJABOARD_LAZY_FUNCTION(archive_entry_filetype);
  DEJABOARD_LAZY_FUNCTION(archive_entry_is_encrypted);
};

const Libarchive& lib() {
  static const Libarchive loaded;
  return loaded;
}

}  // namespace

/// Reads block by block, because `archive_read_data` discards what it has gathered when it meets an error.
class Archive::Entry : public ByteSource {
 public:
  explicit Entry(Archive& owner) : owner_(owner) {}

  std::size_t read(char* out, std::size_t size) override {
    while (block_.empty()) {
      const void* data = nullptr;
      std::size_t length = 0;
      la_int64_t offset = 0;
      const int status =
          ended_ ? ARCHIVE_EOF : lib().archive_read_data_block(owner_.handle_.get(), &data, &length, &offset);
      ended_ = status == ARCHIVE_EOF;
      if (ended_) return 0;
      if (status != ARCHIVE_OK) owner_.fail();
      block_ = {static_cast<const char*>(data), length};
    }
    const std::size_t count = block_.copy(out, size);
    block_.remove_prefix(count);
    return count;
  }

 private:
  Archive& owner_;
  std::string_view block_;
  bool ended_ = false;
};

bool is_archive(std::string_view head) {
  return head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06") ||
         (head.size() >= 512 && head.substr(257, 5) == "ustar" && head[99] == '\0');
}

Archive::Archive(SourcePtr source)
    : source_(std::move(source)),
      buffer_(std::size_t{64} << 10),
      handle_(lib().archive_read_new(), lib().archive_read_free) {
  if (!handle_) throw std::bad_alloc();
  lib().archive_read_support_format_zip_streamable(handle_.get());
  lib().archive_read_support_format_tar(handle_.get());
  const auto feed = [](::archive*, void* context, const void** data) -> la_ssize_t {
    auto& self = *static_cast<Archive*>(context);
    *data = self.buffer_.data();
    std::size_t count = 0;
    try {
      if (!self.source_ended_) count = self.source_->read(self.buffer_.data(), self.buffer_.size());
    } catch (...) {
      self.source_error_ = std::current_exception();
    }
    self.source_ended_ = count == 0;
    return static_cast<la_ssize_t>(count);
  };
  if (lib().archive_read_open(handle_.get(), this, nullptr, feed, nullptr) != ARCHIVE_OK) fail();
}

Archive::~Archive() = default;

void Archive::fail() {
  failed_ = true;
  if (source_error_) std::rethrow_exception(source_error_);
  const char* text = lib().archive_error_string(handle_.get());
  const std::string cause = to_utf8(text != nullptr ? text : "it is damaged");
  if (source_ended_) throw CutOff("the archive ends early");
  throw InputError("the archive cannot be read: " + cause);
}

std::optional<std::string> Archive::next_file() {
  for (archive_entry* entry = nullptr; !failed_;) {
    const int status = lib().archive_read_next_header(handle_.get(), &entry);
    if (status == ARCHIVE_EOF) break;
    // A warning here is about the encoding of the name.
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
    if (lib().archive_entry_filetype(entry) != AE_IFREG) continue;
    if (lib().archive_entry_is_encrypted(entry) != 0)
      throw InputError("it needs a password; unpack it first");
    const char* name = lib().archive_entry_pathname(entry);
    return to_utf8(name != nullptr ? name : "unnamed");
  }
  return std::nullopt;
}

SourcePtr Archive::contents() { return std::make_unique<Entry>(*this); }

}  // namespace dejaboard
