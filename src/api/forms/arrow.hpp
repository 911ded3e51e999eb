// Tables as streams of Arrow's C interface: arrow.apache.org/docs/format/CStreamInterface.html.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "dejaboard/arrow.hpp"

namespace dejaboard::engine {

/// The values are Arrow's letters for UTF-8, a 32-bit integer and a double.
enum class CellType : char { text = 'u', whole = 'i', real = 'g' };

struct TableField {
  const char* name;
  CellType type;
};

/// Cells as their bytes, end to end. An empty one is null.
struct Column {
  std::string bytes{};
  std::vector<std::int32_t> offsets{0};

  std::size_t size() const { return offsets.size() - 1; }
  std::string_view operator[](std::size_t row) const {
    return {bytes.data() + offsets[row], bytes.data() + offsets[row + 1]};
  }

  /// Throws `std::length_error` past Arrow's 2 GB.
  void add(std::string_view cell);
  template <typename Number>
  void add_number(Number number) {
    add({reinterpret_cast<const char*>(&number), sizeof number});
  }
};

/// `next_batch` returns a column for each field, and no rows at the end. What it throws becomes the stream's
/// error.
void export_stream(std::vector<TableField> fields, std::function<std::vector<Column>()> next_batch,
                   ArrowArrayStream& stream);

}  // namespace dejaboard::engine
