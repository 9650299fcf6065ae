find_package(meshoptimizer CONFIG REQUIRED)
find_library(TINYEXR tinyexr REQUIRED)
add_layer(assets USES base meshoptimizer::meshoptimizer ${TINYEXR}
          PACKAGES spng libdeflate libturbojpeg libwebp libsodium)
