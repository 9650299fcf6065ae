add_executable(bench_meshes meshes.c)
target_link_libraries(bench_meshes PRIVATE assets)

add_executable(bench_host growth.c host.c network.c)
target_link_libraries(bench_host PRIVATE session)
