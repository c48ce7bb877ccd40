include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

if(PROJECT_IS_TOP_LEVEL)
    set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/glisk)
    get_target_property(glisk_type glisk TYPE)
    get_property(glisk_link_packages GLOBAL PROPERTY GLISK_LINK_PACKAGES)
    configure_package_config_file(cmake/glisk-config.cmake.in glisk-config.cmake INSTALL_DESTINATION ${package_dir})
    write_basic_package_version_file(glisk-config-version.cmake COMPATIBILITY SameMinorVersion)

    install(TARGETS glisk EXPORT glisk-targets)
    install(DIRECTORY include/glisk TYPE INCLUDE)
    install(EXPORT glisk-targets NAMESPACE glisk:: DESTINATION ${package_dir})
    install(FILES ${PROJECT_BINARY_DIR}/glisk-config.cmake ${PROJECT_BINARY_DIR}/glisk-config-version.cmake
            cmake/glisk-embed-shaders.cmake cmake/glisk-literal.cmake cmake/glisk-write-shaders.cmake
            third_party/FindEXIF.cmake DESTINATION ${package_dir})
endif()
