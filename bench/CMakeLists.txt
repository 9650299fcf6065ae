add_executable(bench_host host.c network.c)
target_link_libraries(bench_host PRIVATE cli)
