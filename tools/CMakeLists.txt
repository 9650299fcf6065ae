add_executable(write_reference write_reference.c lua_page.c lua_stubs.c)
target_link_libraries(write_reference PRIVATE script)
