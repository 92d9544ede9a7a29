lissom_require(CLI11)
lissom_require(fmt)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
lissom_program(lissom_cli ${sources})
set_target_properties(lissom_cli PROPERTIES OUTPUT_NAME lissom)
target_include_directories(lissom_cli PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(lissom_cli PRIVATE lissom::io CLI11::CLI11 fmt::fmt-header-only Threads::Threads)

# Parsing options takes no time, but optimising CLI11 takes long.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

# The formats take as long to compile as all the commands, and can do so beside them.
set_source_files_properties(files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A command's <name>_command.cmake may add to lissom_cli.
file(GLOB extras CONFIGURE_DEPENDS *_command.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()
