#include "adanet/data/arrow/arrow_writer.h"

#include <array>
#include <charconv>
#include <memory>

namespace adanet {
namespace {

/// What an exported struct keeps until it is released. A consumer may move a child out, so each has its own.
template <class Struct>
struct Keeping {
  std::shared_ptr<const void> cells;
  std::array<const void*, 3> buffers{};
  std::vector<Owned<Struct>> children;
  std::vector<Struct*> child_pointers;
};

template <class Struct>
Owned<Struct> exported(Struct value, Keeping<Struct> keeping) {
  auto* const kept = new Keeping<Struct>(std::move(keeping));
  for (Owned<Struct>& child : kept->children) kept->child_pointers.push_back(child.get());
  value.n_children = std::ssize(kept->children);
  value.children = kept->child_pointers.data();
  if constexpr (std::is_same_v<Struct, ArrowArray>) value.buffers = kept->buffers.data();
  value.private_data = kept;
  value.release = [](Struct* released) {
    delete static_cast<Keeping<Struct>*>(released->private_data);
    released->release = nullptr;
  };
  return Owned(value);
}

template <class Struct>
int hand_over(Owned<Struct> owned, Struct* out) {
  *out = std::exchange(*owned.get(), {});
  return 0;
}

}  // namespace

class ArrowWriter::Export {
 public:
  Export(std::vector<Field> fields, std::size_t rows)
      : fields_(std::make_shared<const std::vector<Field>>(std::move(fields))),
        rows_(static_cast<std::int64_t>(rows)) {}

  static Export& of(ArrowArrayStream* stream) { return *static_cast<Export*>(stream->private_data); }

  Owned<ArrowSchema> schema() const {
    constexpr std::array formats{"U", "l", "b", "f", "g"};
    Keeping<ArrowSchema> table;
    for (const Field& field : *fields_) {
      table.children.push_back(exported<ArrowSchema>({.format = formats.at(static_cast<std::size_t>(field.kind)),
                                                      .name = field.name.c_str(),
                                                      .flags = ARROW_FLAG_NULLABLE},
                                                     {fields_}));
    }
    return exported<ArrowSchema>({.format = "+s", .name = ""}, std::move(table));
  }

  Owned<ArrowArray> next() {
    if (std::exchange(is_given_, true)) return {};
    Keeping<ArrowArray> batch;
    for (const Field& field : *fields_) {
      batch.children.push_back(
          exported<ArrowArray>({.length = rows_, .n_buffers = field.kind == Kind::text ? 3 : 2},
                               {fields_, {nullptr, field.values.data(), field.characters.data()}}));
    }
    return exported<ArrowArray>({.length = rows_, .n_buffers = 1}, std::move(batch));
  }

 private:
  std::shared_ptr<const std::vector<Field>> fields_;
  std::int64_t rows_;
  bool is_given_ = false;
};

void ArrowWriter::heading(std::string_view name, Kind kind) {
  const std::size_t first_offset_bytes = kind == Kind::text ? sizeof(std::int64_t) : 0;
  fields_.push_back({std::string(name), kind, std::string(first_offset_bytes, '\0')});
}

template <class Value>
void ArrowWriter::append(Value value) {
  fields_.at(next_field_++).values.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template void ArrowWriter::append(float);
template void ArrowWriter::append(double);

void ArrowWriter::text(std::string_view cell) {
  Field& field = fields_.at(next_field_);
  if (field.kind == Kind::truth) {
    field.values.resize(rows_ / 8 + 1);
    if (cell == "True") field.values.back() = static_cast<char>(field.values.back() | 1 << rows_ % 8);
    ++next_field_;
  } else if (field.kind == Kind::integer) {
    std::int64_t number = 0;
    std::from_chars(cell.data(), cell.data() + cell.size(), number);
    append(number);
  } else {
    append<std::int64_t>(std::ssize(field.characters.append(cell)));
  }
}

// The headings are no row.
void ArrowWriter::end_row() { rows_ += std::exchange(next_field_, 0) > 0 ? 1 : 0; }

ArrowStream ArrowWriter::finish() && {
  ArrowArrayStream stream{
      .get_schema = [](ArrowArrayStream* self, ArrowSchema* out) { return hand_over(Export::of(self).schema(), out); },
      .get_next = [](ArrowArrayStream* self, ArrowArray* out) { return hand_over(Export::of(self).next(), out); },
      .get_last_error = [](ArrowArrayStream* /*self*/) -> const char* { return nullptr; },
      .release =
          [](ArrowArrayStream* self) {
            delete &Export::of(self);
            self->release = nullptr;
          },
      .private_data = new Export(std::move(fields_), rows_)};
  return ArrowStream(stream);
}

}  // namespace adanet
