add_layer(study USES session)
