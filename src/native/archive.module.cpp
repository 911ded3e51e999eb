#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/unicode.hpp"
#include "native/archive.hpp"

namespace dejaboard::engine {
namespace {

/// Makes this thread's locale UTF-8 until the result is destroyed. libarchive converts names to the locale.
std::shared_ptr<void> use_utf8_locale() {
  static const auto utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return {::uselocale(utf8), ::uselocale};
}

class Libarchive : public Archive {
 public:
  Libarchive(SourcePtr source, Kind kind) : source_(std::move(source)), kind_(kind) {
    if (!handle_) throw std::bad_alloc();
    if (kind == Kind::zip_or_tar) {
      archive_read_support_format_zip_streamable(handle_.get());
      archive_read_support_format_tar(handle_.get());
    } else {
      archive_read_support_filter_bzip2(handle_.get());
      archive_read_support_filter_xz(handle_.get());
      archive_read_support_format_raw(handle_.get());
      archive_read_support_format_empty(handle_.get());
    }
    if (archive_read_open(handle_.get(), this, nullptr, feed, nullptr) != ARCHIVE_OK) fail();
  }

  std::optional<std::string> next_file() override {
    const std::shared_ptr<void> locale = use_utf8_locale();
    for (archive_entry* entry = nullptr; !failed_;) {
      const int status = archive_read_next_header(handle_.get(), &entry);
      if (status == ARCHIVE_EOF) break;
      // A warning here is about the encoding of the name.
      if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
      if (archive_entry_filetype(entry) != AE_IFREG) continue;
      if (archive_entry_is_encrypted(entry) != 0) throw InputError("it needs a password; unpack it first");
      const char* name = archive_entry_pathname(entry);
      return name != nullptr ? name : "unnamed";
    }
    return std::nullopt;
  }

  SourcePtr contents() override { return std::make_unique<Contents>(*this); }

 private:
  /// Reads block by block, because `archive_read_data` discards what it has gathered when it meets an error.
  class Contents : public ByteSource {
   public:
    explicit Contents(Libarchive& owner) : owner_(owner) {}

    std::size_t read(char* out, std::size_t size) override {
      while (block_.empty()) {
        const void* data = nullptr;
        std::size_t length = 0;
        la_int64_t offset = 0;
        const int status =
            ended_ ? ARCHIVE_EOF : archive_read_data_block(owner_.handle_.get(), &data, &length, &offset);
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
    Libarchive& owner_;
    std::string_view block_;
    bool ended_ = false;
  };

  /// No exception may pass through libarchive's frames, so one from the source ends the input and waits for
  /// `fail`.
  static la_ssize_t feed(::archive* /*handle*/, void* context, const void** data) {
    auto& self = *static_cast<Libarchive*>(context);
    *data = self.buffer_.data();
    std::size_t count = 0;
    try {
      if (!self.source_ended_) count = self.source_->read(self.buffer_.data(), self.buffer_.size());
    } catch (...) {
      self.source_error_ = std::current_exception();
    }
    self.source_ended_ = count == 0;
    return static_cast<la_ssize_t>(count);
  }

  [[noreturn]] void fail() {
    failed_ = true;
    if (source_error_) std::rethrow_exception(source_error_);
    const std::string subject = kind_ == Kind::zip_or_tar ? "the archive" : "the compressed data";
    if (source_ended_) throw CutOff(subject + " ends early");
    const char* cause = archive_error_string(handle_.get());
    if (kind_ != Kind::zip_or_tar || cause == nullptr) throw InputError(subject + " is damaged");
    throw InputError(subject + " cannot be read: " + to_utf8(cause));
  }

  SourcePtr source_;
  Kind kind_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{64} << 10U);
  std::exception_ptr source_error_;
  bool source_ended_ = false;
  bool failed_ = false;
  std::unique_ptr<::archive, int (*)(::archive*)> handle_{archive_read_new(), archive_read_free};
};

}  // namespace

DEJABOARD_MODULE_ENTRY Archive* dejaboard_new_archive(SourcePtr& source, Archive::Kind kind) {
  return new Libarchive(std::move(source), kind);
}

}  // namespace dejaboard::engine
