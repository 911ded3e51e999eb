find_package(benchmark REQUIRED)
add_compile_options($<$<CONFIG:Release>:-O2>)

add_executable(kernel_bench kernel_bench.cpp)
target_link_libraries(kernel_bench PRIVATE dejaboard_library dejaboard_search benchmark::benchmark)

add_library(bench_memories STATIC memories.cpp)
target_link_libraries(bench_memories PUBLIC dejaboard_library dejaboard_search fmt::fmt)

add_executable(recall_bench recall_bench.cpp)
target_link_libraries(recall_bench PRIVATE bench_memories)

add_executable(fit_costs fit_costs.cpp)
target_link_libraries(fit_costs PRIVATE bench_memories)
