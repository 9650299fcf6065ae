add_layer(import USES assets PACKAGES jansson draco expat liblz4 libzstd)
