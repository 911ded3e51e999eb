find_package(benchmark REQUIRED)
add_compile_options($<$<CONFIG:Release>:-O2>)

add_executable(kernel_bench kernel_bench.cpp)
target_link_libraries(kernel_bench PRIVATE dejaboard_library dejaboard_search benchmark::benchmark)

add_executable(recall_bench recall_bench.cpp)
target_link_libraries(recall_bench PRIVATE dejaboard_library dejaboard_search fmt::fmt)
