add_layer(script USES world PACKAGES lua5.4)
