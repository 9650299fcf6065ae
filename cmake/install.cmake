# The shared library, the files that find it, and the Debian package. All paths are relative to the prefix.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

add_library(library SHARED $<TARGET_OBJECTS:render> src/base/defaults.c)
target_link_libraries(library PRIVATE assets gpu)
target_include_directories(library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_options(library PRIVATE LINKER:--as-needed,--no-undefined
                    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_target_properties(library PROPERTIES OUTPUT_NAME gnomon EXPORT_NAME gnomon VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gnomon)
file(RELATIVE_PATH prefix_from_pkgconfig /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(cmake/gnomon.pc.in gnomon.pc @ONLY)
write_basic_package_version_file(gnomonConfigVersion.cmake COMPATIBILITY SameMajorVersion)

install(TARGETS gnomon)
install(TARGETS library EXPORT gnomon)
install(EXPORT gnomon NAMESPACE gnomon:: FILE gnomonConfig.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/gnomonConfigVersion.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/gnomon.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${PROJECT_BINARY_DIR}/gnomon.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY include/gnomon TYPE INCLUDE)
install(DIRECTORY examples editor DESTINATION ${CMAKE_INSTALL_DATADIR}/gnomon)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md LICENSE TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gnomon project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers (>= 24) | vulkan-icd")
include(CPack)
