find_package(benchmark REQUIRED)

# One program for each folder of *_bench.cpp. A folder's options.cmake may add to `target`.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_bench.cpp)
  if(sources)
    set(target bench_${folder})
    lissom_program(${target} ${sources} support/unit.cpp)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tools)
    target_link_libraries(${target} PRIVATE benchmark::benchmark_main)
    include(${folder}/options.cmake OPTIONAL)
  endif()
endforeach()
