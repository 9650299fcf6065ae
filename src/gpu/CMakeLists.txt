add_layer(gpu USES base PACKAGES vulkan)
pkg_check_modules(wayland REQUIRED QUIET wayland-client) # its headers alone
target_include_directories(gpu PRIVATE ${wayland_INCLUDE_DIRS})
