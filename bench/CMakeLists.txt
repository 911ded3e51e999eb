find_package(benchmark REQUIRED)

add_executable(kernel_bench kernel_bench.cpp)
target_link_libraries(kernel_bench PRIVATE dejaboard_search benchmark::benchmark)

add_executable(recall_bench recall_bench.cpp)
target_link_libraries(recall_bench PRIVATE dejaboard_search fmt::fmt)
