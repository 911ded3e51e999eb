#include "native/bindings.hpp"
#include "settings/settings.hpp"

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace dejaboard;
  using namespace dejaboard::python;
  // Dask and notebooks keep objects until the process ends.
  nb::set_leak_warnings(false);
  translate_errors();
  make_forks_wait();
  bind_games(module);
  bind_library(module);
  bind_boards(module);
  bind_cluster(module);
  bind_cluster_command(module);

  module.def("version", version);
  module.def("default_library", default_library);
  module.def("add_motifs", add_motifs);
  module.def("motifs", [] { return json_of(known_motifs()); });
  module.def("search_options", [] {
    std::map<std::string_view, bool> are_flags;
    for (const OptionInfo& option : search_options())
      are_flags[option.name] = option.kind == OptionKind::flag;
    return are_flags;
  });
  nb::class_<ThreadLimit>(module, "ThreadLimit").def(nb::init<std::size_t>());
}
