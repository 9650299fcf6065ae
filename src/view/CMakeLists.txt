add_layer(view USES world render PACKAGES stb)

find_file(GNOMON_FONT DejaVuSansMono.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-mono-fonts TTF REQUIRED)
set_source_files_properties(font.c PROPERTIES COMPILE_DEFINITIONS GNOMON_FONT_FILE="${GNOMON_FONT}")
