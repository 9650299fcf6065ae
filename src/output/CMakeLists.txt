add_layer(output USES assets render)
