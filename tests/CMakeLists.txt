# Each tests/FOLDER/test_NAME.c is one cmocka program, which ctest knows as FOLDER/NAME.
# Other C files are helpers that every test may call.
pkg_check_modules(cmocka REQUIRED QUIET IMPORTED_TARGET cmocka)
find_library(EMBREE embree3 REQUIRED)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
file(GLOB_RECURSE helpers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER helpers EXCLUDE REGEX "(^|/)test_[^/]*$|^fuzz/")

add_library(test_support STATIC ${helpers})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC PkgConfig::cmocka ${EMBREE} cli)

foreach(source ${tests})
  string(REGEX REPLACE "test_([^/]*)\\.c$" "\\1" name ${source})
  string(MAKE_C_IDENTIFIER test_${name} target)
  add_executable(${target} ${source})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE test_support)
  target_link_options(${target} PRIVATE LINKER:--as-needed)
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT GNOMON_VALIDATE=1 FAIL_REGULAR_EXPRESSION "validation:")
  string(APPEND programs "${target}\n")
endforeach()
embed_shaders(test_gpu_balance)
target_link_options(test_faults_memory PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=reallocarray,--wrap=strdup
  LINKER:--wrap=vkAllocateMemory,--wrap=vkBindBufferMemory,--wrap=vkBindImageMemory,--wrap=vkQueueSubmit)
file(READ faults/test_device.c source)
string(REGEX MATCHALL "X[(]vk[A-Za-z]+" calls "${source}")
list(TRANSFORM calls REPLACE "X[(]" "LINKER:--wrap=")
target_link_options(test_faults_device PRIVATE ${calls} LINKER:--wrap=vkMapMemory)
target_link_options(test_gpu_window PRIVATE
  LINKER:--wrap=vkEnumeratePhysicalDevices,--wrap=vkGetPhysicalDeviceProperties,--wrap=vkGetPhysicalDeviceSurfaceSupportKHR)
pkg_get_variable(protocols wayland-protocols pkgdatadir)
execute_process(COMMAND wayland-scanner client-header ${protocols}/stable/xdg-shell/xdg-shell.xml xdg-shell.h
                COMMAND wayland-scanner private-code ${protocols}/stable/xdg-shell/xdg-shell.xml xdg-shell.c
                WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
target_sources(test_gpu_window PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/xdg-shell.c)
target_include_directories(test_gpu_window SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test_gpu_window PRIVATE wayland-client)

add_library(c_examples OBJECT ../examples/c/picture.c ../examples/c/window.c) # for the compiler's checks
target_include_directories(c_examples PRIVATE ../include)
file(CONFIGURE OUTPUT programs.txt CONTENT "${programs}")
