add_layer(render USES assets gpu)
embed_shaders(render)
