lissom_require(doctest)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_library(test_support OBJECT support/main.cpp support/allocations.cpp)
target_compile_features(test_support PUBLIC cxx_std_20)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(test_support PUBLIC doctest::doctest)

# Compiling takes far longer than running, so tests are built at -O1. The command line's tests run optimised code.
set(LISSOM_TESTS_AS_RELEASED contact core CACHE STRING "Test folders that keep the build type's optimisation")
set(LISSOM_TESTS_AT_O0 "" CACHE STRING "Test folders that are not optimised")
option(LISSOM_TESTS_AS_ENGINE "Build every test that needs only Eigen as tests/engine is built" OFF)

# As an engine builds: with fast maths, without exceptions or RTTI, and after its macros.
function(lissom_build_as_engine target)
  set(prelude ${CMAKE_CURRENT_SOURCE_DIR}/support/engine_prelude.hpp)
  target_compile_definitions(${target} PRIVATE DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS)
  if(MSVC)
    target_compile_options(${target} PRIVATE /EHs-c- /GR- /fp:fast /FI${prelude})
  else()
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti -ffast-math "SHELL:-include \"${prelude}\"")
    target_link_options(${target} PRIVATE -ffast-math)  # It flushes denormal numbers to zero.
  endif()
endfunction()

# Takes the files that this build cannot compile out of `sources`. The formats need exceptions, unless a file asks first.
function(lissom_leave_out_tests)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} ceres REGEX "^#include <lissom/ceres/")
    file(STRINGS ${source} formats REGEX "^#include <lissom/io/")
    file(STRINGS ${source} asks REGEX "^#ifdef __cpp_exceptions")
    if((ceres AND NOT TARGET lissom::ceres) OR (LISSOM_TESTS_AS_ENGINE AND (ceres OR (formats AND NOT asks) OR folder STREQUAL "io")))
      list(REMOVE_ITEM sources ${source})
    endif()
  endforeach()
  return(PROPAGATE sources)
endfunction()

# One program for each folder of *_test.cpp. A folder's options.cmake may add to `target`.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  lissom_leave_out_tests()
  if(sources)
    set(target test_${folder})
    lissom_program(${target} ${sources})
    target_link_libraries(${target} PRIVATE test_support)
    if(folder IN_LIST LISSOM_TESTS_AT_O0)
      lissom_build_quickly(${target} 0)
    elseif(NOT folder IN_LIST LISSOM_TESTS_AS_RELEASED)
      lissom_build_quickly(${target} 1)
    endif()
    if(LISSOM_TESTS_AS_ENGINE OR folder STREQUAL "engine")
      lissom_build_as_engine(${target})
    endif()
    include(${folder}/options.cmake OPTIONAL)
    add_test(NAME ${folder} COMMAND ${target})
  endif()
endforeach()

if(NOT LISSOM_BUILD_TOOLS)
  return()
endif()

# lissom_add_pytests(<folder> <properties>...) makes a test of each script.
function(lissom_add_pytests folder)
  file(GLOB scripts CONFIGURE_DEPENDS ${folder}/test_*.py)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    string(REPLACE "test_" "${folder}." name ${name})
    add_test(NAME ${name} COMMAND Python3::Interpreter -m pytest -q -p no:cacheprovider ${script})
    set_tests_properties(${name} PROPERTIES LABELS ${folder} ${ARGN})
  endforeach()
endfunction()

lissom_add_pytests(cli ENVIRONMENT LISSOM=$<TARGET_FILE:lissom_cli> SKIP_RETURN_CODE 5)  # 5: every test was left out.
lissom_add_pytests(package COST 100)  # Each way into another project's build. These compile, so they start first.
if(LISSOM_BUILD_PYTHON)
  add_subdirectory(python)
endif()
