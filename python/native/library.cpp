#include "native/bindings.hpp"
#include "settings/settings.hpp"

namespace dejaboard::python {
namespace {

using Names = std::vector<std::string>;

nb::tuple import_files(const Library& library, const std::vector<std::filesystem::path>& paths,
                       const std::optional<std::string>& collection, ImportOptions options,
                       const nb::object& progress) {
  ImportReport report;
  reporting(progress, [&](const ProgressListener& listener) {
    options.on_progress = listener;
    report = library.import_files(Names(paths.begin(), paths.end()), collection, options);
  });
  return report_tuple(report);
}

nb::tuple sync_account(const Library& library, const std::string& account, const nb::object& progress) {
  const SiteSettings sites = site_settings();
  ImportReport report;
  reporting(progress, [&](const ProgressListener& listener) {
    report = library.sync(account, sites, {.on_progress = listener});
  });
  return report_tuple(report);
}

}  // namespace

nb::tuple report_tuple(const ImportReport& report) {
  return nb::make_tuple(json_of(report), texts_of(report.warnings.lines()), texts_of(report.errors));
}

void bind_library(nb::module_& module) {
  const nb::call_guard<EngineCall> without_gil;
  nb::class_<ImportOptions>(module, "ImportOptions")
      .def(nb::init())
      .def_rw("strict", &ImportOptions::strict)
      .def_rw("lean", &ImportOptions::lean)
      .def_rw("warnings_per_kind", &ImportOptions::warnings_per_kind)
      .def_rw("encoding", &ImportOptions::encoding);
  nb::class_<Library>(module, "Library")
      .def("__init__",
           [](Library* library, const std::filesystem::path& directory) {
             new (library) Library(directory, {}, temporary_directory());
           })
      .def("collections",
           [](const Library& library) {
             return stoppable([&](const Stop& stop) { return json_of(library.collections(stop)); });
           })
      .def("motifs", [](const Library& library) { return json_of(library.motifs()); })
      .def("games",
           [](const Library& library, const Names& collections) {
             return stoppable([&](const Stop& stop) { return library.games(collections, stop); });
           })
      .def("all_copies", &Library::all_copies, without_gil)
      .def("import_files", import_files, nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none())
      .def("sync", sync_account, nb::arg(), nb::arg().none())
      .def("remove",
           [](const Library& library, const std::string& collection) {
             reporting(nb::none(),
                       [&](const ProgressListener& listener) { library.remove(collection, listener); });
           })
      .def("check", [](const Library& library) {
        return texts_of(stoppable([&](const Stop&) { return library.check().faults; }));
      });
}

}  // namespace dejaboard::python
