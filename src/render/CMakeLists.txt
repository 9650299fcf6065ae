add_layer(render USES assets gpu)
embed_shaders(render)
add_dependencies(render material_layout)
target_include_directories(render PUBLIC ${MATERIAL_LAYOUT_DIR})
