# Each example is a program that runs without arguments, and a test. A <name>.cmake beside it may add to its target.
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  lissom_program(example_${name} ${source})
  target_include_directories(example_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tools)
  include(${name}.cmake OPTIONAL)
  add_test(NAME example.${name} COMMAND example_${name})
endforeach()
