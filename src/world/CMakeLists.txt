add_layer(world USES assets)
