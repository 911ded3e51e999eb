// The bindings that dejaboard.cluster calls. Each Dask task runs the engine on its own thread only.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "dejaboard/build_hash.hpp"
#include "dejaboard/dejaboard.hpp"
#include "native/bindings.hpp"
#include "native/held.hpp"

namespace dejaboard::python {
namespace {

/// `check` raises once the task has been cancelled.
SignalWatch watching(const nb::object& check) {
  return SignalWatch([held = Held(check)] { (*held)(); });
}

template <typename Work>
auto as_task(const nb::object& check, const Work& work) {
  const ThreadShare alone(1);
  return stoppable(work, watching(check));
}

ReadRange range_reader(const nb::object& read) {
  return [held = Held(read)](std::uint64_t offset, std::size_t size) {
    return held.use([&](const nb::object& call) {
      return std::string(view_of(nb::cast<nb::bytes>(call(offset, size))));
    });
  };
}

OpenShard shard_opener(const nb::object& open) {
  return [held = Held(open)](std::uint32_t number) {
    return held.use([&](const nb::object& call) { return nb::cast<Shard>(call(number)); });
  };
}

bool should_stop(const Stop& stop) {
  try {
    // The check can block while a server pauses the request, so it must not hold the GIL.
    const nb::gil_scoped_release others_may_run;
    stop.check();
    return false;
  } catch (const Error&) {
    return true;
  }
}

nb::tuple shards_of_chunk(const std::string& name, const nb::object& read,
                          std::pair<std::uint64_t, std::optional<std::uint64_t>> range,
                          const std::string& collection, ImportOptions options, const nb::object& store,
                          const nb::object& check) {
  const FilePiece chunk{name, range_reader(read), range.first, range.second};
  const ShardSink sink = [held = Held(store)](std::string_view segment, std::string_view keys,
                                              std::string_view outline) {
    held.use([&](const nb::object& call) { call(bytes_of(segment), bytes_of(keys), outline); });
  };
  const ImportReport report = as_task(check, [&](const Stop& stop) {
    options.on_progress = [&](const Progress&) { stop.check(); };
    return make_shards(chunk, collection, options, sink);
  });
  return nb::make_tuple(report_tuple(report), report.flaws);
}

nb::tuple files_of_converted(const std::string& name, const nb::bytes& segment, const nb::bytes& findings,
                             const nb::object& check) {
  const ShardFiles files =
      as_task(check, [&, old = view_of(segment), rows = view_of(findings)](const Stop& stop) {
        return convert_shard(name, std::string(old), rows, stop);
      });
  return nb::make_tuple(bytes_of(files.segment), bytes_of(files.id_keys), bytes_of(files.trait_keys),
                        files.outline_json);
}

Shard converted_into_cache(const std::string& name, const nb::bytes& segment, const nb::bytes& findings,
                           const std::filesystem::path& cache, const nb::object& check) {
  return as_task(check, [&, old = view_of(segment), rows = view_of(findings)](const Stop& stop) {
    return Shard::converted(name, std::string(old), rows, cache, stop);
  });
}

void bind_manifest(nb::module_& module) {
  nb::class_<Manifest>(module, "Manifest")
      .def(nb::init<std::string_view>())
      .def("collections", [](const Manifest& manifest) { return json_of(manifest.collections()); })
      .def("number_of", &Manifest::number_of)
      .def("games",
           [](const Manifest& manifest, const std::vector<std::string>& names, const nb::object& exchange) {
             return manifest.games(names, exchange_through(exchange));
           })
      .def("answer",
           [](const Manifest& manifest, const nb::bytes& request, const ShardNumbers& shards,
              const nb::object& open, const nb::object& check) {
             return bytes_of(
                 as_task(check, [&, bytes = view_of(request), opener = shard_opener(open)](const Stop& stop) {
                   return manifest.answer(bytes, shards, opener, stop);
                 }));
           })
      .def("table_request",
           [](const Manifest& manifest, const std::vector<std::string>& names, const Query& query,
              const nb::object& exchange) {
             const auto [request, shards] =
                 stoppable([&, through = exchange_through(exchange)](const Stop& stop) {
                   return manifest.table_request(names, query, through, stop);
                 });
             return std::pair(bytes_of(request), shards);
           })
      .def("table",
           [](const Manifest& manifest, const nb::bytes& request, const ShardNumbers& shards,
              const nb::object& open, const nb::object& check) {
             return arrow_capsule([&](ArrowArrayStream* stream) {
               manifest.table(view_of(request), shards, shard_opener(open), watching(check).stop(), stream);
             });
           })
      .def("rivals", &Manifest::rivals)
      .def("judge", [](const Manifest& manifest, const nb::bytes& suspects, std::uint32_t first_new,
                       const nb::object& open, const nb::object& check) {
        const auto [findings, counts] =
            as_task(check, [&, rows = view_of(suspects), opener = shard_opener(open)](const Stop& stop) {
              return manifest.judge(rows, first_new, opener, stop);
            });
        return std::pair(bytes_of(findings), json_of(ImportReport{counts}));
      });
}

}  // namespace

Exchange exchange_through(const nb::object& exchange) {
  return [held = Held(exchange)](const std::string& request, const ShardNumbers& shards, const Stop& stop) {
    return held.use([&](const nb::object& call) {
      std::vector<std::string> replies;
      for (const nb::handle reply :
           call(bytes_of(request), shards, nb::cpp_function([&] { return should_stop(stop); })))
        replies.emplace_back(view_of(nb::cast<nb::bytes>(reply)));
      return replies;
    });
  };
}

void bind_cluster(nb::module_& module) {
  bind_manifest(module);
  nb::class_<Shard>(module, "Shard")
      .def("__init__",
           [](Shard* self, const std::string& name, std::size_t size, const nb::object& read,
              const nb::bytes& findings, const std::filesystem::path& cache) {
             new (self) Shard(name, size, range_reader(read), view_of(findings), cache);
           })
      .def_static("converted", converted_into_cache)
      .def("size", &Shard::size)
      .def("release_pages", &Shard::release_pages);
  module.def("build_hash", build_hash);
  module.def("collection_name_for",
             [](const std::filesystem::path& path) { return collection_name_for_path(path); });
  module.def("can_be_cut", [](const nb::object& read) { return can_be_cut(range_reader(read)); });
  module.def("make_shards", shards_of_chunk);
  module.def("data_set_format", data_set_format);
  module.def("convert_shard", files_of_converted);
  module.def("suspects_among", [](const nb::bytes& keys, std::uint32_t first_new) {
    return bytes_of(
        stoppable([&, rows = view_of(keys)](const Stop&) { return suspects_among(rows, first_new); }));
  });
  module.def("links_among", [](const nb::bytes& suspects, std::uint32_t first_new, const nb::object& open) {
    return bytes_of(stoppable([&, rows = view_of(suspects), opener = shard_opener(open)](const Stop&) {
      return Manifest::links(rows, first_new, opener);
    }));
  });
  module.def("join_sets", [](const nb::bytes& suspects, const nb::bytes& links) {
    return bytes_of(stoppable(
        [rows = view_of(suspects), all = view_of(links)](const Stop&) { return join_sets(rows, all); }));
  });
  module.def("unshown", [](const nb::bytes& findings) { return unshown_json(view_of(findings)); });
}

}  // namespace dejaboard::python
