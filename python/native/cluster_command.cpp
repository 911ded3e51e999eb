// dejaboard-cluster: the usual commands, over a dejaboard.cluster.Dataset.
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <nanobind/stl/filesystem.h>
#include <algorithm>

#include "cli/program.hpp"
#include "dejaboard/dejaboard.hpp"
#include "native/bindings.hpp"
#include "native/held.hpp"

namespace dejaboard::python {
namespace {

ImportReport report_from(const nb::object& given, const ImportOptions& options) {
  const auto count = [&](const char* name) { return nb::cast<std::size_t>(given[name]); };
  ImportReport report{
      {count("added"), count("duplicates"), count("truncated"), count("updated"), count("copies")},
      nb::cast<std::string>(given["collection"]),
      count("skipped")};
  // Each chunk has already abridged its warnings, so this limit can be generous.
  report.warnings = Warnings(std::max<std::size_t>(options.warnings_per_kind, 50));
  for (const nb::handle line : given["warnings"])
    report.warnings.add("warnings", nb::cast<std::string>(line));
  report.errors = nb::cast<std::vector<std::string>>(given["errors"]);
  return report;
}

nb::object callable_for(const ProgressListener& listener) {
  return nb::cpp_function(
      [listener](std::uint64_t done, std::uint64_t total, std::size_t games, std::string waiting_for) {
        if (listener) listener({done, total, games, std::move(waiting_for)});
      });
}

/// `session` is a dejaboard.cluster_command.Session.
class SessionGames : public RemoteGames {
 public:
  explicit SessionGames(nb::object session) : session_(std::move(session)) {}

  Games games(const std::vector<std::string>& collections) const override {
    // `manifest.games` is called outside Python, so that its error keeps the field at fault.
    const auto [manifest, exchange] = session_.use([](const nb::object& session) {
      const nb::object latest = session.attr("latest")();
      return std::pair(nb::cast<Manifest>(latest[0]), exchange_through(latest[1]));
    });
    return manifest.games(collections, exchange);
  }

  std::vector<CollectionSummary> collections() const override {
    return session_
        .use([](const nb::object& session) { return nb::cast<Manifest>(session.attr("manifest")()); })
        .collections();
  }

  ImportReport import_files(const std::vector<std::string>& paths, const std::string& collection,
                            const ImportOptions& options) const override {
    return session_.use([&](const nb::object& session) {
      const nb::object progress = callable_for(options.on_progress);
      return report_from(
          session.attr("import_files")(paths, collection, nb::cast(options, nb::rv_policy::copy), progress),
          options);
    });
  }

 private:
  Held session_;
};

}  // namespace

void bind_cluster_command(nb::module_& module) {
  module.def("run_cluster_command",
             [](const std::vector<std::filesystem::path>& words, const nb::object& open_session) {
               const Connect connect = [held = Held(open_session)](const std::string& dataset,
                                                                   const std::string& scheduler,
                                                                   const ProgressListener& on_migration) {
                 return held.use([&](const nb::object& call) {
                   return std::make_shared<SessionGames>(
                       call(dataset, scheduler, threads(), callable_for(on_migration)));
                 });
               };
               const nb::gil_scoped_release others_may_run;
               return run_program({words.begin(), words.end()}, connect);
             });
}

}  // namespace dejaboard::python
