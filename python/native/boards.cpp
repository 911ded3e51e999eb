#include "native/bindings.hpp"

namespace dejaboard::python {
namespace {

struct Assembled {
  Mosaic mosaic;
  Warnings warnings;
};

Assembled assemble(const std::vector<std::filesystem::path>& paths, const std::optional<std::string>& size) {
  return stoppable([&](const Stop& stop) {
    Warnings warnings(100);
    Mosaic mosaic(Input::of_paths({paths.begin(), paths.end()}), size, warnings, {}, stop);
    return Assembled{std::move(mosaic), std::move(warnings)};
  });
}

nb::bytes convert_board(std::string_view board, std::string_view to, const std::optional<std::string>& fill,
                        const std::optional<std::string>& qr, bool pieces_only, bool rest_empty,
                        bool from_black) {
  return bytes_of(Diagram(board, {fill, qr, pieces_only, rest_empty}).write(parse_form(to), {from_black}));
}

std::vector<std::string> scan_picture(const nb::bytes& file, const std::optional<std::string>& bottom,
                                      const std::optional<std::string>& corners) {
  return stoppable([&, bytes = std::string_view(file.c_str(), file.size())](const Stop& stop) {
    std::vector<std::string> lines;
    for (const ScannedBoard& board : scan(bytes, {bottom, corners}, stop)) lines.push_back(board.json());
    return lines;
  });
}

}  // namespace

void bind_boards(nb::module_& module) {
  module.def("convert", convert_board, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg(),
             nb::arg(), nb::arg());
  module.def("read_picture", [](const std::filesystem::path& path) {
    return bytes_of(stoppable([&](const Stop& /*stop*/) { return read_picture({.path = path}); }));
  });
  module.def("scan", scan_picture, nb::arg(), nb::arg().none(), nb::arg().none());
  module.def("assemble", assemble, nb::arg(), nb::arg().none());
  nb::class_<Assembled>(module, "Mosaic")
      .def("json", [](const Assembled& self) { return self.mosaic.detailed_json(self.warnings); })
      .def("summary", [](const Assembled& self) { return self.mosaic.summary(); })
      .def("report", [](const Assembled& self) { return self.mosaic.report(); })
      .def("png",
           [](const Assembled& self) {
             return bytes_of(stoppable([&](const Stop& stop) { return self.mosaic.png(stop); }));
           })
      .def("qr_png", [](const Assembled& self) {
        const std::optional<std::string> png = self.mosaic.qr_png();
        return png ? std::optional(bytes_of(*png)) : std::nullopt;
      });
}

}  // namespace dejaboard::python
