lissom_require(doctest)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_library(test_support OBJECT support/main.cpp support/allocations.cpp)
target_compile_features(test_support PUBLIC cxx_std_20)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(test_support PUBLIC doctest::doctest)

# One program for each folder of *_test.cpp. A folder's options.cmake may add to `target`.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    set(target test_${folder})
    lissom_program(${target} ${sources})
    target_link_libraries(${target} PRIVATE test_support)
    include(${folder}/options.cmake OPTIONAL)
    add_test(NAME ${folder} COMMAND ${target})
  endif()
endforeach()

if(NOT LISSOM_BUILD_TOOLS)
  return()
endif()

# The command line is tested from outside, with pytest. Exit code 5 means that every test was left out.
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REPLACE "test_" "cli." name ${name})
  add_test(NAME ${name} COMMAND Python3::Interpreter -m pytest -q -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT LISSOM=$<TARGET_FILE:lissom_cli> LABELS cli SKIP_RETURN_CODE 5)
endforeach()
