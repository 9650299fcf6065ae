add_layer(cli USES session study window)

add_executable(gnomon main.c)
target_link_libraries(gnomon PRIVATE cli)
target_link_options(gnomon PRIVATE LINKER:--as-needed)
add_custom_command(TARGET gnomon POST_BUILD COMMAND gnomon --manual > ${PROJECT_BINARY_DIR}/gnomon.1
                   BYPRODUCTS ${PROJECT_BINARY_DIR}/gnomon.1)
