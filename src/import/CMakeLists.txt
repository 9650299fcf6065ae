add_layer(import USES assets PACKAGES expat liblz4 libzstd)
