add_layer(view USES world render)
