add_layer(base USES Threads::Threads m PACKAGES libxxhash)
target_include_directories(base PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
