#include "api/forms/arrow.hpp"

#include <array>
#include <cerrno>
#include <limits>
#include <memory>
#include <stdexcept>
#include <utility>

namespace dejaboard::engine {
namespace {

/// The memory that one schema or array points at. Arrow lets a consumer move a child out of its parent, so
/// each node owns its own.
template <typename Node>
struct NodeData {
  std::vector<Node> children;
  std::vector<Node*> pointers;
  std::string format;
  Column column;
  std::vector<std::uint8_t> validity;
  std::array<const void*, 3> buffers{};

  ~NodeData() {
    for (Node& child : children) {
      if (child.release != nullptr) child.release(&child);
    }
  }
};

template <typename Node>
void release_node(Node* node) {
  const std::unique_ptr<NodeData<Node>> data(static_cast<NodeData<Node>*>(node->private_data));
  node->release = nullptr;
}

template <typename Node>
Node owning(Node node, std::unique_ptr<NodeData<Node>> data) {
  for (Node& child : data->children) data->pointers.push_back(&child);
  node.n_children = static_cast<std::int64_t>(data->children.size());
  node.children = data->pointers.data();
  node.release = release_node<Node>;
  node.private_data = data.release();
  return node;
}

ArrowSchema schema_of(const std::vector<TableField>& fields) {
  auto table = std::make_unique<NodeData<ArrowSchema>>();
  for (const TableField& field : fields) {
    auto own = std::make_unique<NodeData<ArrowSchema>>();
    own->format = static_cast<char>(field.type);
    const ArrowSchema child{.format = own->format.c_str(), .name = field.name, .flags = ARROW_FLAG_NULLABLE};
    table->children.push_back(owning(child, std::move(own)));
  }
  return owning(ArrowSchema{.format = "+s", .name = ""}, std::move(table));
}

ArrowArray array_of(Column column, CellType type) {
  auto own = std::make_unique<NodeData<ArrowArray>>();
  ArrowArray array{
      .length = static_cast<std::int64_t>(column.size()), .n_buffers = 2, .buffers = own->buffers.data()};
  own->validity.resize(column.size() / 8 + 1);
  for (std::size_t row = 0; row < column.size(); ++row) {
    array.null_count += column[row].empty() ? 1 : 0;
    own->validity[row / 8] |= static_cast<std::uint8_t>((column[row].empty() ? 0U : 1U) << row % 8);
  }
  if (type == CellType::text) {
    // A short string's bytes would lie inside the object, less well aligned than Arrow asks.
    column.bytes.reserve(64);
    own->column = std::move(column);
    own->buffers = {own->validity.data(), own->column.offsets.data(), own->column.bytes.data()};
    array.n_buffers = 3;
  } else {
    const std::size_t width = type == CellType::whole ? sizeof(std::int32_t) : sizeof(double);
    own->column.bytes.resize(width * column.size() + 64);
    for (std::size_t row = 0; row < column.size(); ++row)
      column[row].copy(&own->column.bytes[row * width], width);
    own->buffers = {own->validity.data(), own->column.bytes.data()};
  }
  return owning(array, std::move(own));
}

struct TableStream {
  std::vector<TableField> fields;
  std::function<std::vector<Column>()> next_batch;
  std::string error{};

  ArrowArray next() const {
    std::vector<Column> columns = next_batch();
    if (columns.front().size() == 0) return {};
    auto table = std::make_unique<NodeData<ArrowArray>>();
    const ArrowArray batch{.length = static_cast<std::int64_t>(columns.front().size()),
                           .n_buffers = 1,
                           .buffers = table->buffers.data()};
    for (std::size_t number = 0; number < fields.size(); ++number)
      table->children.push_back(array_of(std::move(columns[number]), fields[number].type));
    return owning(batch, std::move(table));
  }
};

TableStream& state_of(ArrowArrayStream* stream) { return *static_cast<TableStream*>(stream->private_data); }

/// Once a batch has failed, later ones do too, so that no reader takes the rest for the whole.
int guarded(TableStream& state, const std::function<void()>& work) {
  try {
    if (state.error.empty()) work();
  } catch (const std::exception& fault) {
    state.error = fault.what();
  }
  return state.error.empty() ? 0 : EIO;
}

}  // namespace

void Column::add(std::string_view cell) {
  if (bytes.size() + cell.size() > std::numeric_limits<std::int32_t>::max())
    throw std::length_error("a column of one batch is longer than 2 GB");
  bytes += cell;
  offsets.push_back(static_cast<std::int32_t>(bytes.size()));
}

void export_stream(std::vector<TableField> fields, std::function<std::vector<Column>()> next_batch,
                   ArrowArrayStream& stream) {
  stream.get_schema = [](ArrowArrayStream* self, ArrowSchema* out) {
    return guarded(state_of(self), [&] { *out = schema_of(state_of(self).fields); });
  };
  stream.get_next = [](ArrowArrayStream* self, ArrowArray* out) {
    return guarded(state_of(self), [&] { *out = state_of(self).next(); });
  };
  stream.get_last_error = [](ArrowArrayStream* self) { return state_of(self).error.c_str(); };
  stream.release = [](ArrowArrayStream* self) {
    const std::unique_ptr<TableStream> state(&state_of(self));
    self->release = nullptr;
  };
  stream.private_data = new TableStream{std::move(fields), std::move(next_batch)};
}

}  // namespace dejaboard::engine
