add_layer(gpu USES base PACKAGES vulkan)
