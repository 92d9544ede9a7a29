# Installs the headers, the CMake and pkg-config packages, and the command line. No file holds an absolute path, and only
# the command line is compiled.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(TARGET lissom_cli AND LISSOM_NATIVE AND NOT LISSOM_INSTALL_NATIVE)
  include(cmake/portable_twin.cmake)
  return()
endif()

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/lissom)
set(data_folder ${CMAKE_INSTALL_DATADIR}/lissom)

install(DIRECTORY include/lissom TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lissom)
install(TARGETS lissom EXPORT lissom INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT lissom NAMESPACE lissom:: FILE lissom-targets.cmake DESTINATION ${package_folder})

configure_package_config_file(cmake/lissom-config.cmake.in lissom-config.cmake INSTALL_DESTINATION ${package_folder}
                              PATH_VARS data_folder NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(lissom-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/lissom-config.cmake ${PROJECT_BINARY_DIR}/lissom-config-version.cmake
              cmake/components.cmake DESTINATION ${package_folder})

set(modules lissom)
if(TARGET lissom::io)
  # Few systems have the version of tinygltf that lissom needs, so its one header comes along.
  install(FILES ${lissom_tinygltf_folder}/tiny_gltf.h cmake/tiny_gltf.cpp DESTINATION ${data_folder}/tinygltf)
  list(APPEND modules lissom-io)
endif()

file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN lissom_tinygltf_definitions " -D" tinygltf_definitions)
foreach(module IN LISTS modules)
  configure_file(cmake/${module}.pc.in ${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
endforeach()

if(TARGET lissom_cli)
  set_target_properties(lissom_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)  # For a Ceres outside the system's folders.
  install(TARGETS lissom_cli)
  install(FILES ${lissom_third_party} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lissom)
endif()
