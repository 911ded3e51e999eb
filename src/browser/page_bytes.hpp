#pragma once

#include <memory>
#include <string>
#include <utility>

#include "base/bytes.hpp"
#include "browser/page.hpp"
#include "browser/range_set.hpp"

namespace dejaboard::engine {

/// A blob that the page has, of which the parts are read when they are first needed. Its room is taken at the
/// first use, and the browser gives memory only to the parts that are written.
class PageBytes : public Bytes {
 public:
  PageBytes(Page& page, std::string name, std::size_t size)
      : page_(page), name_(std::move(name)), size_(size) {}

  std::string_view view() const override { return {room().data(), size_}; }
  Fetching fetching() const override { return Fetching::by_section; }
  void fetch(std::size_t offset, std::size_t size) const override;

  std::string read_index(const std::string& name) const override { return page_.read_index(name_, name); }
  bool write_index(const std::string& name, std::string_view bytes) const override;

  /// Returns a range widened to multiples of `granule`, within the blob.
  RangeSet::Range around(RangeSet::Range range, std::size_t granule) const;
  const RangeSet& present() const { return present_; }
  /// Takes bytes that the page has got some other way.
  void supply(std::size_t offset, std::string_view bytes);

 protected:
  bool is_on_device() const { return page_.has_blob(name_); }

 private:
  std::span<char> room() const;

  Page& page_;
  std::string name_;
  std::size_t size_;
  mutable std::unique_ptr<char[]> room_;
  mutable RangeSet present_;
};

}  // namespace dejaboard::engine
