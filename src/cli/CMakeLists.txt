add_layer(cli USES view net import script PACKAGES stb jansson glfw3)

find_file(GNOMON_FONT DejaVuSansMono.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-mono-fonts TTF REQUIRED)
set_source_files_properties(font.c PROPERTIES COMPILE_DEFINITIONS GNOMON_FONT_FILE="${GNOMON_FONT}")

add_executable(gnomon main.c)
target_link_libraries(gnomon PRIVATE cli)
target_link_options(gnomon PRIVATE LINKER:--as-needed)
add_custom_command(TARGET gnomon POST_BUILD COMMAND gnomon --manual > ${PROJECT_BINARY_DIR}/gnomon.1
                   BYPRODUCTS ${PROJECT_BINARY_DIR}/gnomon.1)
