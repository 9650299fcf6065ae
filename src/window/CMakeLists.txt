add_layer(window USES session PACKAGES glfw3)
