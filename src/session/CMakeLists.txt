add_layer(session USES view net import script output PACKAGES jansson)
