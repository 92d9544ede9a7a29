# The Python package. It is put together in the build folder's python/, from where it can be imported.
find_package(Python3 REQUIRED COMPONENTS Interpreter Development.Module)
lissom_require(pybind11)

# The bindings only pass arrays on, so they are built for a quick build and not for speed.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(lissom_bindings OBJECT ${sources})
lissom_own_code(lissom_bindings)
lissom_build_quickly(lissom_bindings s)
target_link_libraries(lissom_bindings PRIVATE lissom_jobs pybind11::headers Python3::Module)
set_target_properties(lissom_bindings PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                                 VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD ON)

# Of two copies of an inline function the linker keeps the first, so the optimised objects come first.
set(package ${PROJECT_BINARY_DIR}/python/lissom)
Python3_add_library(lissom_python MODULE WITH_SOABI $<TARGET_OBJECTS:lissom_jobs> $<TARGET_OBJECTS:lissom_bindings>)
target_link_libraries(lissom_python PRIVATE lissom_jobs)
set_target_properties(lissom_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY $<1:${package}> LINKER_LANGUAGE CXX)

file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/lissom lissom/*.py)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/lissom/${module} ${package}/${module} SYMBOLIC COPY_ON_ERROR)
endforeach()

# What bench/python/overhead.py compares with.
lissom_program(python_calls ${PROJECT_SOURCE_DIR}/bench/python/calls.cpp)
target_link_libraries(python_calls PRIVATE lissom_jobs)
set_target_properties(python_calls PROPERTIES EXCLUDE_FROM_ALL ON)

if(SKBUILD)
  # The command is the program itself, with no Python before it. Both find a Ceres that lies off the loader's path.
  set_target_properties(lissom_python lissom_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS lissom_python DESTINATION lissom COMPONENT python)
  install(FILES ${lissom_third_party} DESTINATION lissom COMPONENT python)
  install(TARGETS lissom_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
