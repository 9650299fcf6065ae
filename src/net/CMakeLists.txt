add_layer(net USES world assets base PACKAGES libenet libsodium libzstd)
